use std::collections::HashSet;

use futures::future::join_all;
use model::form::Form;
use model::id::SaleId;
use model::lifecycle::State;
use model::refusal::{Code, FieldError, Refusal};
use model::sale::{Claim, Terms};
use testkit::{TestShop, collection, shopper};

#[tokio::test]
async fn a_thousand_buyers_and_twenty_units_make_twenty_winners_in_order() {
    let shop = TestShop::open().await;
    let sale = shop.drop_of(20).await;
    let claims = join_all((0..1000).map(async |_| shop.claim_one(&shopper(), &sale).await)).await;
    let mut numbers: Vec<_> = claims.iter().flatten().map(|order| order.number).collect();
    numbers.sort_unstable();
    assert_eq!(claims.iter().filter(|claim| **claim == Err(Code::SoldOut.into())).count(), 980);
    let listed = shop.sale(&sale).await.unwrap().unwrap().winners;
    assert_eq!(listed.iter().map(|winner| winner.order_number).collect::<Vec<_>>(), numbers);
    assert_eq!(shop.counts(&sale).await, (0, 20, 0));
    shop.assert_balanced().await;
}

#[tokio::test]
async fn claims_that_come_together_take_back_lapsed_units_and_count_each_lapse() {
    let shop = TestShop::open().await;
    let (sale, buyers) = (shop.drop_of(10).await, [(); 40].map(|()| shopper()));
    let mut numbers = Vec::new();
    for _ in 0..2 {
        let claims = join_all(buyers.iter().map(|buyer| shop.claim_one(buyer, &sale))).await;
        assert_eq!(shop.counts(&sale).await, (0, 10, 0));
        numbers.extend(claims.into_iter().flatten().map(|order| order.number));
        shop.skip_seconds(60).await;
    }
    assert_eq!(numbers, Vec::from_iter(1..=20));
    assert_eq!(shop.claim_one(&buyers[0], &sale).await.unwrap_err().code, Code::Forbidden);
    assert_eq!(shop.claim_one(&shopper(), &sale).await.unwrap().number, 21);
    shop.assert_balanced().await;
}

#[tokio::test]
async fn one_buyer_sending_fifty_claims_uses_one_unit() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let sale = shop.drop_of(20).await;
    let claims = join_all((0..50).map(|_| shop.claim_one(&ada, &sale))).await;
    let ids: HashSet<_> = claims.into_iter().map(|claim| claim.unwrap().id).collect();
    assert_eq!((ids.len(), shop.counts(&sale).await), (1, (19, 1, 0)));
}

#[tokio::test]
async fn a_hold_confirmed_just_in_time_is_kept() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let sale = shop.drop_of(1).await;
    let hold = shop.claim_one(&ada, &sale).await.unwrap();
    shop.skip_to(hold.expires_at.unwrap() - 2000).await;
    let placed = shop.confirm(&ada, &hold.id, &collection()).await.unwrap().unwrap();
    shop.skip_seconds(10).await;
    shop.sweep().await.unwrap();
    assert_eq!(shop.claim_one(&shopper(), &sale).await, Err(Code::SoldOut.into()));
    assert_eq!(shop.confirm(&ada, &hold.id, &collection()).await.unwrap(), Ok(placed.clone()));
    assert_eq!(shop.claim_one(&ada, &sale).await, Ok(placed));
}

#[tokio::test]
async fn a_lapsed_hold_is_lapsed_before_any_sweep() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let sale = shop.drop_of(2).await;
    let hold = shop.claim_one(&ada, &sale).await.unwrap();
    shop.claim_one(&shopper(), &sale).await.unwrap();
    shop.skip_seconds(60).await;
    assert_eq!(
        shop.confirm(&ada, &hold.id, &collection()).await.unwrap(),
        Err(Code::HoldExpired.into())
    );
    for _ in 0..2 {
        assert_eq!(shop.claim_one(&shopper(), &sale).await.unwrap().state, State::Held);
    }
    assert_eq!(shop.counts(&sale).await, (0, 2, 0));
    shop.assert_balanced().await;
}

#[tokio::test]
async fn confirming_at_the_deadline_never_gives_a_unit_two_owners() {
    let shop = TestShop::open().await;
    let other_server = shop.second_store().await;
    let variant = shop.stock("drop", 900, 100).await;
    let mut confirmed = 0;
    for margin_ms in (0..40).chain([5000]) {
        let (sale, ada, bob) =
            (shop.open_sale(shop.sale_form(&variant, 1)).await, shopper(), shopper());
        let hold = shop.claim_one(&ada, &sale).await.unwrap();
        shop.skip_to(hold.expires_at.unwrap() - margin_ms).await;
        let (claim, placement) = (Claim::one_of(&sale), collection());
        let (kept, taken, swept) = tokio::join!(
            shop.confirm(&ada, &hold.id, &placement),
            other_server.claim(&bob, &claim),
            other_server.sweep(),
        );
        swept.unwrap();
        let (kept, taken) = (kept.unwrap().is_ok(), taken.unwrap().is_ok());
        assert!(!(kept && taken), "two owners at a margin of {margin_ms} ms");
        assert_eq!(shop.claim_one(&bob, &sale).await.is_ok(), !kept);
        confirmed += i32::from(kept);
    }
    assert!((1..=40).contains(&confirmed), "both sides of the deadline were tried");
    shop.assert_balanced().await;
}

