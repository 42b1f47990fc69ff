use std::net::TcpListener;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use redis::{FromRedisValue, ToRedisArgs, Value};
use store::Address;

use crate::{Cluster, RedisNode, eventually};

/// One Redis, or a cluster. Stops when dropped.
pub struct RedisServer {
    pub nodes: Vec<RedisNode>,
    pub url: String,
}

impl RedisServer {
    pub async fn start() -> Self {
        if std::env::var_os("STAMPEDE_TEST_CLUSTER").is_some() {
            return Self::cluster(Cluster { has_tls: true, has_replicas: false }).await;
        }
        let node = RedisNode::start(|_, _| vec![("port", "0".into())]).await;
        let url = format!("redis+unix://{}", node.folder().join("redis.sock").display());
        Self { nodes: vec![node], url }
    }

    pub async fn cluster(cluster: Cluster) -> Self {
        let (nodes, url) = cluster.form().await;
        let server = Self { nodes, url };
        server.until_whole().await;
        server
    }

    /// A primary and its replica, with no cluster.
    pub async fn pair() -> Self {
        let primary = RedisNode::start(|port, _| vec![("port", port.to_string())]).await;
        let replica = RedisNode::start(|port, _| vec![("port", port.to_string())]).await;
        replica.run::<()>(("REPLICAOF", "127.0.0.1", primary.port));
        eventually("the replica follows", async || primary.says("INFO", "state=online")).await;
        Self { url: format!("redis://127.0.0.1:{}", primary.port), nodes: vec![primary, replica] }
    }

    /// Waits until every node of a cluster serves or follows, and knows what the others do.
    pub async fn until_whole(&self) {
        let replicas = self.nodes.len() - 3;
        let is_well = |node: &RedisNode| {
            let peers = node.try_run::<String>(("CLUSTER", "NODES")).unwrap_or_default();
            node.says(("CLUSTER", "INFO"), "cluster_state:ok")
                && (peers.matches("slave ").count(), peers.contains("fail")) == (replicas, false)
                && !node.says("INFO", "master_link_status:down")
        };
        eventually("the cluster is whole", async || self.nodes.iter().all(is_well)).await;
    }

    /// The places in `nodes` of the primary that has this key, and of its replica.
    pub fn shard_of(&self, key: &str) -> (usize, usize) {
        let has_it = |node: &RedisNode| node.try_run::<()>(("EXISTS", key)).is_ok();
        let primary = self.nodes.iter().position(has_it).expect("a primary");
        let follows = format!("master_port:{}\r", self.nodes[primary].port);
        let replica = self.nodes.iter().position(|node| node.says("INFO", &follows));
        (primary, replica.expect("a replica"))
    }

    /// A temporary folder that goes with it.
    pub fn folder(&self) -> &std::path::Path {
        self.nodes[0].folder()
    }

    pub fn address(&self) -> Address {
        self.url.parse().expect("a valid address")
    }

    /// Sends a command behind the store's back, to each node that takes it. Lists are joined.
    pub fn run<T: FromRedisValue>(&self, words: impl ToRedisArgs) -> T {
        let replies = self.nodes.iter().filter_map(|node| match node.try_run(&words) {
            Err(error) if matches!(error.code(), Some("MOVED" | "READONLY")) => None,
            reply => Some(reply.expect("a reply")),
        });
        let joined = replies.reduce(|all, more| match (all, more) {
            (Value::Array(all), Value::Array(more)) => Value::Array([all, more].concat()),
            (first, _) => first,
        });
        T::from_redis_value(joined.expect("a node for the key")).expect("a reply of that type")
    }

    pub fn kill(&mut self) {
        self.nodes.iter_mut().for_each(RedisNode::kill);
    }
}

/// Never the same twice, and below those that the system hands out, so that nothing else takes it
/// while its server is down.
pub fn free_port() -> u16 {
    static TRIED: AtomicU32 = AtomicU32::new(0);
    let port = || {
        10_000 + ((std::process::id() % 20 * 1000 + TRIED.fetch_add(1, Relaxed)) % 20_000) as u16
    };
    std::iter::repeat_with(port)
        .find(|port| TcpListener::bind(("127.0.0.1", *port)).is_ok())
        .expect("a free port")
}
