//! Having Redis write its append-only file afresh, from what it holds now. That leaves out whatever
//! has been erased, and the new base file is the data as of one moment, for a backup.

use std::time::Duration;

use redis::InfoDict;
use tokio::time::sleep;

use crate::connection::Connection;
use crate::replicas::online_replicas;
use crate::script::{Script, script};
use crate::single::{Single, sibling};
use crate::{Store, StoreError};

static SCRUB: Script = script!("scrub.lua");

const ASK_EVERY: Duration = Duration::from_millis(20);

impl Store {
    /// On every primary. Returns once all have finished.
    pub async fn rewrite_files(&self) -> Result<(), StoreError> {
        for primary in self.connection.primaries().await? {
            rewrite(&self.connection, &primary).await?;
        }
        Ok(())
    }

    /// A replica has a file of its own, and is not sent its primary's `BGREWRITEAOF`.
    pub async fn rewrite_replicas_files(&self) -> Result<(), StoreError> {
        let ask = redis::cmd("INFO").arg("replication").clone();
        for info in self.connection.send_to_all::<InfoDict>(&ask).await?.values() {
            for replica in online_replicas(info) {
                let replica = Single::only(sibling(self.address.first_node(), replica)).await?;
                rewrite(&Connection::Single(replica), "").await?;
            }
        }
        Ok(())
    }

    /// The primaries' files as plain commands, which any Redis or Valkey can read. A snapshot's format is one build's.
    pub async fn rewrite_as_commands(&self) -> Result<(), StoreError> {
        self.connection
            .send::<()>(redis::cmd("CONFIG").arg(("SET", "aof-use-rdb-preamble", "no")))
            .await?;
        self.rewrite_files().await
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

async fn rewrite(connection: &Connection, node: &str) -> Result<(), StoreError> {
    // One that is under way began too early.
    while let Err(error) = connection.send_to::<()>(node, redis::cmd("BGREWRITEAOF")).await {
        if !error.to_string().contains("in progress") {
            return Err(error);
        }
        sleep(ASK_EVERY).await;
    }
    loop {
        let ask = redis::cmd("INFO").arg("persistence").clone();
        let info: InfoDict = connection.send_to(node, ask).await?;
        let says = |name, value: &str| info.get::<String>(name).as_deref() == Some(value);
        if says("aof_rewrite_in_progress", "1") || says("aof_rewrite_scheduled", "1") {
            sleep(ASK_EVERY).await;
        } else if says("aof_last_bgrewrite_status", "ok") {
            return Ok(());
        } else {
            return Err(StoreError::Setup("Redis could not rewrite its file: see its log".into()));
        }
    }
}
