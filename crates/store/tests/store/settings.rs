use model::id::Handle;
use model::refusal::Code;
use model::settings::SettingsChange;
use store::Store;
use store::settings::Demo;
use testkit::{TestShop, shopper};

#[tokio::test]
async fn shops_under_different_prefixes_share_nothing() {
    let shop = TestShop::open().await;
    shop.stock("tea", 300, 1).await;
    let other = Store::open(&shop.redis.address(), "other").await.unwrap();
    assert_eq!(other.products(1).await.unwrap().total, 0);
    assert_ne!(other.settings().secret, shop.settings().secret);
    assert_eq!(shop.second_store().await.settings().secret, shop.settings().secret);
    assert!(Store::open(&shop.redis.address(), "a{b}").await.is_err());
}

#[tokio::test]
async fn the_currency_is_fixed_by_the_first_order() {
    let shop = TestShop::open().await;
    let to = |code: &str| SettingsChange { currency: Some(code.into()), ..Default::default() };
    shop.change_settings(&to("JPY")).await.unwrap().unwrap();
    shop.buy(&shopper(), &shop.stock("tea", 300, 1).await, 1).await;
    assert_eq!(shop.change_settings(&to("JPY")).await.unwrap(), Ok(()));
    assert_eq!(shop.change_settings(&to("EUR")).await.unwrap().unwrap_err().code, Code::Forbidden);
    assert_eq!(shop.settings().currency.format(300), "¥300");
}

#[tokio::test]
async fn a_shop_with_products_cannot_become_a_demo() {
    let shop = TestShop::open().await;
    shop.stock("tea", 300, 1).await;
    assert_eq!(shop.begin_demo().await.unwrap(), Demo::No);
}

#[tokio::test]
async fn a_redis_that_could_lose_orders_is_named_as_such() {
    let shop = TestShop::open().await;
    assert!(shop.durability_risks().await.unwrap()[0].contains("appendonly no"));
    shop.redis.run::<()>(("CONFIG", "SET", "appendonly", "yes", "appendfsync", "always"));
    assert_eq!(shop.durability_risks().await.unwrap(), [""; 0]);
}

#[tokio::test]
async fn amounts_keep_their_figures_in_a_currency_with_other_decimals() {
    let shop = TestShop::open().await;
    let sale = shop.open_sale(shop.sale_form(&shop.stock("tea", 120_000, 5).await, 1)).await;
    shop.set("delivery_fee", 400).await;
    let figures = async || {
        let tea = shop.product(&Handle::trusted("tea")).await.unwrap().unwrap().variants[0].price;
        let (settings, on_sale) =
            (shop.settings(), shop.sale(&sale).await.unwrap().unwrap().variants[0].price);
        [tea, on_sale, settings.policy.tariff.delivery_fee]
            .map(|amount| settings.currency.format(amount))
    };

    shop.set("currency", "JPY").await;
    assert_eq!(figures().await, ["¥1,200", "¥5", "¥4"]);
    shop.set("currency", "USD").await;
    assert_eq!(figures().await, ["$1,200.00", "$5.00", "$4.00"]);

    shop.stock("pot", 1250, 1).await;
    let to_yen = SettingsChange { currency: Some("JPY".into()), ..Default::default() };
    assert_eq!(shop.change_settings(&to_yen).await.unwrap().unwrap_err().code, Code::Forbidden);
    assert_eq!(figures().await, ["$1,200.00", "$5.00", "$4.00"]);
}
