//! Asking each of Redis's primaries, of which a cluster has several.

use std::collections::{BTreeSet, HashMap};

use redis::cluster_routing::{MultipleNodeRoutingInfo, RoutingInfo, SingleNodeRoutingInfo};
use redis::{Cmd, FromRedisValue, InfoDict, Value};

use crate::StoreError;
use crate::connection::Connection;

impl Connection {
    /// Each one's reply, by its `HOST:PORT`. That is empty for a Redis that is no cluster.
    pub async fn send_to_all<T: FromRedisValue>(
        &self,
        command: &Cmd,
    ) -> Result<HashMap<String, T>, StoreError> {
        let Self::Cluster(nodes) = self.untapped() else {
            return Ok([(String::new(), self.send(command).await?)].into());
        };
        let all = RoutingInfo::MultiNode((MultipleNodeRoutingInfo::AllMasters, None));
        let replies = nodes.connection().route_command(command.clone(), all).await?;
        Ok(redis::from_redis_value(replies.extract_error()?)?)
    }

    pub async fn primaries(&self) -> Result<Vec<String>, StoreError> {
        Ok(self.send_to_all::<Value>(&redis::cmd("PING")).await?.into_keys().collect())
    }

    /// From the primary that has `key`.
    pub async fn info_beside(&self, key: &str, section: &str) -> Result<InfoDict, StoreError> {
        let mut ask = redis::pipe();
        ask.cmd("INFO").arg(section);
        let reply = self.untapped().send_beside(key, ask).await?.remove(0);
        Ok(redis::from_redis_value(reply.extract_error()?)?)
    }

    /// The keys that a script declares for a group. While a slot is being moved, a cluster answers
    /// TRYAGAIN to a call with two keys of which one is missing, as the root always is. With the
    /// root alone, the script would be sent to the new shard and run on half the data.
    pub fn declared<'a>(&self, root: &'a str) -> (&'a str, Option<String>) {
        (root, matches!(self.untapped(), Self::Cluster(_)).then(|| format!("{root}whole")))
    }

    /// A page at a time, so that no call grows with the data.
    pub async fn keys_matching(&self, pattern: &str) -> Result<BTreeSet<String>, StoreError> {
        let mut keys = BTreeSet::new();
        for primary in self.primaries().await? {
            let mut cursor = Some(0);
            while let Some(from) = cursor {
                let scan = redis::cmd("SCAN").arg((from, "MATCH", pattern, "COUNT", 1000)).clone();
                let (next, page): (u64, Vec<String>) = self.send_to(&primary, scan).await?;
                keys.extend(page);
                cursor = (next > 0).then_some(next);
            }
        }
        Ok(keys)
    }

    pub async fn send_to<T: FromRedisValue>(
        &self,
        primary: &str,
        command: Cmd,
    ) -> Result<T, StoreError> {
        let (Self::Cluster(nodes), Some((host, port))) =
            (self.untapped(), primary.rsplit_once(':'))
        else {
            return self.send(&command).await;
        };
        let port = port.parse().map_err(|_| StoreError::Unreadable(primary.to_owned()))?;
        let node = SingleNodeRoutingInfo::ByAddress { host: host.to_owned(), port };
        let reply =
            nodes.connection().route_command(command, RoutingInfo::SingleNode(node)).await?;
        Ok(redis::from_redis_value(reply.extract_error()?)?)
    }
}
