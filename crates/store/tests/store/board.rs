use std::collections::HashMap;

use model::board::Measure::{Sales, Views};
use model::board::Period::{All, Date, Today, Week};
use model::id::Handle;
use model::settings::SettingsChange;
use testkit::{TestShop, collection, shopper};

const HOUR_MS: i64 = 3_600_000;

fn one_view(handle: &str) -> HashMap<Handle, i64> {
    HashMap::from([(Handle::trusted(handle), 1)])
}

#[tokio::test]
async fn a_product_viewed_ten_times_enters_a_full_board() {
    let shop = TestShop::open().await;
    for (handle, views) in [("a", 2), ("b", 2), ("c", 2), ("d", 2), ("e", 2), ("new", 10)] {
        shop.stock(handle, 100, 1).await;
        for _ in 0..views {
            shop.count_views(&store::random_token(), &one_view(handle)).await.unwrap();
        }
    }
    for period in [Today, Week, All] {
        assert_eq!(
            shop.rows(Views, period, 5).await,
            ["1. new 10", "2. a 2", "2. b 2", "2. c 2", "2. d 2"]
        );
    }
}

#[tokio::test]
async fn a_batch_of_views_sent_twice_counts_once() {
    let shop = TestShop::open().await;
    shop.stock("tea", 100, 1).await;
    for batch in ["one", "one", "two"] {
        shop.count_views(batch, &one_view("tea")).await.unwrap();
        shop.rows(Views, Week, 5).await;
    }
    assert_eq!(shop.rows(Views, Week, 5).await, ["1. tea 2"]);
}

#[tokio::test]
async fn ties_share_a_rank_on_the_board_and_on_the_product() {
    let shop = TestShop::open().await;
    for (handle, units) in [("c", 5), ("b", 5), ("top", 9), ("a", 1)] {
        shop.buy(&shopper(), &shop.stock(handle, 100, 9).await, units).await;
    }
    assert_eq!(shop.rows(Sales, Today, 9).await, ["1. top 9", "2. b 5", "2. c 5", "4. a 1"]);
    for (handle, rank) in [("b", 2), ("c", 2), ("a", 4)] {
        let product = shop.product(&Handle::trusted(handle)).await.unwrap().unwrap();
        assert_eq!(product.sales_rank.unwrap().rank, rank);
    }
}

#[tokio::test]
async fn a_cancelled_order_leaves_the_board_of_the_day_it_was_placed() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let tea = shop.stock("tea", 100, 50).await;
    shop.skip_to(shop.today().ends_at).await;
    let (order, first_day) = (shop.buy(&ada, &tea, 3).await, Date(shop.today().date));
    shop.skip_to(shop.today().ends_at).await;
    shop.buy(&ada, &tea, 2).await;
    assert_eq!(shop.rows(Sales, Week, 5).await, ["1. tea 5"]);

    for _ in 0..2 {
        shop.cancel(&ada, &order.id).await.unwrap().unwrap();
    }
    assert_eq!(shop.rows(Sales, first_day, 5).await, [""; 0]);
    for period in [Today, Week, All] {
        assert_eq!(shop.rows(Sales, period, 5).await, ["1. tea 2"]);
    }
}

#[tokio::test]
async fn the_week_is_today_and_the_six_days_before() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let tea = shop.stock("tea", 100, 50).await;
    let mut orders = Vec::new();
    for _ in 0..8 {
        shop.skip_to(shop.today().ends_at).await;
        shop.rows(Sales, Week, 5).await;
        orders.push(shop.buy(&ada, &tea, 1).await);
    }
    assert_eq!(shop.rows(Sales, Week, 5).await, ["1. tea 7"]);
    shop.cancel(&ada, &orders[0].id).await.unwrap().unwrap();
    assert_eq!(shop.rows(Sales, Week, 5).await, ["1. tea 7"]);
}

#[tokio::test]
async fn a_hold_counts_only_once_it_is_confirmed() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let hold = shop.claim_one(&ada, &shop.drop_of(1).await).await.unwrap();
    assert_eq!(shop.rows(Sales, All, 5).await, [""; 0]);
    shop.confirm(&ada, &hold.id, &collection()).await.unwrap().unwrap();
    assert_eq!(shop.rows(Sales, All, 5).await, ["1. drop 1"]);
}

#[tokio::test]
async fn the_board_turns_over_at_midnight_after_a_25_hour_day() {
    let shop = TestShop::open().await;
    let zone = SettingsChange { timezone: Some("America/New_York".into()), ..Default::default() };
    shop.change_settings(&zone).await.unwrap().unwrap();
    let tea = shop.stock("tea", 100, 50).await;
    let midnight = "2060-11-07T04:00Z".parse::<jiff::Timestamp>().unwrap().as_millisecond();
    shop.skip_to(midnight).await;
    shop.buy(&shopper(), &tea, 1).await;
    shop.skip_to(midnight + 24 * HOUR_MS + HOUR_MS / 2).await;
    shop.buy(&shopper(), &tea, 1).await;
    assert_eq!(shop.rows(Sales, Today, 5).await, ["1. tea 2"]);
    shop.skip_to(midnight + 25 * HOUR_MS).await;
    assert_eq!(shop.rows(Sales, Today, 5).await, [""; 0]);
    assert_eq!(shop.rows(Sales, Date("2060-11-07".into()), 5).await, ["1. tea 2"]);
}

#[tokio::test]
async fn a_server_that_missed_midnight_still_files_an_order_under_the_right_day() {
    let shop = TestShop::open().await;
    let (tea, tomorrow) = (shop.stock("tea", 100, 50).await, shop.today().ends_at);
    let other_server = shop.second_store().await;
    other_server.advance_clock(std::time::Duration::from_secs(25 * 3600)).await.unwrap();
    shop.buy(&shopper(), &tea, 1).await;
    assert!(shop.now() > tomorrow);
    assert_eq!(shop.rows(Sales, Date(other_server.today().date), 5).await, ["1. tea 1"]);
}
