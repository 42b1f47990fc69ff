//! Sessions. They are in Redis, so any server can answer any shopper, and any can end them all.

use model::Millis;
use model::id::ShopperId;

use super::Record;
use crate::script::{Script, script};
use crate::{Outcome, Store, StoreError, random_token};

static OPEN: Script = script!("open_session.lua");

const LASTS_MS: Millis = 90 * 24 * 3_600_000;
/// One more ends the oldest.
const MAX_SESSIONS: usize = 20;

impl Store {
    /// Gives a new session's id, unless the password is no longer the one in `checked`.
    /// With `new_hash`, also changes the password and ends every other session.
    pub async fn open_session(&self, checked: &Record, new_hash: Option<&str>) -> Outcome<String> {
        let keys = (self.keys.account(&checked.id), self.keys.sessions(&checked.id));
        let (hashes, session) = ((&checked.password_hash, new_hash.unwrap_or("")), random_token());
        let args = (hashes, &session, self.now(), LASTS_MS, MAX_SESSIONS);
        Ok(self.call(&OPEN, keys, args).outcome().await?.map(|()| session))
    }

    pub async fn has_session(
        &self,
        account: &ShopperId,
        session: &str,
    ) -> Result<bool, StoreError> {
        let member = (self.keys.sessions(account), session);
        let ends_at: Option<Millis> =
            self.connection.send(redis::cmd("ZSCORE").arg(member)).await?;
        Ok(ends_at.is_some_and(|ends_at| self.now() < ends_at))
    }

    pub async fn end_session(&self, account: &ShopperId, session: &str) -> Result<(), StoreError> {
        self.write(redis::cmd("ZREM").arg((self.keys.sessions(account), session))).await
    }

    pub async fn end_all_sessions(&self, account: &ShopperId) -> Result<(), StoreError> {
        self.write(redis::cmd("DEL").arg(self.keys.sessions(account))).await
    }
}
