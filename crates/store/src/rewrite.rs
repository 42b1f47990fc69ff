//! Having Redis write its append-only file afresh, from what it holds now. That leaves out whatever
//! has been erased, and the new base file is the data as of one moment, for a backup.

use std::time::Duration;

use redis::InfoDict;
use tokio::time::sleep;

use crate::script::{Script, script};
use crate::{Store, StoreError};

static SCRUB: Script = script!("scrub.lua");

const ASK_EVERY: Duration = Duration::from_millis(20);

impl Store {
    /// On every primary. Returns once all have finished.
    pub async fn rewrite_files(&self) -> Result<(), StoreError> {
        for primary in self.connection.primaries().await? {
            let start = || self.connection.send_to::<()>(&primary, redis::cmd("BGREWRITEAOF"));
            // One that is under way began too early.
            while let Err(error) = start().await {
                if !error.to_string().contains("in progress") {
                    return Err(error);
                }
                sleep(ASK_EVERY).await;
            }
            self.rewritten(&primary).await?;
        }
        Ok(())
    }

    /// The same as plain commands, which any Redis or Valkey can read. A snapshot's format is one build's.
    pub async fn rewrite_as_commands(&self) -> Result<(), StoreError> {
        self.connection
            .send::<()>(redis::cmd("CONFIG").arg(("SET", "aof-use-rdb-preamble", "no")))
            .await?;
        self.rewrite_files().await
    }

    async fn rewritten(&self, primary: &str) -> Result<(), StoreError> {
        loop {
            let ask = redis::cmd("INFO").arg("persistence").clone();
            let info: InfoDict = self.connection.send_to(primary, ask).await?;
            let says = |name, value: &str| info.get::<String>(name).as_deref() == Some(value);
            if says("aof_rewrite_in_progress", "1") || says("aof_rewrite_scheduled", "1") {
                sleep(ASK_EVERY).await;
            } else if says("aof_last_bgrewrite_status", "ok") {
                return Ok(());
            } else {
                return Err(StoreError::Setup(
                    "Redis could not rewrite its file: see its log".into(),
                ));
            }
        }
    }

    /// Whatever is erased from now on is noted afresh.
    pub async fn begin_scrub(&self) -> Result<(), StoreError> {
        self.till(&SCRUB, "begin").value().await
    }

    pub async fn end_scrub(&self) -> Result<(), StoreError> {
        self.till(&SCRUB, "end").value::<()>().await?;
        self.reload_settings().await
    }
}
