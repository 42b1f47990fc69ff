use model::id::ShopperId;
use model::language::Language;
use store::Store;
use store::email::CodeRequest;

/// Gives a shopper a verified address. If the shop has mail, that queues the mail with the code.
pub async fn verify(store: &Store, shopper: &ShopperId, address: &str) {
    let request = CodeRequest::new(address.into(), Language::En, Vec::new());
    store.ask_for_code(shopper, shopper.as_str(), &request).await.unwrap().unwrap();
    store.verify_email(shopper, &request, true).await.unwrap().unwrap();
}
