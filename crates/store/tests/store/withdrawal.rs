//! A sale of something that the merchant has taken off sale, or a draw that they call off.

use model::form::Form;
use model::refusal::{Code, FieldError, Refusal};
use model::sale::{Claim, Control, Phase};
use testkit::{TestShop, collection, shopper, shoppers};

async fn set_status(shop: &TestShop, status: &str) {
    shop.stock_with("drop", Form::default().with("price", 900).with("status", status)).await;
    shop.sweep().await.unwrap();
}

#[tokio::test]
async fn a_product_that_is_not_published_is_neither_advertised_nor_sold() {
    for status in ["archived", "draft"] {
        let (shop, [ada, bob, cy]) = (TestShop::open().await, shoppers());
        let sale = shop.drop_of(2).await;
        let (kept, released) = (
            shop.claim_one(&ada, &sale).await.unwrap(),
            shop.claim_one(&bob, &sale).await.unwrap(),
        );
        shop.enter_one(&cy, &sale).await.unwrap();

        set_status(&shop, status).await;
        shop.cancel(&bob, &released.id).await.unwrap().unwrap();

        let withdrawn = Refusal::about("variant", Code::Closed);
        assert_eq!(shop.claim_one(&shopper(), &sale).await, Err(withdrawn.clone()));
        assert_eq!(shop.enter_one(&shopper(), &sale).await, Err(withdrawn));
        assert_eq!(shop.participation(&cy, &sale).await, "Waiting 1");
        assert_eq!(shop.current_sales(None).await.unwrap(), []);
        assert_eq!(shop.sale(&sale).await.unwrap().unwrap().phase(shop.now()), Phase::Withdrawn);
        assert!(shop.confirm(&ada, &kept.id, &collection()).await.unwrap().is_ok());

        set_status(&shop, "published").await;
        assert_eq!(shop.participation(&cy, &sale).await, "Won Held");
        shop.assert_balanced().await;
    }
}

#[tokio::test]
async fn a_removed_variant_is_left_out_of_its_sale() {
    let shop = TestShop::open().await;
    let sizes = Form::from_iter([
        ("price", "900"),
        ("option", "S"),
        ("stock", "5"),
        ("option_2", "L"),
        ("stock_2", "5"),
    ]);
    let variants = shop.stock_with("shirt", sizes.clone()).await;
    let form = shop.sale_form(&variants[0], 5).with("variant_2", &variants[1]).with("stock_2", 1);
    let sale = shop.open_sale(form).await;

    shop.stock_with("shirt", sizes.with("remove", true)).await;

    let small = Claim { variant: Some(variants[0].clone()), ..Claim::one_of(&sale) };
    assert_eq!(shop.claim(&shopper(), &small).await.unwrap().unwrap_err().code, Code::Closed);
    assert_eq!(shop.claim_one(&shopper(), &sale).await.unwrap().lines[0].variant, variants[1]);
    assert_eq!(shop.claim_one(&shopper(), &sale).await, Err(Code::SoldOut.into()));
    assert_eq!(shop.sale(&sale).await.unwrap().unwrap().claimable(), 0);
}

#[tokio::test]
async fn a_claim_for_more_than_is_left_is_told_how_many_are() {
    let shop = TestShop::open().await;
    let sale =
        shop.open_sale(shop.sale_form(&shop.stock("drop", 900, 2).await, 2).with("limit", 3)).await;
    let refusal = shop
        .claim(&shopper(), &Claim { quantity: 3, ..Claim::one_of(&sale) })
        .await
        .unwrap()
        .unwrap_err();
    assert_eq!((refusal.code, refusal.flaw), (Code::SoldOut, Some(FieldError::TooLarge(2))));
}

#[tokio::test]
async fn a_draw_that_is_called_off_says_so_and_reveals_no_order() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let sale = shop.draw_of(1).await;
    shop.enter_one(&ada, &sale).await.unwrap();

    shop.control_sale(&sale, Control::Close).await.unwrap().unwrap();
    shop.pass_seconds(120).await;

    assert_eq!(shop.participation(&ada, &sale).await, "Lost");
    assert!(shop.me(&ada).await.unwrap().standings[0].ticket.as_ref().unwrap().is_called_off);
    assert_eq!(shop.seal(&sale).await.unwrap().unwrap().seed, None);
    assert_eq!(shop.available("drop").await, 1);
}
