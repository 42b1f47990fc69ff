use model::catalog::{Adjustment, ProductEdit};
use model::form::Form;
use model::id::Handle;
use model::refusal::{FieldError, Refusal};
use testkit::{TestShop, shopper};

#[tokio::test]
async fn an_edit_keeps_what_it_does_not_mention_and_never_restores_stock() {
    let shop = TestShop::open().await;
    let form =
        Form::from_iter([("price", "300"), ("stock", "10"), ("title_zh", "茶"), ("tags", "green")]);
    let tea = shop.stock_with("tea", form).await.remove(0);
    shop.buy(&shopper(), &tea, 4).await;
    assert_eq!(shop.stock("tea", 350, 10).await, tea);
    let product = shop.product(&Handle::trusted("tea")).await.unwrap().unwrap();
    assert_eq!((product.variants[0].price, product.variants[0].available), (350, 6));
    assert_eq!((product.title_zh, product.tags), ("茶".into(), vec!["green".to_owned()]));
}

#[tokio::test]
async fn a_product_that_gains_options_keeps_its_stock_as_the_first() {
    let shop = TestShop::open().await;
    let plain = shop.stock("shirt", 900, 7).await;
    let sizes = [
        ("price", "900"),
        ("option", "S"),
        ("option_2", "L"),
        ("price_2", "950"),
        ("stock_2", "3"),
    ];
    assert_eq!(shop.stock_with("shirt", Form::from_iter(sizes)).await[0], plain);
    let card = shop.products(1).await.unwrap().items.remove(0);
    assert_eq!((card.lowest_price, card.highest_price, card.available), (900, 950, 10));
    shop.assert_balanced().await;
}

#[tokio::test]
async fn stock_cannot_be_written_off_below_zero() {
    let shop = TestShop::open().await;
    let variant = shop.stock("tea", 300, 0).await;
    let by = |change| Adjustment {
        variant: variant.clone(),
        change,
        reason: "counted".into(),
        op: None,
    };
    let refused = shop.adjust_stock(&by(-1)).await.unwrap();
    assert_eq!(refused, Err(Refusal::invalid("change", FieldError::TooSmall(0))));
    assert_eq!(shop.adjust_stock(&by(5)).await.unwrap(), Ok(5));
    assert_eq!(shop.adjust_stock(&by(-5)).await.unwrap(), Ok(0));
    shop.assert_balanced().await;
}

#[tokio::test]
async fn the_list_is_paged_newest_first() {
    let shop = TestShop::open().await;
    for n in 1..=25 {
        shop.stock(&format!("p{n}"), 100, 1).await;
    }
    let (first, second) = (shop.products(1).await.unwrap(), shop.products(2).await.unwrap());
    assert_eq!((first.total, first.items.len(), first.items[0].handle.as_str()), (25, 24, "p25"));
    assert_eq!((second.items.len(), second.items[0].handle.as_str()), (1, "p1"));
}

fn sizes() -> Form {
    Form::from_iter([
        ("price", "900"),
        ("option", "S"),
        ("stock", "1"),
        ("option_2", "M"),
        ("stock_2", "2"),
        ("option_3", "L"),
        ("stock_3", "3"),
    ])
}

async fn stock_of_sizes(shop: &TestShop) -> Vec<String> {
    let variants = shop.product(&Handle::trusted("shirt")).await.unwrap().unwrap().variants;
    variants.iter().map(|variant| format!("{} {}", variant.option, variant.available)).collect()
}

#[tokio::test]
async fn variants_are_put_in_order_by_position_and_never_by_trading_names() {
    let shop = TestShop::open().await;
    let ids = shop.stock_with("shirt", sizes()).await;

    let traded = sizes()
        .with("variant", &ids[0])
        .with("option", "M")
        .with("variant_2", &ids[1])
        .with("option_2", "S");
    let edit = ProductEdit::parse(&traded.with("handle", "shirt").with("title", "Shirt")).unwrap();
    assert_eq!(
        shop.save_product(&edit).await.unwrap(),
        Err(Refusal::invalid("option", FieldError::Taken))
    );

    shop.stock_with("shirt", sizes().with("position", 3).with("position_3", 1)).await;
    assert_eq!(stock_of_sizes(&shop).await, ["L 3", "M 2", "S 1"]);
}

#[tokio::test]
async fn a_removed_option_comes_back_with_the_stock_that_is_typed_or_else_its_own() {
    let shop = TestShop::open().await;
    shop.stock_with("shirt", sizes()).await;
    shop.stock_with("shirt", sizes().with("remove_2", true).with("remove_3", true)).await;

    shop.stock_with("shirt", sizes().with("stock", 50).with("stock_2", 20).with("stock_3", ""))
        .await;

    assert_eq!(stock_of_sizes(&shop).await, ["S 1", "M 20", "L 3"]);
    shop.assert_balanced().await;
}