#[tokio::test]
async fn a_sale_opens_and_closes_on_time_and_gives_back_what_it_did_not_sell() {
    let (shop, ada, bob) = (TestShop::open().await, shopper(), shopper());
    let variant = shop.stock("drop", 900, 10).await;
    let (opens_at, closes_at) = (shop.now() + 60_000, shop.now() + 90_000);
    let form = shop.sale_form(&variant, 6).with("opens_at", opens_at).with("closes_at", closes_at);
    let sale = shop.open_sale(form).await;
    assert_eq!(shop.available("drop").await, 4);
    assert_eq!(shop.claim_one(&ada, &sale).await, Err(Code::NotOpen.into()));

    shop.skip_to(opens_at).await;
    let hold = shop.claim_one(&ada, &sale).await.unwrap();
    shop.claim_one(&bob, &sale).await.unwrap();
    shop.skip_to(closes_at).await;
    assert_eq!(shop.claim_one(&shopper(), &sale).await, Err(Code::Closed.into()));
    shop.sweep().await.unwrap();
    assert_eq!(
        (shop.available("drop").await, shop.current_sales(None).await.unwrap()),
        (8, vec![])
    );

    // Holds outlive the close. One is confirmed, and the other lapses into ordinary stock.
    assert_eq!(shop.confirm(&ada, &hold.id, &collection()).await.unwrap().unwrap().total, 500);
    shop.skip_seconds(60).await;
    shop.sweep().await.unwrap();
    assert_eq!((shop.available("drop").await, shop.counts(&sale).await), (9, (0, 0, 1)));
    shop.assert_balanced().await;
}

#[tokio::test]
async fn one_sweep_lapses_every_hold_that_is_due() {
    let shop = TestShop::open().await;
    let sale = shop.drop_of(300).await;
    join_all((0..300).map(async |_| shop.claim_one(&shopper(), &sale).await.unwrap())).await;
    shop.skip_seconds(60).await;
    shop.sweep().await.unwrap();
    assert_eq!(shop.counts(&sale).await, (300, 0, 0));
}

#[tokio::test]
async fn released_and_cancelled_units_go_back_on_sale() {
    let (shop, ada, bob) = (TestShop::open().await, shopper(), shopper());
    let sale = shop.drop_of(1).await;
    let hold = shop.claim_one(&ada, &sale).await.unwrap();
    shop.cancel(&ada, &hold.id).await.unwrap().unwrap();
    let order = shop.claim_one(&bob, &sale).await.unwrap();
    shop.confirm(&bob, &order.id, &collection()).await.unwrap().unwrap();
    shop.cancel(&bob, &order.id).await.unwrap().unwrap();
    assert_eq!(shop.counts(&sale).await, (1, 0, 0));
    assert_eq!(shop.sale(&sale).await.unwrap().unwrap().winners, []);
    shop.assert_balanced().await;
}

#[tokio::test]
async fn the_limit_covers_all_of_a_sales_variants() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let sizes =
        [("price", "900"), ("option", "S"), ("stock", "5"), ("option_2", "L"), ("stock_2", "5")];
    let sizes = shop.stock_with("shirt", Form::from_iter(sizes)).await;
    let form = shop.sale_form(&sizes[0], 1).with("variant_2", &sizes[1]).with("stock_2", 4);
    let sale = shop.open_sale(form.with("price_2", 600).with("limit", 2)).await;
    let claim = async |size: usize, quantity| {
        let claim = Claim { variant: Some(sizes[size].clone()), quantity, ..Claim::one_of(&sale) };
        shop.claim(&ada, &claim).await.unwrap()
    };
    assert_eq!(claim(1, 3).await, Err(Refusal::invalid("quantity", FieldError::TooLarge(2))));
    assert_eq!(claim(0, 2).await.unwrap_err().code, Code::SoldOut);
    let order = claim(1, 2).await.unwrap();
    assert_eq!((order.total, &*order.lines[0].label.option), (1200, "L"));
    assert_eq!(claim(0, 1).await, Ok(order));
}

#[tokio::test]
async fn a_sale_that_cannot_be_stocked_takes_nothing() {
    let shop = TestShop::open().await;
    let (tea, pot) = (shop.stock("tea", 300, 5).await, shop.stock("pot", 900, 5).await);
    let refusal = async |form: Form| {
        let terms = Terms::parse(&form).unwrap();
        shop.create_sale(&SaleId::trusted("s"), &terms).await.unwrap().unwrap_err()
    };
    assert_eq!(
        refusal(shop.sale_form(&tea, 6)).await,
        Refusal::invalid("stock", FieldError::TooLarge(5))
    );
    let two_products = shop.sale_form(&tea, 1).with("variant_2", &pot).with("stock_2", 6);
    assert_eq!(refusal(two_products).await, Refusal::invalid("stock_2", FieldError::TooLarge(5)));
    assert_eq!(shop.available("tea").await, 5);
}

#[tokio::test]
async fn winners_are_listed_by_nickname_never_by_the_name_on_the_order() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let sale = shop.drop_of(1).await;
    let hold = shop.claim_one(&ada, &sale).await.unwrap();
    shop.confirm(&ada, &hold.id, &collection()).await.unwrap().unwrap();
    let listed = async || shop.sale(&sale).await.unwrap().unwrap().winners.remove(0).nickname;
    assert_eq!(listed().await, shop.me(&ada).await.unwrap().nickname);
    assert!(!listed().await.name.contains("Ada"));
    shop.rename(&ada, "Countess").await.unwrap().unwrap();
    assert_eq!(listed().await.name, "Countess");
}

#[tokio::test]
async fn claims_go_on_after_redis_forgets_its_scripts() {
    let shop = TestShop::open().await;
    let sale = shop.drop_of(2).await;
    shop.claim_one(&shopper(), &sale).await.unwrap();
    shop.redis.run::<()>(("SCRIPT", "FLUSH"));
    shop.claim_one(&shopper(), &sale).await.unwrap();
    assert_eq!(shop.counts(&sale).await, (0, 2, 0));
}
