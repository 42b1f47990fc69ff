//! Uploaded pictures. They are in Redis so that every server has them, and a backup does too.

use crate::{Store, StoreError};

impl Store {
    /// `name` is the picture's own hash, so what is under it never changes.
    pub async fn save_picture(&self, name: &str, bytes: &[u8]) -> Result<(), StoreError> {
        self.write(redis::cmd("SET").arg(self.keys.picture(name)).arg(bytes)).await
    }

    pub async fn picture(&self, name: &str) -> Result<Option<Vec<u8>>, StoreError> {
        self.connection.send(redis::cmd("GET").arg(self.keys.picture(name))).await
    }
}
