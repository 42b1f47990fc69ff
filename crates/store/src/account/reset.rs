//! Links that let a shopper choose a new password. They come by mail, or from the merchant.

use model::Millis;
use model::id::ShopperId;

use super::Record;
use crate::{Store, StoreError, random_token};

const LASTS_MS: Millis = 24 * 3_600_000;

impl Store {
    /// Gives `ACCOUNT.SECRET`. It replaces any earlier one, and a change of password ends it.
    pub async fn allow_reset(&self, record: &Record) -> Result<String, StoreError> {
        self.allow_reset_by(record, &random_token()).await
    }

    /// The same with a given secret, so that a mail that is sent twice has one link.
    pub async fn allow_reset_by(
        &self,
        record: &Record,
        secret: &str,
    ) -> Result<String, StoreError> {
        let fields =
            (self.keys.account(&record.id), "reset", secret, "reset_until", self.now() + LASTS_MS);
        self.write::<()>(redis::cmd("HSET").arg(fields)).await?;
        Ok(format!("{}.{secret}", record.id))
    }

    /// The account that a token may reset.
    pub async fn resettable(&self, token: &str) -> Result<Option<Record>, StoreError> {
        let Some((Ok(id), offered)) =
            token.split_once('.').map(|(id, secret)| (ShopperId::parse(id), secret))
        else {
            return Ok(None);
        };
        // The record is read first, so that of two uses of one token the later has a stale hash.
        let record = self.account(&id).await?;
        let fields = (self.keys.account(&id), "reset", "reset_until");
        let (secret, until): (Option<String>, Option<Millis>) =
            self.connection.send(redis::cmd("HMGET").arg(fields)).await?;
        Ok(record.filter(|_| secret.as_deref() == Some(offered) && until > Some(self.now())))
    }
}
