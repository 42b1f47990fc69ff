//! The connection to a Redis that is no cluster, which follows a failover.
//!
//! After `FAILOVER` the old primary keeps its connections open, and refuses their writes.

use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::RwLock;
use redis::aio::{ConnectionManager, ConnectionManagerConfig};
use redis::{ConnectionAddr, ConnectionInfo, InfoDict, RedisResult};
use tokio::time::{sleep, timeout};

use crate::connection::{MAX_CALLS_IN_FLIGHT, TIMEOUT};

const ASK_EVERY: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub(crate) struct Single(Arc<RwLock<ConnectionManager>>);

impl Single {
    pub async fn open(node: ConnectionInfo) -> RedisResult<Self> {
        if matches!(node.addr(), ConnectionAddr::Unix(_)) {
            return Self::only(node).await;
        }
        let current = Arc::new(RwLock::new(connect_to_primary(node.clone()).await?));
        tokio::spawn(watch(node, Arc::downgrade(&current)));
        Ok(Self(current))
    }

    /// To this very node, even if it is a replica.
    pub async fn only(node: ConnectionInfo) -> RedisResult<Self> {
        Ok(Self(Arc::new(connect(node).await?.into())))
    }

    pub fn connection(&self) -> ConnectionManager {
        self.0.read().clone()
    }
}

async fn connect(node: ConnectionInfo) -> RedisResult<ConnectionManager> {
    // Without retries a call fails at once while Redis is away; the next one tries again.
    let config = ConnectionManagerConfig::new()
        .set_number_of_retries(0)
        .set_connection_timeout(Some(TIMEOUT))
        .set_response_timeout(None)
        .set_concurrency_limit(MAX_CALLS_IN_FLIGHT);
    ConnectionManager::new_with_config(redis::Client::open(node)?, config).await
}

/// The host and port of the primary that it follows, if it is a replica. Fails if it is away.
async fn primary_of(mut node: ConnectionManager) -> Result<Option<(String, u16)>, ()> {
    let ask = redis::cmd("INFO").arg("replication").clone();
    match timeout(TIMEOUT, ask.query_async::<InfoDict>(&mut node)).await {
        Ok(Ok(info)) => Ok(info.get("master_host").zip(info.get("master_port"))),
        Ok(Err(error)) if !error.is_io_error() => Ok(None),
        _ => Err(()),
    }
}

/// The address may lead to the new primary by now. If not, the replica there knows the way.
async fn connect_to_primary(node: ConnectionInfo) -> RedisResult<ConnectionManager> {
    let named = connect(node.clone()).await?;
    let Ok(Some(primary)) = primary_of(named.clone()).await else { return Ok(named) };
    connect(sibling(&node, primary)).await
}

/// Another node, with the same password, and with TLS if this one has it.
pub(crate) fn sibling(
    node: &ConnectionInfo,
    (its_host, its_port): (String, u16),
) -> ConnectionInfo {
    let mut address = node.addr().clone();
    match &mut address {
        ConnectionAddr::TcpTls { host, port, .. } => (*host, *port) = (its_host, its_port),
        plain => *plain = ConnectionAddr::Tcp(its_host, its_port),
    }
    node.clone().set_addr(address)
}

async fn watch(node: ConnectionInfo, single: Weak<RwLock<ConnectionManager>>) {
    loop {
        sleep(ASK_EVERY).await;
        let Some(single) = single.upgrade().map(Single) else { return };
        if primary_of(single.connection()).await != Ok(None)
            && let Ok(fresh) = connect_to_primary(node.clone()).await
        {
            *single.0.write() = fresh;
        }
    }
}
