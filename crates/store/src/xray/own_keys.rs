//! A shopper's own keys, as they are in Redis now.

use futures::future::try_join_all;
use model::id::ShopperId;
use model::xray::OwnKey;
use redis::Value;

use super::redact::{Redactor, show};
use crate::{Store, StoreError, limit};

impl Store {
    /// Those that exist. Their account and sessions are left out, since they are all secret.
    pub async fn own_keys(&self, shopper: &ShopperId) -> Result<Vec<OwnKey>, StoreError> {
        let (keys, till, social) = (&self.keys, &self.keys.till, &self.keys.social);
        let own = [
            till.cart(shopper),
            till.cart_token(shopper),
            keys.recent_views(shopper),
            till.shopper_orders(shopper),
            till.shopper_sales(shopper),
            till.checkins(shopper),
            till.wallet_history(shopper),
            till.notices(shopper),
            till.prizes_drawn(shopper),
            social.likes(shopper),
            social.following(shopper),
            social.activities(shopper),
            keys.shopper_number(shopper),
        ];
        let limits = limit::ALL.iter().map(|limit| till.limit(limit.name, shopper));
        let found =
            try_join_all(own.into_iter().chain(limits).map(|key| self.own_key(shopper, key)))
                .await?;
        Ok(found.into_iter().flatten().collect())
    }

    async fn own_key(
        &self,
        shopper: &ShopperId,
        key: String,
    ) -> Result<Option<OwnKey>, StoreError> {
        let kind: String = self.connection.send(redis::cmd("TYPE").arg(&key)).await?;
        let (name, arguments): (_, &[&str]) = match &*kind {
            "hash" => ("HGETALL", &[]),
            "list" => ("LRANGE", &["0", "19"]),
            "set" => ("SRANDMEMBER", &["20"]),
            "zset" => ("ZRANGE", &["-20", "-1", "WITHSCORES"]),
            "string" => ("GET", &[]),
            _ => return Ok(None),
        };
        let contents = match self.connection.send(redis::cmd(name).arg((&key, arguments))).await? {
            Value::BulkString(bitmap) if key == self.keys.till.checkins(shopper) => {
                last_bits(&bitmap)
            }
            value => Redactor(shopper.clone()).clean(&show(&value)),
        };
        let seconds: i64 = self.connection.send(redis::cmd("TTL").arg(&key)).await?;
        Ok(Some(OwnKey { key, kind, contents, seconds_to_live: (seconds >= 0).then_some(seconds) }))
    }
}

fn last_bits(bitmap: &[u8]) -> String {
    bitmap[bitmap.len().saturating_sub(4)..]
        .iter()
        .fold("…".into(), |text, byte| format!("{text} {byte:08b}"))
}
