//! Who is in the room, and how far they have got.

use std::sync::atomic::Ordering::Relaxed;

use model::account::Name;
use model::id::ShopperId;
use model::social::Person;
use model::workshop::{Attendance, Room};
use store::StoreError;

use crate::{Workshop, demo};

const NAMES_SHOWN: usize = 24;
const NEIGHBOURS_SHOWN: usize = 8;
const SIMULATED_SHOWN: usize = 3;
const HERE_MS: i64 = 90_000;

impl Workshop {
    /// Sorted by id, since when they were seen would shuffle them at every reading.
    pub(crate) async fn here(&self) -> Result<Vec<ShopperId>, StoreError> {
        let (mut here, since) = (Vec::new(), self.shop.store.now() - HERE_MS);
        for (id, at) in self.shop.store.latest_visitors(2000).await? {
            if at > since && (id.is_simulated() || !self.student(&id, |it| it.has_moved).await) {
                here.push(id);
            }
        }
        here.sort();
        Ok(here)
    }

    pub async fn room(&self) -> Result<Room, StoreError> {
        let (here, orders) = tokio::try_join!(self.here(), self.shop.store.order_count())?;
        let (simulated, real): (Vec<_>, Vec<_>) =
            here.into_iter().partition(|id| id.is_simulated());
        let names = self.shop.store.people(&real[..real.len().min(NAMES_SHOWN)]).await?;
        Ok(Room {
            now: self.shop.store.now(),
            join_at: self.join_at(),
            addresses: self.venue.addresses.clone(),
            joined: real.len(),
            simulated: simulated.len(),
            names: names.into_iter().map(|person| person.nickname).collect(),
            orders: orders as i64,
            has_crowd: self.has_crowd(),
            can_kill: self.venue.data.is_some(),
            units: self.units.load(Relaxed),
            lesson: self.attendance(&real).await,
        })
    }

    async fn attendance(&self, here: &[ShopperId]) -> Option<Attendance> {
        let ((slug, signs), mut done) = ((*self.lesson.lock())?, 0);
        for id in here {
            done += usize::from(
                self.student(id, |it| signs.iter().all(|sign| it.has_seen(sign))).await,
            );
        }
        Some(Attendance { slug: slug.into(), done })
    }

    /// Accounts in the room that have this name, or part of a nickname. A few simulated ones follow.
    pub async fn neighbours(
        &self,
        asker: &ShopperId,
        name: &str,
    ) -> Result<Vec<Person>, StoreError> {
        let (store, part) = (&self.shop.store, name.trim().to_lowercase());
        let named = match Name::parse(name) {
            Ok(name) => store.account_named(&name).await?.map(|account| account.id),
            Err(_) => None,
        };
        let mut here = self.here().await?;
        here.retain(|id| id.is_account() && !id.is_simulated() && id != asker);
        let fits = |Person { id, nickname }: &Person| {
            *id == named
                || nickname.name.to_lowercase().contains(&part)
                || nickname.name_zh.contains(&part)
        };
        let found = store.people(&here).await?.into_iter().filter(fits).take(NEIGHBOURS_SHOWN);
        let simulated = demo::people::residents(store).await?;
        Ok(found.chain(store.people(&simulated).await?.into_iter().take(SIMULATED_SHOWN)).collect())
    }
}
