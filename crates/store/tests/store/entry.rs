use futures::future::join_all;
use model::invitation::Invitation;
use model::refusal::{Code, Refusal};
use model::sale::Claim;
use testkit::{TestShop, account, shopper, shoppers};

#[tokio::test]
async fn a_sale_for_accounts_turns_guests_away() {
    let shop = TestShop::open().await;
    let form = shop.sale_form(&shop.stock("drop", 900, 1).await, 1);
    let sale = shop.open_sale(form.with("entry", "account")).await;
    let sign_in = Refusal::about("account", Code::SignInRequired);
    assert_eq!(shop.claim_one(&shopper(), &sale).await, Err(sign_in.clone()));
    assert_eq!(shop.enter_one(&shopper(), &sale).await, Err(sign_in));
    assert!(shop.claim_one(&account(), &sale).await.is_ok());
}

#[tokio::test]
async fn an_invitation_lets_in_one_shopper_and_is_spent_only_by_success() {
    let (shop, rivals, late) = (TestShop::open().await, shoppers::<20>(), shopper());
    let form = shop.sale_form(&shop.stock("drop", 900, 1).await, 1);
    let sale = shop.open_sale(form.with("entry", "invitation")).await;
    let codes = shop.invite(&sale, 2500).await.unwrap().unwrap();
    let with = |code: &Invitation| Claim { code: Some(code.clone()), ..Claim::one_of(&sale) };
    let refused = Refusal::about("code", Code::Forbidden);
    assert_eq!(shop.claim_one(&late, &sale).await, Err(refused.clone()));
    let made_up = with(&Invitation::from_random([0; 10]));
    assert_eq!(shop.enter(&late, &made_up).await.unwrap(), Err(refused.clone()));

    let (first, second) = (with(&codes[0]), with(&codes[2499]));
    let answers = join_all(rivals.iter().map(|rival| shop.claim(rival, &first))).await;
    let answers: Vec<_> = answers.into_iter().map(Result::unwrap).collect();
    assert_eq!(answers.iter().filter(|answer| **answer == Err(refused.clone())).count(), 19);

    assert_eq!(shop.claim(&late, &second).await.unwrap(), Err(Code::SoldOut.into()));
    shop.enter(&late, &second).await.unwrap().unwrap();
    shop.leave(&late, &sale).await.unwrap().unwrap();
    assert!(shop.enter_one(&late, &sale).await.is_ok(), "once in, they need no second code");

    let listed = shop.invitations(&sale).await.unwrap();
    assert_eq!((listed.len(), listed.values().filter(|used| **used).count()), (2500, 2));
}
