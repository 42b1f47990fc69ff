use model::catalog::Adjustment;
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
