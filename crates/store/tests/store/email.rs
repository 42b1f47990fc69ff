use model::id::ShopperId;
use model::language::Language;
use model::refusal::Code;
use model::reminder::Reminder;
use store::email::CodeRequest;
use testkit::{TestShop, shopper, shoppers, verify};

async fn ask(
    shop: &TestShop,
    who: &ShopperId,
    network: &str,
    address: &str,
) -> Result<CodeRequest, Code> {
    let request = CodeRequest::new(address.into(), Language::En, Vec::new());
    shop.ask_for_code(who, network, &request).await.unwrap().map_err(|refusal| refusal.code)?;
    Ok(shop.code_request(who).await.unwrap().unwrap())
}

#[tokio::test]
async fn a_code_allows_five_guesses_however_often_it_is_asked_for() {
    let (shop, eve) = (TestShop::open().await, shopper());
    let first = ask(&shop, &eve, "home", "ada@example.com").await.unwrap();
    let guess =
        async |is_right| shop.verify_email(&eve, &first, is_right).await.unwrap().unwrap_err().code;
    for _ in 0..4 {
        assert_eq!(guess(false).await, Code::Invalid);
    }
    assert_eq!(ask(&shop, &eve, "home", "ada@example.com").await.unwrap().nonce, first.nonce);
    assert_eq!((guess(false).await, guess(true).await), (Code::Invalid, Code::Forbidden));

    assert_ne!(ask(&shop, &eve, "home", "ada@example.com").await.unwrap().nonce, first.nonce);
    assert_eq!((guess(true).await, shop.email(&eve).await.unwrap()), (Code::Invalid, None));
    shop.skip_seconds(31 * 60).await;
    assert!(shop.code_request(&eve).await.unwrap().is_none());
}

#[tokio::test]
async fn codes_are_limited_by_shopper_by_network_and_by_mailbox() {
    let (shop, eve) = (TestShop::open().await, shopper());
    let granted = async |request: &dyn Fn(usize) -> (ShopperId, String, String)| {
        for count in 0.. {
            let (who, network, address) = request(count);
            if let Err(code) = ask(&shop, &who, &network, &address).await {
                assert_eq!(code, Code::RateLimited);
                return count;
            }
        }
        unreachable!()
    };
    assert_eq!(granted(&|n| (eve.clone(), format!("a{n}"), format!("a{n}@example.com"))).await, 5);
    assert_eq!(granted(&|n| (shopper(), "b".into(), format!("b{n}@example.com"))).await, 200);
    assert_eq!(granted(&|n| (shopper(), "c".into(), format!("C+{n}@example.com"))).await, 5);
    assert_eq!(granted(&|n| (shopper(), format!("d{n}"), format!("d+{n}@example.com"))).await, 12);
}

#[tokio::test]
async fn a_reminder_needs_an_address_and_one_unsubscribing_covers_every_browser() {
    let (shop, [phone, laptop, other]) = (TestShop::open().await, shoppers());
    let tea = Reminder::Variant(shop.stock("tea", 300, 0).await);
    assert_eq!(shop.add_reminder(&phone, &tea).await.unwrap().unwrap_err().code, Code::Forbidden);
    for (who, address) in
        [(&phone, "ada@example.com"), (&laptop, "Ada@example.com"), (&other, "bo@example.com")]
    {
        verify(&shop, who, address).await;
        shop.add_reminder(who, &tea).await.unwrap().unwrap();
    }
    shop.unsubscribe(&shop.mailbox_id("ada@example.com")).await.unwrap();
    assert_eq!(shop.reminded_count(&tea).await.unwrap(), 1);
    shop.remove_email(&other).await.unwrap();
    assert_eq!(shop.reminded_count(&tea).await.unwrap(), 0);
}

#[tokio::test]
async fn an_address_verified_in_a_rehearsal_counts_for_nothing_afterwards() {
    let (shop, eve) = (TestShop::open().await, shopper());
    let settings = shop.keys().till.settings();
    shop.redis.run::<()>(("HSET", &settings, "rehearsal", 1));
    verify(&shop.second_store().await, &eve, "ada@example.com").await;
    assert!(shop.second_store().await.email(&eve).await.unwrap().is_some());
    shop.redis.run::<()>(("HDEL", &settings, "rehearsal"));
    assert_eq!(shop.second_store().await.email(&eve).await.unwrap(), None);
}
