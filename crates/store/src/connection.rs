//! The connection to Redis. Every command that the shop sends passes through [`Connection::send`].

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use redis::aio::ConnectionLike;
use redis::cluster::ClusterClient;
use redis::cluster_routing::{Route, SingleNodeRoutingInfo, SlotAddr};
use redis::io::tcp::TcpSettings;
use redis::{
    Cmd, ConnectionAddr, ConnectionInfo, FromRedisValue, IntoConnectionInfo, Pipeline, Value,
};
use serde::de::DeserializeOwned;

use crate::StoreError;
use crate::cluster::Cluster;
use crate::replicas::Replicated;
use crate::single::Single;
use crate::xray::Tapped;

/// Short enough for a shopper to hear within two seconds that the till is away.
pub(crate) const TIMEOUT: Duration = Duration::from_millis(1500);
pub(crate) const MAX_CALLS_IN_FLIGHT: usize = 4096;

/// Where Redis is.
#[derive(Clone)]
pub enum Address {
    Single(Box<ConnectionInfo>),
    Cluster(Vec<ConnectionInfo>),
}

impl Address {
    pub fn socket(path: &std::path::Path) -> Result<Self, StoreError> {
        let info = ConnectionAddr::Unix(path.to_owned()).into_connection_info()?;
        Ok(Self::Single(Box::new(info)))
    }

    pub(crate) fn first_node(&self) -> &ConnectionInfo {
        match self {
            Self::Single(node) => node,
            Self::Cluster(nodes) => &nodes[0],
        }
    }

    /// Whether Redis is there and has finished loading its data.
    pub async fn answers(&self) -> bool {
        let Ok(connection) = Connection::open(self).await else { return false };
        connection.send::<String>(&redis::cmd("PING")).await.is_ok()
    }

    /// The arguments that take `redis-cli` there, and the password, which is not for a command line.
    pub fn for_redis_cli(&self) -> (Vec<String>, Option<String>) {
        let node = self.first_node();
        let mut words = Vec::from_iter(matches!(self, Self::Cluster(_)).then(|| "-c".to_owned()));
        let (login, at) = (node.redis_settings(), |host: &str, port: &u16| {
            ["-h".into(), host.into(), "-p".into(), port.to_string()]
        });
        match node.addr() {
            ConnectionAddr::Tcp(host, port) => words.extend(at(host, port)),
            ConnectionAddr::TcpTls { host, port, .. } => {
                words.extend(at(host, port).into_iter().chain(["--tls".into()]))
            }
            socket => words.extend(["-s".into(), socket.to_string()]),
        }
        words.extend(["-n".into(), login.db().to_string()]);
        words.extend(login.username().into_iter().flat_map(|user| ["--user".into(), user.into()]));
        (words, login.password().map(str::to_owned))
    }

    /// Stops Redis itself, after it has synced its file.
    pub async fn shut_down(&self) -> Result<(), StoreError> {
        match Connection::open(self).await?.send(redis::cmd("SHUTDOWN").arg("NOSAVE")).await {
            // Success is a closed connection.
            Err(StoreError::Redis(error)) if error.is_io_error() => Ok(()),
            other => other,
        }
    }
}

impl FromStr for Address {
    type Err = StoreError;

    /// `redis://`, `rediss://`, `redis+unix://` or `redis+cluster://[USER:PASSWORD@]NODE,NODE`.
    fn from_str(url: &str) -> Result<Self, StoreError> {
        let Some((scheme, rest)) = url.split_once("+cluster://") else {
            return Ok(Self::Single(Box::new(url.into_connection_info()?)));
        };
        let (login, nodes) = rest.split_at(rest.rfind('@').map_or(0, |at| at + 1));
        let node = |node| format!("{scheme}://{login}{node}").into_connection_info();
        Ok(Self::Cluster(nodes.split(',').map(node).collect::<Result<_, _>>()?))
    }
}

/// Shows hosts, never passwords.
impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let nodes = match self {
            Self::Single(node) => std::slice::from_ref(&**node),
            Self::Cluster(nodes) => nodes,
        };
        let hosts: Vec<_> = nodes.iter().map(|node| node.addr().to_string()).collect();
        formatter.write_str(&hosts.join(","))
    }
}

/// One multiplexed connection for each node, which reconnects by itself.
#[derive(Clone)]
pub(crate) enum Connection {
    Single(Single),
    Cluster(Cluster),
    /// A queue for a connection that waits for replicas.
    Replicated(Replicated),
    /// Another connection, with the X-ray listening.
    Tapped(Arc<Tapped>),
}

