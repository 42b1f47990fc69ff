//! The connections to a cluster, made afresh when a primary goes silent.
//!
//! The client learns of a failover from a closed socket or a redirection. A machine that loses
//! power gives neither, so the client would go on asking it until TCP gave up, minutes later.

use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::RwLock;
use redis::cluster::ClusterClient;
use redis::cluster_async::ClusterConnection;

use crate::StoreError;

const PING_EVERY: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(crate) struct Cluster(Arc<RwLock<ClusterConnection>>);

impl Cluster {
    pub async fn open(client: ClusterClient) -> Result<Self, StoreError> {
        let current = Arc::new(RwLock::new(client.get_async_connection().await?));
        tokio::spawn(watch(client, Arc::downgrade(&current)));
        Ok(Self(current))
    }

    pub fn connection(&self) -> ClusterConnection {
        self.0.read().clone()
    }
}

async fn watch(client: ClusterClient, cluster: Weak<RwLock<ClusterConnection>>) {
    loop {
        tokio::time::sleep(PING_EVERY).await;
        let Some(cluster) = cluster.upgrade().map(Cluster) else { return };
        // It goes to every primary.
        let ping = redis::cmd("PING").exec_async(&mut cluster.connection()).await;
        if ping.is_err()
            && let Ok(fresh) = client.get_async_connection().await
        {
            *cluster.0.write() = fresh;
        }
    }
}
