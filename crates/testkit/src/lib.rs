//! A private `redis-server` for each test, and a shop to put in it.
//!
//! | Variable | Gives each test |
//! |---|---|
//! | `STAMPEDE_TEST_REDIS=PROGRAM` | Another version of Redis, or Valkey |
//! | `STAMPEDE_TEST_CLUSTER=1` | Three shards with TLS and a password: see [`Cluster::has_tls`] |
//! | `STAMPEDE_TEST_POSTGRES=1` | A PostgreSQL for its ledger |

mod certificates;
mod cluster;
mod email;
mod payment;
mod postgres;
mod redis_node;
mod redis_server;
mod test_shop;

use std::time::{Duration, Instant};

pub use crate::certificates::certificates;
pub use crate::cluster::Cluster;
pub use crate::email::verify;
pub use crate::payment::paying;
pub use crate::postgres::Postgres;
pub use crate::redis_node::RedisNode;
pub use crate::redis_server::{RedisServer, free_port};
pub use crate::test_shop::{TestShop, account, collection, shopper, shoppers};

/// Of every cluster, PostgreSQL and mail server.
pub const PASSWORD: &str = "open-sesame";

/// Waits for something to become true, and fails the test if it never does.
pub async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !holds().await {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}
