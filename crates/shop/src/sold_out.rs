//! Refuses claims from memory, so that those who lose a sale cost Redis nothing.
//!
//! The sold-out cache holds a snapshot of each sale that has been refusing, and drops it at any event that
//! could change the answer. It never says yes, and whenever it may be stale it says nothing.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use model::Millis;
use model::id::{SaleId, ShopperId};

use model::refusal::{Code, Refusal};
use model::sale::{Claim, Entry};
use parking_lot::RwLock;

use store::events::{Event, Kind};
use store::sale::Snapshot;

use crate::Shop;

/// How long after asking for events the sold-out cache may assume that it has heard them all.
const TRUST: Duration = Duration::from_millis(600);
/// This close to a deadline, only Redis's own clock may answer.
const MARGIN_MS: Millis = 250;
const SNAPSHOTS_APART: Duration = Duration::from_millis(250);
/// Many claimants take a while to read.
const LONGEST_FETCH: Duration = Duration::from_secs(10);
const IDLE: Duration = Duration::from_secs(600);

#[derive(Default)]
pub(crate) struct SoldOutCache(RwLock<Memory>);

#[derive(Default)]
struct Memory {
    trusted_until: Option<Instant>,
    sales: HashMap<SaleId, Slot>,
}

struct Slot {
    asked_at: Instant,
    snapshot: Fetch,
}

enum Fetch {
    OnItsWay,
    Known(Snapshot),
    /// Something happened after it was asked for.
    Outdated,
}

impl SoldOutCache {
    fn refusal(&self, shopper: &ShopperId, claim: &Claim, now: Millis) -> Option<Refusal> {
        let memory = self.0.read();
        let Fetch::Known(snapshot) = &memory.sales.get(&claim.sale)?.snapshot else {
            return None;
        };
        let well_formed = claim.quantity <= snapshot.limit
            && claim.variant.as_ref().is_none_or(|variant| snapshot.variants.contains(variant));
        if !well_formed || memory.trusted_until? < Instant::now() {
            None
        } else if snapshot.entry == Entry::Account && !shopper.is_account() {
            (now + MARGIN_MS < snapshot.closes_at)
                .then(|| Refusal::about("account", Code::SignInRequired))
        } else if now + MARGIN_MS < snapshot.opens_at {
            Some(Code::NotOpen.into())
        } else if now + MARGIN_MS < snapshot.sold_out_until?
            && !snapshot.claimants.contains(shopper)
        {
            Some(Code::SoldOut.into())
        } else {
            None
        }
    }

    /// Whether it is this caller's turn to fetch a snapshot. The answer is its ticket to `install`.
    fn ask(&self, sale: &SaleId) -> Option<Instant> {
        let mut memory = self.0.write();
        let is_recent = |slot: &Slot| match slot.snapshot {
            Fetch::OnItsWay => slot.asked_at.elapsed() < LONGEST_FETCH,
            _ => slot.asked_at.elapsed() < SNAPSHOTS_APART,
        };
        if memory.sales.get(sale).is_some_and(is_recent) {
            return None;
        }
        let asked_at = Instant::now();
        memory.sales.insert(sale.clone(), Slot { asked_at, snapshot: Fetch::OnItsWay });
        Some(asked_at)
    }

    fn install(&self, sale: &SaleId, asked_at: Instant, snapshot: Snapshot) {
        if let Some(slot) = self.0.write().sales.get_mut(sale)
            && slot.asked_at == asked_at
            && matches!(slot.snapshot, Fetch::OnItsWay)
        {
            slot.snapshot = Fetch::Known(snapshot);
        }
    }

    pub fn outdate(&self, sale: &SaleId) {
        if let Some(slot) = self.0.write().sales.get_mut(sale) {
            slot.snapshot = Fetch::Outdated;
        }
    }

    pub fn hear(&self, events: &[Event]) {
        for Event { kind, sale, .. } in events {
            self.hear_of(*kind, sale.as_ref());
        }
    }

    pub fn hear_of(&self, kind: Kind, sale: Option<&SaleId>) {
        // These free no unit and add no claimant.
        let is_harmless = matches!(kind, Kind::Order(state) if state.is_sold())
            || matches!(kind, Kind::OrderChanged | Kind::TicketEntered | Kind::TicketLeft);
        sale.filter(|_| !is_harmless).inspect(|sale| self.outdate(sale));
    }

    pub fn trust_from(&self, asked_at: Instant) {
        self.0.write().trusted_until = Some(asked_at + TRUST);
    }

    pub fn distrust(&self) {
        *self.0.write() = Memory::default();
    }

    pub fn forget_idle(&self) {
        self.0.write().sales.retain(|_, slot| slot.asked_at.elapsed() < IDLE);
    }
}

impl Shop {
    pub fn refuse_from_memory(&self, shopper: &ShopperId, claim: &Claim) -> Option<Refusal> {
        let refusal = self.sold_out.refusal(shopper, claim, self.store.now())?;
        self.store.note_cache("refusal");
        Some(self.refused_claims.admit(shopper).err().unwrap_or(refusal))
    }

    pub(crate) fn take_snapshot(&self, sale: &SaleId) {
        let Some(asked_at) = self.sold_out.ask(sale) else { return };
        let (shop, sale) = (self.clone(), sale.clone());
        tokio::spawn(async move {
            match shop.store.snapshot(&sale).await {
                Ok(Ok(snapshot)) => shop.sold_out.install(&sale, asked_at, snapshot),
                _ => shop.sold_out.outdate(&sale),
            }
        });
    }
}
