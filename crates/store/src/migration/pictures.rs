//! Up to format 5, each uploaded picture was a string at `PREFIX:{NAME}:picture`.

use crate::{Store, StoreError};

const ENDING: &str = "}:picture";

impl Store {
    /// Deletes each once `keep` has put it elsewhere, so it can be cut short and run again.
    pub async fn move_pictures_out<E: From<StoreError>, Kept: Future<Output = Result<(), E>>>(
        &self,
        keep: impl Fn(String, Vec<u8>) -> Kept,
    ) -> Result<(), E> {
        let start = self.keys.start();
        let keys = self.connection.keys_matching(&format!("{start}*{ENDING}")).await?;
        for key in &keys {
            let name = &key[start.len()..key.len() - ENDING.len()];
            if let Some(bytes) = self.connection.send(redis::cmd("GET").arg(key)).await? {
                keep(name.to_owned(), bytes).await?;
                self.write::<()>(redis::cmd("UNLINK").arg(key)).await?;
            }
        }
        if !keys.is_empty() {
            // A hosted Redis may refuse, and then rewrites its file in its own time.
            _ = self.connection.send::<redis::Value>(&redis::cmd("BGREWRITEAOF")).await;
        }
        Ok(self.mark("pictures_to_move", false).await?)
    }
}
