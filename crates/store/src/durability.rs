//! What this Redis could lose, given how it is set up.

use std::collections::HashMap;

use crate::Store;

impl Store {
    /// One plain sentence for each setting that puts acknowledged orders at risk.
    pub async fn durability_risks(&self) -> Vec<String> {
        let mut ask = redis::cmd("CONFIG");
        ask.arg(("GET", "appendonly", "appendfsync", "maxmemory-policy"));
        match self.link.send::<HashMap<String, String>>(&ask).await {
            Ok(config) => risks(&config),
            Err(fault) => vec![format!(
                "Redis would not show its settings ({fault}). Without `appendonly yes`, \
                 `appendfsync always` and `maxmemory-policy noeviction` it can lose orders."
            )],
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
