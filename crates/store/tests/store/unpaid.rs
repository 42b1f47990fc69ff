use model::id::VariantId;
use model::order::{Action, Checkout, Order};
use model::sale::Claim;
use store::Store;
use testkit::{TestShop, collection, shopper};

const OFFICE: &str = "192.0.2.1";

/// Or the field of the refusal.
async fn order(
    shop: &TestShop,
    from: &Store,
    tea: &VariantId,
    units: i64,
) -> Result<Order, String> {
    let guest = shopper();
    let cart = shop.add(&guest, tea, units).await;
    let checkout = Checkout { token: cart.token, total_seen: cart.total, placement: collection() };
    from.checkout(&guest, &checkout).await.unwrap().map_err(|refusal| refusal.field.unwrap())
}

#[tokio::test]
async fn only_a_networks_unpaid_cart_orders_count_and_each_way_out_makes_room() {
    let shop = TestShop::open().await;
    let (tea, office, mut placed) =
        (shop.stock("tea", 300, 9999).await, shop.at(OFFICE), Vec::new());
    office.claim(&shopper(), &Claim::one_of(&shop.drop_of(5).await)).await.unwrap().unwrap();
    for _ in 0..5 {
        placed.push(order(&shop, &office, &tea, 19).await.unwrap());
    }
    for (earlier, action) in placed.iter().zip([Action::Paid, Action::Cancel, Action::Fulfil]) {
        assert_eq!(order(&shop, &office, &tea, 6).await.unwrap_err(), "unpaid_units");
        assert_eq!(order(&shop, &office, &tea, 1).await.unwrap_err(), "unpaid_orders");
        shop.manage(&earlier.id, action, "").await.unwrap().unwrap();
        order(&shop, &office, &tea, 19).await.unwrap();
    }
    order(&shop, &shop.at("192.0.2.2"), &tea, 100).await.unwrap();

    shop.skip_seconds(7 * 24 * 3600).await;
    shop.sweep_unpaid().await.unwrap();
    assert_eq!(
        (shop.unpaid_networks().await.unwrap(), shop.available("tea").await),
        (vec![], 9999 - 38)
    );
    shop.assert_balanced().await;
}

#[tokio::test]
async fn the_scale_and_the_merchant_change_the_limits_and_a_rehearsal_has_none() {
    let shop = TestShop::open().await;
    let tea = shop.stock("tea", 300, 9999).await;
    order(&shop, &shop.at(OFFICE).with_limit_scale(2.0), &tea, 200).await.unwrap();
    shop.set("unpaid_units", 0).await;
    shop.set("unpaid_orders", 2).await;
    order(&shop, &shop.at(OFFICE), &tea, 900).await.unwrap();
    assert_eq!(order(&shop, &shop.at(OFFICE), &tea, 1).await.unwrap_err(), "unpaid_orders");
    shop.mark_rehearsal(true).await.unwrap();
    order(&shop, &shop.at(OFFICE), &tea, 1).await.unwrap();
}

#[tokio::test]
async fn an_order_that_is_paid_while_its_networks_are_being_cancelled_stays() {
    let shop = TestShop::open().await;
    let (tea, office) = (shop.stock("tea", 300, 10).await, shop.at(OFFICE));
    let paid = order(&shop, &office, &tea, 1).await.unwrap();
    order(&shop, &office, &tea, 2).await.unwrap();
    let listed = shop.unpaid_from(&shop.unpaid_networks().await.unwrap()[0].id).await.unwrap();

    shop.manage(&paid.id, Action::Paid, "").await.unwrap().unwrap();
    for id in &listed {
        assert_eq!(shop.cancel_if_unpaid(id).await.unwrap().is_ok(), *id != paid.id);
    }
    assert_eq!((listed.len(), shop.available("tea").await), (2, 9));
    shop.assert_balanced().await;
}
