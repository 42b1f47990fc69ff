use std::time::Duration;

use store::StoreError;
use store::lock::BOARDS;
use testkit::TestShop;
use tokio::time::timeout;

#[tokio::test]
async fn a_lock_that_lapsed_neither_writes_nor_releases_the_next_holders() {
    let shop = TestShop::open().await;
    let (key, lapsed) = (shop.keys().till.lock(BOARDS), shop.lock(BOARDS).await.unwrap());
    assert!(timeout(Duration::from_millis(200), shop.lock(BOARDS)).await.is_err());
    shop.redis.run::<()>(("DEL", &key));
    let _next = shop.lock(BOARDS).await.unwrap();

    let (totals, position) =
        ([(model::id::Handle::trusted("tea"), 1)], shop.ledger_position().await.unwrap());
    let written =
        shop.holding(&lapsed, shop.rebuild_best_sellers(&lapsed, "all", &totals, position)).await;

    assert!(matches!(written, Err(StoreError::LostLock)));
    assert!(!shop.has_board(model::board::Measure::Sales, "all").await.unwrap());
    assert!(shop.redis.run::<bool>(("EXISTS", &key)));
}
