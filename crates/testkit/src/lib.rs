//! A private `redis-server` for each test, and a shop to put in it.
//!
//! With `STAMPEDE_TEST_CLUSTER=1` each is a one-node Redis Cluster, which refuses any script or
//! command whose keys do not share a hash tag.

mod redis_server;
mod test_shop;

use std::time::{Duration, Instant};

pub use crate::redis_server::{RedisServer, free_port};
pub use crate::test_shop::{TestShop, account, collection, shopper, shoppers};

/// Waits for something to become true, and fails the test if it never does.
pub async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !holds().await {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}
