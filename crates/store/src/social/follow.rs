//! Follows: two sets for each account. Mutual follows and follows in common are intersections.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use model::id::ShopperId;
use model::refusal::{Code, FieldError, Refusal};
use model::social::{Acquaintance, MAX_FOLLOWED, People, Profile};

use super::PEOPLE_SHOWN;
use crate::script::{Script, script};
use crate::{Outcome, Store, StoreError, granted, limit};

static FOLLOW: Script = script!("follow.lua");
static ACQUAINTANCES: Script = script!("acquaintances.lua");

const ACQUAINTANCES_SHOWN: usize = 8;

impl Store {
    pub async fn follow(&self, shopper: &ShopperId, whom: &ShopperId, on: bool) -> Outcome<()> {
        if !shopper.is_account() {
            return Ok(Err(Refusal::about("account", Code::SignInRequired)));
        } else if shopper == whom {
            return Ok(Err(Refusal::invalid("person", FieldError::NotAChoice)));
        }
        granted!(self.admit(&[(limit::SOCIAL, shopper.as_str())]).await?);
        if on && !self.has_profile(whom).await? {
            return Ok(Err(Refusal::not_found("person")));
        }
        self.social(&FOLLOW, (shopper.as_str(), whom.as_str(), on, self.now(), MAX_FOLLOWED))
            .outcome()
            .await
    }

    /// An account as `reader` sees it.
    pub async fn profile(&self, reader: &ShopperId, id: &ShopperId) -> Outcome<Profile> {
        if !self.has_profile(id).await? {
            return Ok(Err(Refusal::not_found("person")));
        }
        let keys = &self.keys.social;
        let (mut person, is_followed, follows_you, followers, following, mutual, in_common) = tokio::try_join!(
            self.people(std::slice::from_ref(id)),
            self.follows(reader, id),
            self.follows(id, reader),
            self.members(keys.followers(id), PEOPLE_SHOWN),
            // Their own list is whole, since it is where they unfollow.
            self.members(
                keys.following(id),
                if reader == id { MAX_FOLLOWED } else { PEOPLE_SHOWN }
            ),
            self.in_both(keys.following(id), keys.followers(id)),
            self.in_both(keys.following(id), keys.following(reader)),
        )?;
        let (nickname, is_own, id) = (person.remove(0).nickname, reader == id, id.clone());
        Ok(Ok(Profile {
            id,
            nickname,
            is_own,
            is_followed,
            follows_you,
            followers,
            following,
            mutual,
            in_common,
        }))
    }

    /// People whom the shopper may know, the likeliest first.
    pub async fn acquaintances(
        &self,
        shopper: &ShopperId,
    ) -> Result<Vec<Acquaintance>, StoreError> {
        let counts: BTreeMap<ShopperId, usize> =
            self.social(&ACQUAINTANCES, shopper.as_str()).value().await?;
        let mut ids: Vec<_> = counts.keys().cloned().collect();
        ids.sort_by_key(|id| Reverse(counts[id]));
        ids.truncate(ACQUAINTANCES_SHOWN);
        let people = self.people(&ids).await?.into_iter().zip(&ids);
        Ok(people.map(|(person, id)| Acquaintance { person, followed_by: counts[id] }).collect())
    }

    async fn has_profile(&self, id: &ShopperId) -> Result<bool, StoreError> {
        self.connection.send(redis::cmd("EXISTS").arg(self.keys.account(id))).await
    }

    pub async fn follows(&self, who: &ShopperId, whom: &ShopperId) -> Result<bool, StoreError> {
        self.connection
            .send(redis::cmd("SISMEMBER").arg((self.keys.social.following(who), whom.as_str())))
            .await
    }

    /// `SINTER` walks the smaller set, and nobody follows more than a few hundred.
    async fn in_both(&self, one: String, other: String) -> Result<People, StoreError> {
        self.named(
            self.connection.send(redis::cmd("SINTER").arg((one, other))).await?,
            PEOPLE_SHOWN,
        )
        .await
    }
}
