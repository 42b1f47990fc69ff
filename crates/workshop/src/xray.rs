//! Keeps each shopper's last few actions, with the commands that they ran.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use model::id::ShopperId;
use model::xray::{Action, Xray};
use moka::future::Cache;
use parking_lot::Mutex;
use shop::Shop;
use store::StoreError;
use store::xray::{Tape, source_of};

use crate::Workshop;

const ACTIONS_KEPT: usize = 6;
const SHOPPERS_KEPT: u64 = 1000;

pub(super) struct Tapes {
    by_shopper: Cache<ShopperId, Arc<Mutex<VecDeque<Action>>>>,
    count: AtomicU64,
}

impl Tapes {
    pub fn new() -> Self {
        Self { by_shopper: Cache::new(SHOPPERS_KEPT), count: 0.into() }
    }
}

/// One request's commands, until they are filed.
pub struct Recording {
    tape: Tape,
    request: String,
}

impl Workshop {
    /// Gives a shop that records what it sends to Redis, unless the shopper is simulated.
    pub fn recording(&self, shopper: &ShopperId, request: String) -> Option<(Shop, Recording)> {
        let recording = Recording { tape: Tape::default(), request };
        let tapped = || self.shop.through(self.shop.store.tapped(shopper, &recording.tape));
        Some(((!shopper.is_simulated()).then(tapped)?, recording))
    }

    /// `shopper` is whoever the caller is by now.
    pub async fn file_recording(
        &self,
        shopper: &ShopperId,
        Recording { tape, request }: &Recording,
    ) {
        let kept = self.tapes.by_shopper.get_with_by_ref(shopper, async { Arc::default() }).await;
        let (number, mut kept) = (self.tapes.count.fetch_add(1, Relaxed) + 1, kept.lock());
        kept.truncate(ACTIONS_KEPT - 1);
        kept.push_front(Action { number, request: request.clone(), commands: tape.take() });
    }

    /// `None` if the latest action is still the one numbered `seen`.
    pub async fn xray(
        &self,
        shopper: &ShopperId,
        seen: Option<u64>,
    ) -> Result<Option<Xray>, StoreError> {
        let kept = self.tapes.by_shopper.get(shopper).await;
        let actions: Vec<_> =
            kept.map(|kept| kept.lock().iter().cloned().collect()).unwrap_or_default();
        if seen == Some(actions.first().map_or(0, |action| action.number)) {
            return Ok(None);
        }
        let scripts = actions
            .iter()
            .flat_map(|action| &action.commands)
            .filter_map(|command| command.script.as_ref());
        let sources = scripts.filter_map(|file| Some((file.clone(), source_of(file)?))).collect();
        Ok(Some(Xray { sources, actions, keys: self.shop.store.own_keys(shopper).await? }))
    }
}