impl Connection {
    pub async fn open(address: &Address) -> Result<Self, StoreError> {
        let tcp = TcpSettings::default().set_nodelay(true);
        // A host that lost power sends no reset, and TCP would keep trying it for a quarter of an hour.
        #[cfg(target_os = "linux")]
        let tcp = tcp.set_user_timeout(Duration::from_secs(10));
        Ok(match address {
            Address::Single(node) => {
                Self::Single(Single::open(node.clone().set_tcp_settings(tcp)).await?)
            }
            Address::Cluster(nodes) => {
                let client = ClusterClient::builder(nodes.clone())
                    .tcp_settings(tcp)
                    .connection_timeout(TIMEOUT)
                    .response_timeout(TIMEOUT)
                    .min_retry_wait(20)
                    .max_retry_wait(250)
                    .connection_concurrency_limit(MAX_CALLS_IN_FLIGHT)
                    .build()?;
                Self::Cluster(Cluster::open(client).await?)
            }
        })
    }

    /// The same without the X-ray listening.
    pub fn untapped(&self) -> &Self {
        if let Self::Tapped(tapped) = self { &tapped.connection } else { self }
    }

    /// Part of a list, counted from its end.
    pub async fn latest(
        &self,
        list: &str,
        skip: usize,
        count: usize,
    ) -> Result<Vec<String>, StoreError> {
        let range = (list, -((skip + count) as i64), -(skip as i64) - 1);
        let items: Vec<String> = self.send(redis::cmd("LRANGE").arg(range)).await?;
        Ok(items.into_iter().rev().collect())
    }

    /// The head of a list whose items are JSON.
    pub async fn newest<T: DeserializeOwned>(
        &self,
        list: &str,
        count: usize,
    ) -> Result<Vec<T>, StoreError> {
        let items: Vec<String> = self.send(redis::cmd("LRANGE").arg((list, 0, count - 1))).await?;
        Ok(items.iter().map(|item| serde_json::from_str(item)).collect::<Result<_, _>>()?)
    }

    /// All of a hash or a sorted set, a page at a time. `command` is `HSCAN` or `ZSCAN`.
    pub async fn scan(
        &self,
        command: &str,
        key: &str,
    ) -> Result<BTreeMap<String, String>, StoreError> {
        let (mut cursor, mut all) = (0, BTreeMap::new());
        loop {
            let (next, page): (u64, Vec<(String, String)>) =
                self.send(redis::cmd(command).arg((key, cursor, "COUNT", 1000))).await?;
            all.extend(page);
            if next == 0 {
                return Ok(all);
            }
            cursor = next;
        }
    }

    /// The values of a hash that holds JSON.
    pub async fn values<T: DeserializeOwned>(&self, key: &str) -> Result<Vec<T>, StoreError> {
        let stored = self.scan("HSCAN", key).await?;
        Ok(stored.values().map(|json| serde_json::from_str(json)).collect::<Result<_, _>>()?)
    }

    /// One of them.
    pub async fn value<T: DeserializeOwned>(
        &self,
        key: &str,
        field: &str,
    ) -> Result<Option<T>, StoreError> {
        let stored: Option<String> = self.send(redis::cmd("HGET").arg((key, field))).await?;
        Ok(stored.as_deref().map(serde_json::from_str).transpose()?)
    }

    pub async fn send<T: FromRedisValue>(&self, command: &Cmd) -> Result<T, StoreError> {
        let reply = tokio::time::timeout(TIMEOUT, async {
            match self {
                Self::Single(node) => Ok(node.connection().req_packed_command(command).await?),
                Self::Cluster(nodes) => Ok(nodes.connection().req_packed_command(command).await?),
                Self::Replicated(queue) => queue.send(command).await,
                Self::Tapped(tapped) => tapped.send(command).await,
            }
        });
        let reply: Value = reply.await.map_err(|_| StoreError::TimedOut)??;
        Ok(T::from_redis_value(reply.extract_error()?)?)
    }

    /// Sends commands down one connection, to the primary that has `key`. Each has its own reply,
    /// which may be an error.
    pub async fn send_beside(
        &self,
        key: &str,
        commands: Pipeline,
    ) -> Result<Vec<Value>, StoreError> {
        let (count, route) = (commands.len(), Route::with_key(key, SlotAddr::Master));
        let replies = tokio::time::timeout(TIMEOUT, async {
            match self {
                Self::Single(node) => {
                    node.connection().req_packed_commands(&commands, 0, count).await
                }
                Self::Cluster(nodes) => {
                    let primary = SingleNodeRoutingInfo::SpecificNode(route);
                    nodes.connection().route_pipeline(commands, 0, count, primary).await
                }
                Self::Replicated(_) | Self::Tapped(_) => {
                    unreachable!("only a plain connection sends batches")
                }
            }
        });
        Ok(replies.await.map_err(|_| StoreError::TimedOut)??)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cluster_address_lists_its_nodes_and_hides_its_password() {
        let address: Address = "redis+cluster://shop:secret@one:7000,two:7001".parse().unwrap();
        assert_eq!(address.to_string(), "one:7000,two:7001");
        let Address::Cluster(nodes) = address else { panic!("not a cluster") };
        assert!(nodes.iter().all(|node| node.redis_settings().password() == Some("secret")));
    }
}
