//! What this Redis could lose, given how it is set up, and how much room it has.

use std::collections::{BTreeSet, HashMap};

use redis::InfoDict;

use crate::connection::Connection;
use crate::{Store, StoreError};

const OLDEST_REDIS: u32 = 7;

impl Store {
    /// One plain sentence for each setting, on any primary, that puts acknowledged orders at risk.
    pub async fn durability_risks(&self) -> Result<Vec<String>, StoreError> {
        let ask = redis::cmd("CONFIG")
            .arg(("GET", "appendonly", "appendfsync", "maxmemory-policy"))
            .clone();
        let mut found = BTreeSet::new();
        for primary in self.connection.primaries().await? {
            let name =
                if primary.is_empty() { "Redis".into() } else { format!("Redis at {primary}") };
            let risks = match self.connection.send_to(&primary, ask.clone()).await {
                Ok(config) => risks(&config),
                Err(error) if error.is_outage() => return Err(error),
                Err(error) => vec![format!(
                    "would not show its settings ({error}). Without `appendonly yes`, \
                     `appendfsync always` and `maxmemory-policy noeviction` it can lose orders."
                )],
            };
            found.extend(risks.iter().map(|risk| format!("{name} {risk}")));
        }
        Ok(Vec::from_iter(found))
    }

    /// While Redis has any such setting, this server takes no order.
    pub async fn insist_on_durability(&self) -> Result<(), StoreError> {
        let risks = self.durability_risks().await?.join(" ");
        *self.unsafe_setting.write() = (!risks.is_empty()).then(|| {
            format!("{risks} No order is taken until then, unless you give --accept-redis-risk.")
        });
        self.check_durability()
    }

    pub(crate) fn check_durability(&self) -> Result<(), StoreError> {
        self.unsafe_setting.read().clone().map_or(Ok(()), |why| Err(StoreError::Unsafe(why)))
    }

    /// Fails unless an order could be written now.
    pub async fn check_ready(&self) -> Result<(), StoreError> {
        self.read_clock().await?;
        let info = self.connection.info_beside(self.keys.till.root(), "replication").await;
        if info.is_ok_and(|info| info.contains_key(&"master_host")) {
            return Err(StoreError::Unsafe("Redis is a replica, and takes no writes".into()));
        }
        self.check_durability()
    }

    /// Of the fullest primary, in percent of its `maxmemory`. `None` where there is no limit.
    pub async fn memory_used(&self) -> Result<Option<u64>, StoreError> {
        let nodes =
            self.connection.send_to_all::<InfoDict>(redis::cmd("INFO").arg("memory")).await?;
        let percent = |info: &InfoDict| {
            (100 * info.get::<u64>("used_memory")?).checked_div(info.get("maxmemory")?)
        };
        Ok(nodes.values().filter_map(percent).max())
    }
}

/// For when a first script has failed, which an old Redis explains as a syntax error.
pub(crate) async fn too_old(connection: &Connection) -> Option<StoreError> {
    let nodes = connection.send_to_all::<InfoDict>(redis::cmd("INFO").arg("server")).await.ok()?;
    nodes.values().find_map(|info| check_version(&info.get::<String>("redis_version")?).err())
}

fn check_version(version: &str) -> Result<(), StoreError> {
    match version.split('.').next().and_then(|major| major.parse().ok()) {
        Some(..OLDEST_REDIS) => Err(StoreError::Setup(format!(
            "this is Redis {version}, and Stampede needs Redis {OLDEST_REDIS} or later, or Valkey"
        ))),
        _ => Ok(()),
    }
}

fn risks(config: &HashMap<String, String>) -> Vec<String> {
    let value = |name: &str| config.get(name).map_or("unknown", String::as_str);
    let mut risks = Vec::new();
    match (value("appendonly"), value("appendfsync")) {
        ("yes", "always") => {}
        ("yes", sync) => risks.push(format!(
            "has `appendfsync {sync}`: a crash can lose the last seconds of acknowledged \
             orders. Set it to `always`."
        )),
        _ => risks.push(
            "has `appendonly no`: a crash loses every order since its last snapshot. \
             Set `appendonly yes` and `appendfsync always`."
                .into(),
        ),
    }
    if value("maxmemory-policy") != "noeviction" {
        risks.push(format!(
            "has `maxmemory-policy {}`: when full it deletes carts or orders. \
             Set it to `noeviction`.",
            value("maxmemory-policy")
        ));
    }
    risks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn redis_6_is_told_that_7_is_needed() {
        assert!(check_version("6.2.14").unwrap_err().to_string().contains("needs Redis 7"));
        assert!(check_version("7.0.15").and(check_version("10.0.0")).is_ok());
    }
}
