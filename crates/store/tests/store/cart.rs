use futures::future::join_all;
use model::cart::{Amount, CartChange};
use model::id::OperationId;
use model::lifecycle::State;
use model::order::Checkout;
use model::payment::Pay;
use model::refusal::{Code, FieldError, Refusal};
use model::settings::SettingsChange;
use testkit::{TestShop, collection, shopper};

#[tokio::test]
async fn changes_made_at_once_are_all_kept() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let tea = shop.stock("tea", 300, 100).await;
    join_all((0..49).map(|_| shop.add(&ada, &tea, 1))).await;
    let cart = shop.cart(&ada).await.unwrap();
    assert_eq!((cart.units(), cart.total), (49, 49 * 300));
}

#[tokio::test]
async fn a_line_that_reaches_zero_or_less_is_removed() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let tea = shop.stock("tea", 300, 100).await;
    shop.add(&ada, &tea, 2).await;
    assert_eq!(shop.add(&ada, &tea, -5).await.lines, []);
    assert_eq!(shop.add(&ada, &tea, 1).await.units(), 1);
}

#[tokio::test]
async fn a_repeated_operation_changes_nothing() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let variant = shop.stock("tea", 300, 100).await;
    let change =
        CartChange { variant, amount: Amount::Add(2), op: Some(OperationId::trusted("a")) };
    let first = shop.change_cart(&ada, &change).await.unwrap().unwrap();
    assert_eq!(shop.change_cart(&ada, &change).await.unwrap().unwrap(), first);
    assert_eq!(shop.change_cart(&shopper(), &change).await.unwrap().unwrap().units(), 2);
}

#[tokio::test]
async fn a_cart_is_bounded_in_lines_and_in_units() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let mut variants = Vec::new();
    for n in 0..101 {
        variants.push(shop.stock(&format!("p{n}"), 99_999_999, 999).await);
    }
    join_all(variants[..100].iter().map(|variant| shop.add(&ada, variant, 999))).await;
    let one_more = async |n: usize| {
        let change = CartChange { variant: variants[n].clone(), amount: Amount::Add(1), op: None };
        shop.change_cart(&ada, &change).await.unwrap().unwrap_err()
    };
    assert_eq!(one_more(0).await, Refusal::invalid("quantity", FieldError::TooLarge(999)));
    assert_eq!(one_more(100).await, Refusal::invalid("variant", FieldError::TooMany(100)));
    let order = shop.submit(&ada, &shop.cart(&ada).await.unwrap()).await.unwrap();
    assert_eq!(order.total, 99_999_999 * 999 * 100);
}

#[tokio::test]
async fn one_cart_submitted_many_times_makes_one_order() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let tea = shop.stock("tea", 300, 10).await;
    let cart = shop.add(&ada, &tea, 2).await;
    let orders = join_all((0..20).map(|_| shop.submit(&ada, &cart))).await;
    assert!(orders.iter().all(|order| order.is_ok() && *order == orders[0]));

    // Also after a lost reply, when the cart and the price have both moved on.
    shop.add(&ada, &tea, 1).await;
    shop.stock("tea", 350, 0).await;
    assert_eq!(shop.submit(&ada, &cart).await, orders[0]);
    assert_eq!(shop.available("tea").await, 8);
    assert_eq!(shop.cart(&ada).await.unwrap().units(), 1);
    assert_eq!(shop.submit(&shopper(), &cart).await, Err(Code::CartChanged.into()));
}

#[tokio::test]
async fn a_cart_with_one_line_short_takes_nothing() {
    let (shop, ada) = (TestShop::open().await, shopper());
    shop.add(&ada, &shop.stock("tea", 300, 10).await, 2).await;
    let cart = shop.add(&ada, &shop.stock("pot", 900, 1).await, 2).await;
    assert_eq!(shop.submit(&ada, &cart).await.unwrap_err().code, Code::SoldOut);
    assert_eq!((shop.available("tea").await, shop.available("pot").await), (10, 1));
    assert_eq!(shop.cart(&ada).await.unwrap(), cart);
}

