use model::entrant::Flag;
use model::id::{SaleId, ShopperId};
use model::order::{Order, Placement};
use model::refusal::{Code, Refusal};
use model::sale::Claim;
use testkit::{TestShop, collection, shopper, shoppers, verify};

fn forbidden<T>(field: &'static str) -> Result<T, Refusal> {
    Err(Refusal::about(field, Code::Forbidden))
}

async fn order_to(
    shop: &TestShop,
    who: &ShopperId,
    sale: &SaleId,
    address: &str,
    phone: &str,
) -> Result<Order, Refusal> {
    let mut placement: Placement = collection();
    (placement.details.deliver, placement.details.address, placement.details.phone) =
        (true, address.into(), phone.into());
    shop.confirm(who, &shop.claim_one(who, sale).await.unwrap().id, &placement).await.unwrap()
}

#[tokio::test]
async fn a_mailbox_gets_in_once_however_it_is_spelled() {
    let (shop, [ada, again]) = (TestShop::open().await, shoppers());
    shop.set_has_smtp(true).await.unwrap();
    let sale = shop
        .open_sale(shop.sale_form(&shop.stock("drop", 900, 9).await, 9).with("entry", "email"))
        .await;
    assert_eq!(shop.claim_one(&ada, &sale).await, forbidden("email"));
    verify(&shop, &ada, "ada@gmail.com").await;
    let order = shop.claim_one(&ada, &sale).await.unwrap();
    shop.cancel(&ada, &order.id).await.unwrap().unwrap();

    verify(&shop, &again, "A.d.a+2@googlemail.com").await;
    assert_eq!(shop.enter_one(&again, &sale).await, forbidden("mailbox"));
    shop.claim_one(&ada, &sale).await.unwrap();
}

#[tokio::test]
async fn a_sale_can_refuse_a_second_order_to_one_address_or_phone() {
    let (shop, [ada, eve]) = (TestShop::open().await, shoppers());
    let sale = shop
        .open_sale(
            shop.sale_form(&shop.stock("drop", 900, 9).await, 9).with("one_per_address", true),
        )
        .await;
    let first = order_to(&shop, &ada, &sale, "Müllerweg 1", "0170 1234567").await.unwrap();
    assert_eq!(
        order_to(&shop, &eve, &sale, " MULLER-WEG, 1", "555 010000").await,
        forbidden("address")
    );
    assert_eq!(
        order_to(&shop, &eve, &sale, "Quay 2", "+49 (170) 123 45 67").await,
        forbidden("phone")
    );
    shop.cancel(&ada, &first.id).await.unwrap().unwrap();
    order_to(&shop, &eve, &sale, "Müllerweg 1", "0170 1234567").await.unwrap();
}

#[tokio::test]
async fn buyers_who_share_something_are_flagged_and_come_first() {
    let shop = TestShop::open().await;
    let sale = shop.drop_of(9).await;
    order_to(&shop, &shopper(), &sale, "Hill 3", "555 020000").await.unwrap();
    for (address, email) in [("Quay 1", "a@catchall.example"), ("quay 1", "b@catchall.example")] {
        let who = shopper();
        verify(&shop, &who, email).await;
        shop.at("192.0.2.1").claim(&who, &Claim::one_of(&sale)).await.unwrap().unwrap();
        let order = order_to(&shop, &who, &sale, address, "555 010000").await.unwrap();
        shop.note_card(&sale, &order.id, "Xt5E".into()).await.unwrap();
    }
    let all = vec![Flag::Card, Flag::Address, Flag::Phone, Flag::Domain, Flag::Network];
    let flags = shop.entrants(&sale).await.unwrap().into_iter().map(|entrant| entrant.flags);
    assert_eq!(Vec::from_iter(flags), [all.clone(), all, Vec::new()]);
}

#[tokio::test]
async fn an_entrant_is_removed_only_before_the_draw_and_the_proof_counts_it() {
    let (shop, [ada, eve]) = (TestShop::open().await, shoppers());
    let sale = shop.draw_of(2).await;
    let [kept, removed] =
        [shop.enter_one(&ada, &sale).await.unwrap(), shop.enter_one(&eve, &sale).await.unwrap()];
    shop.remove_entrants(&sale, &[removed.clone(), removed]).await.unwrap().unwrap();
    assert_eq!(shop.enter_one(&eve, &sale).await, forbidden("removed"));

    shop.pass_seconds(60).await;
    assert_eq!(
        shop.remove_entrants(&sale, std::slice::from_ref(&kept)).await.unwrap().unwrap_err().code,
        Code::Closed
    );
    assert_eq!(
        (
            shop.seal(&sale).await.unwrap().unwrap().removed,
            shop.drawn_tickets(&sale).await.unwrap()
        ),
        (1, vec![kept])
    );
    assert_eq!(shop.counts(&sale).await, (1, 1, 0));
}
