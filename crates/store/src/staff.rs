//! Staff keys. Only a token's hash is stored, and every request looks its key up afresh.

use model::id::StaffKeyId;
use model::staff::{MAX_KEYS, Scope, StaffKey};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::script::{ADD_CAPPED, json};
use crate::{Outcome, Store, StoreError, random_token};

#[derive(Serialize, Deserialize)]
struct StoredKey {
    #[serde(flatten)]
    key: StaffKey,
    hash: String,
}

impl Store {
    /// The same store, with a staff key's name for the histories of the orders that it changes.
    #[must_use]
    pub fn acting_as(&self, key: &StaffKey) -> Self {
        Self { staff: key.name.as_str().into(), ..self.clone() }
    }

    /// Gives its token, `ID.SECRET`. A repeat with the same id replaces a token that was lost on its way.
    pub async fn create_staff_key(
        &self,
        id: &StaffKeyId,
        name: String,
        scope: Scope,
    ) -> Outcome<String> {
        let token = format!("{id}.{}", random_token());
        let key = StaffKey { id: id.clone(), name, scope, created_at: self.now() };
        let stored = json(&StoredKey { key, hash: hash(&token) });
        Ok(self
            .till(&ADD_CAPPED, ("keys", MAX_KEYS, id.as_str(), stored))
            .outcome()
            .await?
            .map(|()| token))
    }

    /// Oldest first.
    pub async fn staff_keys(&self) -> Result<Vec<StaffKey>, StoreError> {
        let mut keys: Vec<StaffKey> = self.connection.values(&self.keys.till.staff_keys()).await?;
        keys.sort_by_key(|key| key.created_at);
        Ok(keys)
    }

    pub async fn staff_key(&self, id: &StaffKeyId) -> Result<Option<StaffKey>, StoreError> {
        self.connection.value(&self.keys.till.staff_keys(), id.as_str()).await
    }

    pub async fn staff_key_with(&self, token: &str) -> Result<Option<StaffKey>, StoreError> {
        let Some((id, _)) = token.trim().split_once('.') else { return Ok(None) };
        let stored: Option<StoredKey> =
            self.connection.value(&self.keys.till.staff_keys(), id).await?;
        Ok(stored.filter(|stored| stored.hash == hash(token.trim())).map(|stored| stored.key))
    }

    pub async fn revoke_staff_key(&self, id: &StaffKeyId) -> Result<(), StoreError> {
        self.write(redis::cmd("HDEL").arg((self.keys.till.staff_keys(), id.as_str()))).await
    }
}

/// A token is random and long, so a slow hash would add nothing.
fn hash(token: &str) -> String {
    hex::encode(Sha256::digest(token))
}