#[tokio::test]
async fn a_changed_cart_or_price_is_asked_again() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let tea = shop.stock("tea", 300, 10).await;
    let before = shop.add(&ada, &tea, 1).await;
    let seen = shop.add(&ada, &tea, 1).await;
    assert_eq!(shop.submit(&ada, &before).await, Err(Code::CartChanged.into()));
    shop.stock("tea", 350, 0).await;
    assert_eq!(shop.submit(&ada, &seen).await, Err(Code::PriceChanged.into()));
    assert_eq!(shop.submit(&ada, &shop.cart(&ada).await.unwrap()).await.unwrap().total, 700);
}

#[tokio::test]
async fn delivery_adds_the_fee_that_the_shopper_saw() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let fee = SettingsChange { delivery_fee: Some(450), ..Default::default() };
    shop.change_settings(&fee).await.unwrap().unwrap();
    let cart = shop.add(&ada, &shop.stock("tea", 300, 10).await, 1).await;
    let mut checkout = Checkout { token: cart.token, total_seen: 300, placement: collection() };
    checkout.placement.details.deliver = true;
    checkout.placement.fee_seen = Some(400);
    assert_eq!(shop.checkout(&ada, &checkout).await.unwrap(), Err(Code::PriceChanged.into()));
    checkout.placement.fee_seen = Some(450);
    assert_eq!(shop.checkout(&ada, &checkout).await.unwrap().unwrap().total, 750);
    shop.assert_balanced().await;
}

#[tokio::test]
async fn an_empty_wallet_pays_for_nothing() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let cart = shop.add(&ada, &shop.stock("tea", 300, 10).await, 1).await;
    let mut checkout = Checkout { token: cart.token, total_seen: 300, placement: collection() };
    checkout.placement.details.pay = Pay::Wallet;
    assert_eq!(shop.checkout(&ada, &checkout).await.unwrap(), Err(Code::InsufficientCredit.into()));
}

#[tokio::test]
async fn an_order_opens_for_its_owner_or_its_secret_and_only_the_owner_changes_it() {
    let (shop, ada, eve) = (TestShop::open().await, shopper(), shopper());
    let order = shop.buy(&ada, &shop.stock("tea", 300, 10).await, 3).await;
    let not_found = Refusal::not_found("order");
    assert_eq!(shop.order(&eve, &order.id, "").await.unwrap(), Err(not_found.clone()));
    assert_eq!(shop.order(&eve, &order.id, &order.key).await.unwrap(), Ok((order.clone(), false)));
    assert_eq!(shop.cancel(&eve, &order.id).await.unwrap(), Err(not_found.clone()));
    assert_eq!(shop.confirm(&eve, &order.id, &collection()).await.unwrap(), Err(not_found));

    for _ in 0..2 {
        assert_eq!(shop.cancel(&ada, &order.id).await.unwrap().unwrap().state, State::Cancelled);
        assert_eq!(shop.available("tea").await, 10);
    }
}

#[tokio::test]
async fn two_changes_of_price_that_cancel_out_are_refused_and_marked() {
    let (shop, ada) = (TestShop::open().await, shopper());
    shop.add(&ada, &shop.stock("tea", 300, 5).await, 1).await;
    let seen = shop.add(&ada, &shop.stock("pot", 900, 5).await, 1).await;
    shop.stock("tea", 400, 5).await;
    shop.stock("pot", 800, 5).await;

    let submit = async |cart: &model::cart::Cart| {
        let placement =
            model::order::Placement { prices_seen: Some(cart.prices()), ..testkit::collection() };
        let checkout =
            model::order::Checkout { token: cart.token.clone(), total_seen: cart.total, placement };
        shop.checkout(&ada, &checkout).await.unwrap()
    };
    assert_eq!(submit(&seen).await, Err(Code::PriceChanged.into()));
    let marked = shop.cart(&ada).await.unwrap();
    assert_eq!(
        marked.lines.iter().map(|line| line.was).collect::<Vec<_>>(),
        [Some(300), Some(900)]
    );
    assert_eq!(submit(&marked).await.unwrap().total, 1200);
}
