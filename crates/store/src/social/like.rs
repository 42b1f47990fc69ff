//! Likes: a set of shoppers for each product.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use model::id::{Handle, ShopperId};
use model::refusal::Refusal;
use model::social::{MAX_LIKES, People};

use crate::script::{Script, script};
use crate::{Outcome, Store, StoreError, granted, limit};

static LIKE: Script = script!("like.lua");
static LIKED_BY_FOLLOWED: Script = script!("liked_by_followed.lua");

impl Store {
    pub async fn like(&self, shopper: &ShopperId, handle: &Handle, on: bool) -> Outcome<()> {
        granted!(self.admit(&[(limit::SOCIAL, shopper.as_str())]).await?);
        // What is no longer published can still be unliked.
        let handles = std::slice::from_ref(handle);
        let found = if on { self.cards(handles).await? } else { self.any_cards(handles).await? };
        if found.is_empty() {
            return Ok(Err(Refusal::not_found("handle")));
        }
        self.social(&LIKE, (shopper.as_str(), handle.as_str(), on, self.now(), MAX_LIKES))
            .outcome()
            .await
    }

    pub async fn likers(&self, handle: &Handle, shown: usize) -> Result<People, StoreError> {
        self.members(self.keys.social.likers(handle), shown).await
    }

    pub async fn is_liked(&self, shopper: &ShopperId, handle: &Handle) -> Result<bool, StoreError> {
        self.connection
            .send(redis::cmd("SISMEMBER").arg((self.keys.social.likers(handle), shopper.as_str())))
            .await
    }

    /// The latest first.
    pub async fn likes(
        &self,
        shopper: &ShopperId,
        skip: usize,
        count: usize,
    ) -> Result<Vec<Handle>, StoreError> {
        let range = (self.keys.social.likes(shopper), skip, skip + count - 1, "REV");
        let handles: Vec<String> = self.connection.send(redis::cmd("ZRANGE").arg(range)).await?;
        Ok(handles.into_iter().map(Handle::trusted).collect())
    }

    /// What the most of the shopper's follows like comes first.
    pub async fn liked_by_followed(&self, shopper: &ShopperId) -> Result<Vec<Handle>, StoreError> {
        let counts: BTreeMap<Handle, usize> =
            self.social(&LIKED_BY_FOLLOWED, shopper.as_str()).value().await?;
        let mut handles: Vec<_> = counts.keys().cloned().collect();
        handles.sort_by_key(|handle| Reverse(counts[handle]));
        Ok(handles)
    }
}
