use ::ledger::{Ledger, PastSale};
use model::id::Handle;
use testkit::shopper;

use crate::{idle, ledger_of};

async fn baskets(ledger: &Ledger, handle: &str) -> Vec<String> {
    let baskets = ledger.baskets_with(&Handle::trusted(handle)).await.unwrap();
    let words =
        |basket: &Vec<Handle>| basket.iter().map(Handle::as_str).collect::<Vec<_>>().join(" ");
    baskets.iter().map(words).collect()
}

/// Each row is an order's name, its day, a product and units.
async fn add_history(ledger: &Ledger, rows: &[(&str, &str, &str, i64)]) {
    let handles: Vec<_> = rows.iter().map(|row| Handle::trusted(row.2)).collect();
    let sales = rows.iter().zip(&handles).zip(i64::MAX / 2..).map(
        |((&(order, day, _, units), handle), fingerprint)| PastSale {
            fingerprint,
            order,
            day: day.into(),
            handle,
            units,
            revenue: units,
        },
    );
    ledger.add_history(&sales.collect::<Vec<_>>()).await.unwrap();
}

#[tokio::test]
async fn a_basket_is_what_one_order_bought_and_kept() {
    let ((test, shop), ada) = (idle().await, shopper());
    let (tea, pot) = (test.stock("tea", 300, 9).await, test.stock("pot", 900, 9).await);
    for is_cancelled in [false, true] {
        test.add(&ada, &pot, 1).await;
        let order = test.buy(&ada, &tea, 2).await;
        if is_cancelled {
            test.cancel(&ada, &order.id).await.unwrap().unwrap();
        }
    }
    test.buy(&ada, &pot, 1).await;
    shop.feed_ledger().await.unwrap();
    let ledger = ledger_of(&test);
    let history = [
        ("1", "2020-01-01", "tea", 1),
        ("1", "2020-01-01", "tea", 3),
        ("1", "2020-01-01", "cup", 1),
        ("1", "2020-01-01", "jug", -1),
        ("1", "2020-01-02", "tea", 1),
        ("2", "2020-01-02", "tea", -1),
        ("2", "2020-01-02", "cup", 1),
    ];
    add_history(&ledger, &history).await;

    assert_eq!(baskets(&ledger, "tea").await, ["pot tea", "tea", "cup tea"]);
    assert_eq!(baskets(&ledger, "jug").await, [""; 0]);
}

#[tokio::test]
async fn only_the_latest_baskets_count_and_a_huge_one_crowds_out_no_other() {
    let (test, shop) = idle().await;
    shop.feed_ledger().await.unwrap();
    let (ledger, names) = (ledger_of(&test), Vec::from_iter((0..150).map(|n| n.to_string())));
    let mut rows = vec![("huge", "2021-01-01", "tea", 1); 5000];
    rows.extend([("largest", "2021-01-01", "tea", 1); 50]);
    rows.extend([("old", "2019-01-01", "tea", 1), ("old", "2019-01-01", "pot", 1)]);
    rows.extend(names.iter().map(|name| (&**name, "2020-01-01", "tea", 1)));
    add_history(&ledger, &rows).await;

    assert_eq!(baskets(&ledger, "tea").await, ["tea"; 99]);
}

#[tokio::test]
async fn a_ledger_that_forgets_everything_is_still_the_same_ledger() {
    let (test, shop) = idle().await;
    test.buy(&shopper(), &test.stock("tea", 300, 9).await, 2).await;
    shop.feed_ledger().await.unwrap();
    let ledger = ledger_of(&test);
    add_history(&ledger, &[("1", "2020-01-01", "tea", 1)]).await;
    ledger.record_views("2020-01-01", &[(Handle::trusted("tea"), 7)]).await.unwrap();
    let (id, revision) = (ledger.prepare("other").await.unwrap(), ledger.revision().await.unwrap());

    ledger.forget_everything().await.unwrap();

    assert!(ledger.by_product("0000", "9999").await.unwrap().is_empty());
    assert_eq!(ledger.prepare("other").await.unwrap(), id);
    assert!(ledger.revision().await.unwrap() > revision);
}
