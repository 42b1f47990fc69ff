use std::collections::HashMap;

use model::draw::{Proof, Verdict};
use model::refusal::Code;
use testkit::{TestShop, shopper, shoppers};

#[tokio::test]
async fn the_seed_fixes_who_gets_a_hold_and_the_order_of_the_rest() {
    let (shop, [quitter, latecomer]) = (TestShop::open().await, shoppers());
    let sale = shop.draw_of(70).await;
    let mut owners = HashMap::new();
    for entrant in shoppers::<100>() {
        owners.insert(shop.enter_one(&entrant, &sale).await.unwrap(), entrant);
    }
    shop.enter_one(&quitter, &sale).await.unwrap();
    assert_eq!(
        shop.participation(&quitter, &sale).await,
        "Entered",
        "no place shows before the opening"
    );
    shop.leave(&quitter, &sale).await.unwrap().unwrap();
    let before = shop.seal(&sale).await.unwrap().unwrap();
    assert_eq!(before.seed, None);
    assert_eq!(
        shop.sale(&sale).await.unwrap().unwrap().commitment.as_ref(),
        Some(&before.commitment)
    );

    shop.skip_seconds(60).await;
    assert_eq!(shop.claim_one(&latecomer, &sale).await, Err(Code::NotOpen.into()));
    shop.enter_one(&latecomer, &sale).await.unwrap();
    shop.sweep().await.unwrap();

    let tickets = shop.drawn_tickets(&sale).await.unwrap();
    let in_order: Vec<_> = tickets.iter().map(|ticket| owners[ticket].clone()).collect();
    let proof =
        Proof { tickets: Some(tickets.clone()), ..shop.seal(&sale).await.unwrap().unwrap() };
    assert_eq!(
        proof.check(&before.commitment, None),
        Verdict::Fair { tickets: 100, position: None }
    );
    let waiting = (1..=30).map(|place| format!("Waiting {place}"));
    let expected: Vec<_> = std::iter::repeat_n("Won Held".into(), 70).chain(waiting).collect();
    assert_eq!(shop.standings(&in_order, &sale).await, expected);
    assert_eq!(shop.participation(&latecomer, &sale).await, "Waiting 31");

    shop.leave(&in_order[99], &sale).await.unwrap().unwrap();
    assert_eq!(shop.drawn_tickets(&sale).await.unwrap(), tickets, "the record is frozen");
    shop.assert_balanced().await;
}

#[tokio::test]
async fn early_and_late_entrants_win_equally_often() {
    let (shop, mut wins) = (TestShop::open().await, [0; 4]);
    let variant = shop.stock("drop", 900, 400).await;
    for _ in 0..400 {
        let form = shop.sale_form(&variant, 1).with("mode", "draw");
        let sale = shop.open_sale(form.with("opens_at", shop.now() + 60_000)).await;
        let entrants = shoppers::<4>();
        for entrant in &entrants {
            shop.enter_one(entrant, &sale).await.unwrap();
        }
        shop.pass_seconds(60).await;
        let standings = shop.standings(&entrants, &sale).await;
        wins[standings.iter().position(|participation| participation == "Won Held").unwrap()] += 1;
    }
    // Each expects 100. Chance alone leaves this range less than once in a million runs.
    assert!(wins.iter().all(|count| (52..=148).contains(count)), "{wins:?}");
}

#[tokio::test]
async fn units_that_the_draw_leaves_over_go_to_whoever_comes() {
    let shop = TestShop::open().await;
    let sale = shop.draw_of(2).await;
    shop.enter_one(&shopper(), &sale).await.unwrap();
    shop.pass_seconds(60).await;
    assert!(shop.claim_one(&shopper(), &sale).await.is_ok());
    assert_eq!(shop.counts(&sale).await, (0, 2, 0));
}

#[tokio::test]
async fn a_draw_that_fell_due_while_the_shop_was_down_is_still_made() {
    let (shop, entrants) = (TestShop::open().await, shoppers::<61>());
    let sale = shop.draw_of(60).await;
    for entrant in &entrants {
        shop.enter_one(entrant, &sale).await.unwrap();
    }
    shop.pass_seconds(2 * 3600).await;
    let mut standings = shop.standings(&entrants, &sale).await;
    standings.sort();
    assert_eq!(standings, [&["Lost"][..], &["Won Held"; 60]].concat());
    shop.assert_balanced().await;
}
