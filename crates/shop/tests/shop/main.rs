//! A running shop's workers and memory, against a real Redis.

mod catalog;
mod import;
mod ledger;
mod ledger_basket;
mod ledger_database;
mod ledger_takings;
mod live;
mod picture;
mod search_index;
mod sold_out;
mod suggestion;
mod supervisor;
mod visit;

use ::ledger::Ledger;
use shop::Shop;
use shop::identity::Identity;
use testkit::TestShop;

async fn running() -> (TestShop, Shop) {
    let test = TestShop::open().await;
    let shop = server(&test).await;
    (test, shop)
}

/// A shop that does only what the test tells it to.
async fn idle() -> (TestShop, Shop) {
    let test = TestShop::open().await;
    let shop = Shop::without_workers(test.second_store().await, ledger_of(&test));
    (test, shop)
}

/// One more server process of the same shop.
async fn server(test: &TestShop) -> Shop {
    Shop::start(test.second_store().await, ledger_of(test), Default::default())
}

fn ledger_of(test: &TestShop) -> Ledger {
    match test.postgres_url() {
        Some(url) => Ledger::postgres(&url).unwrap(),
        None => Ledger::at(&test.redis.folder().join("ledger.sqlite")),
    }
}

async fn identify(shop: &Shop, cookie: Option<&str>) -> Identity {
    shop.identify(cookie, [127, 0, 0, 1].into()).await.unwrap().unwrap()
}

/// How often Redis has run a command, scripts' own calls included.
fn calls_of(test: &TestShop, command: &str) -> u64 {
    let stats: String = test.redis.run(("INFO", "commandstats"));
    let after =
        stats.split_once(&format!("cmdstat_{command}:calls=")).map_or("0,", |(_, after)| after);
    after.split(',').next().unwrap().parse().unwrap()
}
