//! Likes, follows and timelines. Others see a shopper only as a nickname.

mod follow;
mod like;
mod timeline;

use model::id::ShopperId;
use model::nickname::Nickname;
use model::social::{People, Person};

use crate::script::{Script, script};
use crate::{Store, StoreError};

static MOVE_OUT: Script = script!("move_out.lua");

/// Of a longer list, this many are named.
pub const PEOPLE_SHOWN: usize = 100;

impl Store {
    pub async fn people(&self, ids: &[ShopperId]) -> Result<Vec<Person>, StoreError> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let fields: Vec<_> = ids.iter().map(ShopperId::as_str).collect();
        let chosen: Vec<Option<String>> = self
            .connection
            .send(redis::cmd("HMGET").arg((self.keys.till.nicknames(), fields)))
            .await?;
        let person = |(id, chosen): (&ShopperId, _)| Person {
            id: id.is_account().then(|| id.clone()),
            nickname: Nickname::of(id, chosen),
        };
        Ok(ids.iter().zip(chosen).map(person).collect())
    }

    /// A set of any size.
    async fn members(&self, set: String, shown: usize) -> Result<People, StoreError> {
        let (mut count, mut scan) = (redis::cmd("SCARD"), redis::cmd("SSCAN"));
        let (count, (_cursor, ids)): (usize, (u64, _)) = tokio::try_join!(
            self.connection.send(count.arg(&set)),
            self.connection.send(scan.arg((&set, 0, "COUNT", shown.max(PEOPLE_SHOWN)))),
        )?;
        Ok(People { count, ..self.named(ids, shown).await? })
    }

    /// Accounts come first, since they can be followed.
    async fn named(&self, ids: Vec<String>, shown: usize) -> Result<People, StoreError> {
        let mut ids: Vec<_> = ids.into_iter().map(ShopperId::trusted).collect();
        ids.sort_by_cached_key(|id| (!id.is_account(), id.clone()));
        Ok(People { count: ids.len(), people: self.people(&ids[..ids.len().min(shown)]).await? })
    }

    pub(crate) async fn merge_likes(
        &self,
        guest: &ShopperId,
        account: &ShopperId,
    ) -> Result<(), StoreError> {
        while self.social(&MOVE_OUT, (guest.as_str(), account.as_str())).value().await? {}
        Ok(())
    }

    pub(crate) async fn forget_ties(&self, shopper: &ShopperId) -> Result<(), StoreError> {
        while self.social(&MOVE_OUT, (shopper.as_str(), "")).value().await? {}
        Ok(())
    }
}
