//! What is known of pictures that are copied in from other sites.

use std::collections::BTreeMap;

use model::import::Copying;

use crate::script::json;
use crate::{Store, StoreError};

/// Longer than one picture can take. So if its server dies, the copying is soon seen to have stopped.
const RUNNING_KEPT_SECONDS: u64 = 90;
const FINISHED_KEPT_SECONDS: u64 = 7 * 24 * 3600;

impl Store {
    pub async fn copying(&self) -> Result<Copying, StoreError> {
        let stored: Option<String> =
            self.connection.send(redis::cmd("GET").arg(self.keys.copying())).await?;
        Ok(stored.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default())
    }

    pub async fn note_copying(&self, progress: &Copying) -> Result<(), StoreError> {
        let kept = if progress.is_running { RUNNING_KEPT_SECONDS } else { FINISHED_KEPT_SECONDS };
        self.write(redis::cmd("SET").arg((self.keys.copying(), json(progress), "EX", kept))).await
    }

    /// Each old address, with the path of its copy.
    pub async fn copied_pictures(&self) -> Result<BTreeMap<String, String>, StoreError> {
        self.connection.scan("HSCAN", &self.keys.copied_pictures()).await
    }

    pub async fn note_copy(&self, address: &str, path: &str) -> Result<(), StoreError> {
        self.write(redis::cmd("HSET").arg((self.keys.copied_pictures(), address, path))).await
    }
}
