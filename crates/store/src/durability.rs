//! What this Redis could lose, given how it is set up, and snapshots of it.

use std::collections::HashMap;

use redis::InfoDict;
use tokio::time::sleep;

use crate::{Store, StoreError};

const ASK_EVERY: std::time::Duration = std::time::Duration::from_millis(20);

impl Store {
    /// One plain sentence for each setting that puts acknowledged orders at risk.
    pub async fn durability_risks(&self) -> Vec<String> {
        match self.settings_of_the_tills_node().await {
            Ok(config) => risks(&config),
            Err(error) => vec![format!(
                "Redis would not show its settings ({error}). Without `appendonly yes`, \
                 `appendfsync always` and `maxmemory-policy noeviction` it can lose orders."
            )],
        }
    }

    async fn settings_of_the_tills_node(&self) -> Result<HashMap<String, String>, StoreError> {
        let mut ask = redis::pipe();
        ask.cmd("CONFIG").arg(("GET", "appendonly", "appendfsync", "maxmemory-policy"));
        let reply = self.connection.send_beside(&self.keys.till.settings(), ask).await?.remove(0);
        Ok(redis::from_redis_value(reply.extract_error()?)?)
    }

    /// Has Redis write all its data, as of one moment, to `dump.rdb` in its folder.
    pub async fn write_snapshot(&self) -> Result<(), StoreError> {
        while let Err(error) = self.connection.send::<()>(&redis::cmd("BGSAVE")).await {
            // It can do one thing in the background at a time.
            if !["in progress", "Another child"].iter().any(|busy| error.to_string().contains(busy))
            {
                return Err(error);
            }
            sleep(ASK_EVERY).await;
        }
        loop {
            let info: InfoDict =
                self.connection.send(redis::cmd("INFO").arg("persistence")).await?;
            match (
                info.get("rdb_bgsave_in_progress"),
                info.get::<String>("rdb_last_bgsave_status").as_deref(),
            ) {
                (Some(1), _) => sleep(ASK_EVERY).await,
                (_, Some("ok")) => return Ok(()),
                _ => {
                    return Err(StoreError::Setup(
                        "Redis could not write its snapshot: see redis.log".into(),
                    ));
                }
            }
        }
    }
}

fn risks(config: &HashMap<String, String>) -> Vec<String> {
    let value = |name: &str| config.get(name).map_or("unknown", String::as_str);
    let mut risks = Vec::new();
    match (value("appendonly"), value("appendfsync")) {
        ("yes", "always") => {}
        ("yes", sync) => risks.push(format!(
            "Redis has `appendfsync {sync}`: a crash can lose the last seconds of acknowledged \
             orders. Set it to `always`."
        )),
        _ => risks.push(
            "Redis has `appendonly no`: a crash loses every order since its last snapshot. \
             Set `appendonly yes` and `appendfsync always`."
                .into(),
        ),
    }
    if value("maxmemory-policy") != "noeviction" {
        risks.push(format!(
            "Redis has `maxmemory-policy {}`: when full it deletes carts or orders. \
             Set it to `noeviction`.",
            value("maxmemory-policy")
        ));
    }
    risks
}
