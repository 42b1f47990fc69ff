//! Views and visitors. They are gathered in memory and written a batch at a time, because with
//! `appendfsync always` every write holds up the till.

use std::collections::{HashMap, HashSet};

use jiff::civil::Date;
use model::Millis;
use model::catalog::Card;
use model::id::{Handle, ShopperId};
use model::shopper::RECENT_VIEWS;
use parking_lot::Mutex;
use store::{Store, StoreError, Visitor, random_token};

use crate::Shop;
use crate::identity::Identity;

/// While Redis is away, further visitors go unrecorded.
const MAX_VISITORS_WAITING: usize = 50_000;
const VISITORS_PER_CALL: usize = 500;

#[derive(Default)]
pub(crate) struct ViewBuffer {
    views: Mutex<HashMap<Handle, i64>>,
    visitors: Mutex<HashSet<Visitor>>,
    /// Who has been marked as active, and on what date.
    active: Mutex<(Date, HashSet<ShopperId>)>,
    /// A batch that Redis has not acknowledged. It is sent again under the same name.
    unsent: tokio::sync::Mutex<Option<(String, HashMap<Handle, i64>)>>,
}

impl ViewBuffer {
    pub async fn clear(&self) {
        *self.unsent.lock().await = None;
        self.views.lock().clear();
        self.visitors.lock().clear();
        self.active.lock().1.clear();
    }
}

impl Shop {
    /// Records a view of a product that exists.
    pub async fn view(&self, who: &Identity, handle: &Handle) -> Result<(), StoreError> {
        let counts = if who.is_new {
            who.first_view.set(handle.clone()).is_ok()
        } else if self.admit_change(who.address).is_err() {
            false
        } else {
            let just_landed_here = who.first_view.get() == Some(handle)
                && self.store.now() - who.issued_at < Store::VIEW_COUNTS_EVERY_MS;
            self.store.record_view(&who.shopper, handle, !just_landed_here).await?
        };
        if counts {
            *self.view_buffer.views.lock().entry(handle.clone()).or_default() += 1;
        }
        Ok(())
    }

    /// The shopper's last few products, newest first.
    pub async fn recent(&self, who: &Identity) -> Result<Vec<Card>, StoreError> {
        self.store.cards(&self.recent_handles(who).await?).await
    }

    /// Records a view, and gives the other products that the shopper had viewed before it.
    pub async fn view_after(
        &self,
        who: &Identity,
        handle: &Handle,
    ) -> Result<Vec<Card>, StoreError> {
        // The read is sent first, and shares the write's round trip.
        let (mut others, ()) =
            tokio::try_join!(biased; self.recent_handles(who), self.view(who, handle))?;
        others.retain(|other| other != handle);
        self.store.cards(&others).await
    }

    async fn recent_handles(&self, who: &Identity) -> Result<Vec<Handle>, StoreError> {
        let mut handles =
            if who.is_new { Vec::new() } else { self.store.recent_views(&who.shopper).await? };
        if let Some(first) = who.first_view.get()
            && !handles.contains(first)
        {
            handles.push(first.clone());
        }
        handles.truncate(RECENT_VIEWS);
        Ok(handles)
    }

    /// When the shopper's previous visit ended, if this is not their first.
    pub async fn last_visit(&self, who: &Identity) -> Result<Option<Millis>, StoreError> {
        match who.visitor() {
            Some(visitor) => self.store.mark_seen(&[visitor]).await,
            None => Ok(None),
        }
    }

    /// Counts the shopper as here.
    pub fn see(&self, who: &Identity) {
        let Some(visitor) = who.visitor() else { return };
        let mut waiting = self.view_buffer.visitors.lock();
        if waiting.len() < MAX_VISITORS_WAITING {
            waiting.insert(visitor);
        }
    }

    pub(crate) async fn flush_views(&self) -> Result<(), StoreError> {
        let mut unsent = self.view_buffer.unsent.lock().await;
        let (batch, views) = unsent.get_or_insert_with(|| {
            (random_token(), std::mem::take(&mut self.view_buffer.views.lock()))
        });
        if !views.is_empty() {
            self.store.count_views(batch, views).await?;
        }
        *unsent = None;

        let visitors: Vec<_> = self.view_buffer.visitors.lock().drain().collect();
        for some in visitors.chunks(VISITORS_PER_CALL) {
            self.store.mark_seen(some).await?;
            self.mark_active(some).await?;
        }
        Ok(())
    }

    /// Once a day for each. Forgetting who has been marked only costs marking them again.
    async fn mark_active(&self, visitors: &[Visitor]) -> Result<(), StoreError> {
        let today = self.store.zoned_now().date();
        let unmarked: Vec<_> = {
            let mut active = self.view_buffer.active.lock();
            if active.0 != today || active.1.len() > MAX_VISITORS_WAITING {
                *active = (today, HashSet::new());
            }
            let shoppers = visitors.iter().map(|visitor| &visitor.shopper);
            shoppers.filter(|shopper| !active.1.contains(shopper)).cloned().collect()
        };
        if !unmarked.is_empty() {
            self.store.mark_active(&unmarked, today).await?;
            self.view_buffer.active.lock().1.extend(unmarked);
        }
        Ok(())
    }
}
