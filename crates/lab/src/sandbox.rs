//! One run's connections and keys. `WATCH` and blocking pops could not share the shop's connection.

use std::sync::Arc;
use std::time::Duration;

use model::xray::Command;
use parking_lot::Mutex;
use redis::io::tcp::TcpSettings;
use redis::{AsyncConnectionConfig, Client, ProtocolVersion, RedisResult};
use store::{Address, random_token};

use crate::Error;

pub use crate::sampled::Sampled as Redis;

/// Keys expire as they are written, in case the process dies before it can delete them.
pub const KEEP_SECONDS: i64 = 60;
const TIMEOUT: Duration = Duration::from_secs(5);

pub struct Sandbox {
    client: Client,
    root: String,
    keys: Mutex<Vec<String>>,
    pub samples: Arc<Mutex<Vec<Command>>>,
}

impl Sandbox {
    pub fn new(address: &Address, prefix: &str) -> Result<Self, Error> {
        let Address::Single(node) = address else { return Err(Error::Cluster) };
        // Some replies have another shape in RESP3, which an address may ask for.
        let settings = node.redis_settings().clone().set_protocol(ProtocolVersion::RESP2);
        let tcp = TcpSettings::default().set_nodelay(true);
        Ok(Self {
            client: Client::open(node.clone().set_redis_settings(settings).set_tcp_settings(tcp))?,
            // The token keeps apart the runs of servers that share a Redis.
            root: format!("{prefix}:{{lab}}:{}", random_token()),
            keys: Mutex::default(),
            samples: Arc::default(),
        })
    }

    pub async fn connect(&self) -> RedisResult<Redis> {
        let config = AsyncConnectionConfig::new()
            .set_connection_timeout(Some(TIMEOUT))
            .set_response_timeout(Some(TIMEOUT));
        let connection = self.client.get_multiplexed_async_connection_with_config(&config).await?;
        Ok(Redis { connection, samples: self.samples.clone() })
    }

    /// A new key each time, so that no trial meets what another left behind.
    pub fn key(&self, name: &str) -> String {
        let mut keys = self.keys.lock();
        let key = format!("{}:{}:{name}", self.root, keys.len());
        keys.push(key.clone());
        key
    }

    /// Failing is harmless, because the keys expire.
    pub async fn clear(&self) {
        let keys = std::mem::take(&mut *self.keys.lock());
        if !keys.is_empty()
            && let Ok(mut redis) = self.connect().await
        {
            _ = redis::cmd("UNLINK").arg(keys).exec_async(&mut redis).await;
        }
    }
}
