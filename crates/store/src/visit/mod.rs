//! Who is looking: recently viewed products, the last visit, and how many people are here.

use model::Millis;
use model::id::{Handle, ShopperId};
use model::shopper::RECENT_VIEWS;

use crate::script::{Script, script};
use crate::{Store, StoreError};

static VIEW: Script = script!("view.lua");
static SEEN: Script = script!("seen.lua");

/// Whoever was seen this recently is here now.
const HERE_MS: Millis = 90_000;
/// An absence this long ends a visit.
const VISIT_GAP_MS: Millis = 30 * 60_000;
const MAX_VISITORS_KEPT: usize = 200_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Visitor {
    pub shopper: ShopperId,
    /// When their cookie was made. Redis hears of nobody until the cookie comes back.
    pub first_seen: Millis,
}

/// When Redis is full, a visit goes unrecorded and browsing goes on.
pub fn unless_full<T: Default>(recorded: Result<T, StoreError>) -> Result<T, StoreError> {
    recorded.or_else(|error| if error.is_full() { Ok(T::default()) } else { Err(error) })
}

impl Store {
    /// The boards count one shopper's views of one product once in this long.
    pub const VIEW_COUNTS_EVERY_MS: Millis = 10_000;

    /// Puts a product first in the shopper's recent views. Returns whether the boards count it,
    /// which they never do unless it is `countable`.
    pub async fn record_view(
        &self,
        shopper: &ShopperId,
        handle: &Handle,
        countable: bool,
    ) -> Result<bool, StoreError> {
        let keys = (self.keys.recent_views(shopper), self.keys.counted_view(shopper, handle));
        let args =
            (handle.as_str(), self.now(), RECENT_VIEWS, Self::VIEW_COUNTS_EVERY_MS, countable);
        unless_full(self.call(&VIEW, keys, args).value().await)
    }

    /// Newest first.
    pub async fn recent_views(&self, shopper: &ShopperId) -> Result<Vec<Handle>, StoreError> {
        let recent = self.keys.recent_views(shopper);
        let handles: Vec<String> =
            self.connection.send(redis::cmd("ZRANGE").arg((recent, 0, -1, "REV"))).await?;
        Ok(handles.into_iter().map(Handle::trusted).collect())
    }

    /// Marks visitors as seen now. Returns when the first of them last visited, if they have.
    pub async fn mark_seen(&self, visitors: &[Visitor]) -> Result<Option<Millis>, StoreError> {
        let visitors: Vec<_> =
            visitors.iter().map(|v| (v.shopper.as_str(), v.first_seen)).collect();
        let keys = (self.keys.last_seen(), self.keys.last_visits());
        let args = (self.now(), VISIT_GAP_MS, MAX_VISITORS_KEPT, visitors);
        unless_full(self.call(&SEEN, keys, args).value().await)
    }

    pub async fn here_now(&self) -> Result<i64, StoreError> {
        let since = self.now() - HERE_MS;
        self.connection.send(redis::cmd("ZCOUNT").arg((self.keys.last_seen(), since, "+inf"))).await
    }

    pub async fn last_seen(&self, shopper: &ShopperId) -> Result<Option<Millis>, StoreError> {
        self.connection
            .send(redis::cmd("ZSCORE").arg((self.keys.last_seen(), shopper.as_str())))
            .await
    }

    /// The latest visitors with when they were last seen, newest first.
    pub async fn latest_visitors(
        &self,
        count: usize,
    ) -> Result<Vec<(ShopperId, Millis)>, StoreError> {
        let range = (self.keys.last_seen(), 0, count - 1, "REV", "WITHSCORES");
        let seen: Vec<(String, Millis)> =
            self.connection.send(redis::cmd("ZRANGE").arg(range)).await?;
        Ok(seen.into_iter().map(|(shopper, at)| (ShopperId::trusted(shopper), at)).collect())
    }
}
