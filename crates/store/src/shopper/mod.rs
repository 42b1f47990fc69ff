//! What the shop keeps about one shopper, beyond their cart and orders.

use std::ops::Range;

use model::id::ShopperId;
use model::nickname::Nickname;
use model::shopper::{Me, Participation};
use serde::Deserialize;

use crate::email::StoredEmail;
use crate::script::{Script, script};
use crate::{Outcome, Store, StoreError, limit};

static ME: Script = script!("me.lua");
static RENAME: Script = script!("rename.lua");

const NUMBERS_IN_A_BLOCK: i64 = 100;
/// Longer than a cookie lasts.
const NUMBER_KEPT_SECONDS: i64 = 400 * 24 * 3600;

/// The shopper numbers that this process may hand out without asking Redis.
#[derive(Default)]
pub(crate) struct NumberBlock(tokio::sync::Mutex<Range<i64>>);

impl Store {
    pub async fn me(&self, shopper: &ShopperId) -> Result<Me, StoreError> {
        #[derive(Deserialize)]
        struct Found {
            nickname: Option<String>,
            email: Option<StoredEmail>,
            cart_units: i64,
            #[serde(default)]
            standings: Vec<Participation>,
        }

        let Found { nickname, email, cart_units, standings } =
            self.till(&ME, shopper.as_str()).value().await?;
        let (nickname, has_account) = (Nickname::of(shopper, nickname), shopper.is_account());
        let has_email = email.is_some_and(|email| self.trusts(&email));
        Ok(Me { nickname, has_account, has_email, cart_units, standings })
    }

    /// An empty nickname goes back to the generated one.
    pub async fn rename(&self, shopper: &ShopperId, nickname: &str) -> Outcome<()> {
        let limits = self.limit_on(shopper, limit::RENAMES);
        self.till(&RENAME, (shopper.as_str(), nickname, limits)).outcome().await
    }

    /// A small number for the shopper, given on first asking. Ids are random and far apart; these
    /// are dense, so they can be positions in a bitmap.
    pub async fn shopper_number(&self, shopper: &ShopperId) -> Result<i64, StoreError> {
        let (key, expiry) = (self.keys.shopper_number(shopper), ("EX", NUMBER_KEPT_SECONDS));
        if let Some(number) = self.write(redis::cmd("GETEX").arg((&key, expiry))).await? {
            return Ok(number);
        }
        let fresh = self.next_shopper_number().await?;
        let earlier: Option<i64> =
            self.write(redis::cmd("SET").arg((&key, fresh, "NX", "GET", expiry))).await?;
        Ok(earlier.unwrap_or(fresh))
    }

    /// An account with no number yet takes its guest's.
    pub(crate) async fn pass_on_number(
        &self,
        guest: &ShopperId,
        account: &ShopperId,
    ) -> Result<(), StoreError> {
        let from = self.keys.shopper_number(guest);
        let Some(number) = self.connection.send::<Option<i64>>(redis::cmd("GET").arg(from)).await?
        else {
            return Ok(());
        };
        let set =
            (self.keys.shopper_number(account), number, "NX", "GET", "EX", NUMBER_KEPT_SECONDS);
        match self.write::<Option<i64>>(redis::cmd("SET").arg(set)).await? {
            Some(own) if own != number => self.unmark_today(number).await,
            _ => Ok(()),
        }
    }

    /// Takes numbers a block at a time, so that a crowd does not queue on one counter.
    async fn next_shopper_number(&self) -> Result<i64, StoreError> {
        let mut block = self.numbers.0.lock().await;
        loop {
            if let Some(number) = block.next() {
                return Ok(number);
            }
            let take = (self.keys.shopper_count(), NUMBERS_IN_A_BLOCK);
            let last: i64 = self.write(redis::cmd("INCRBY").arg(take)).await?;
            *block = last - NUMBERS_IN_A_BLOCK + 1..last + 1;
        }
    }
}
