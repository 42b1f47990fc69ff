//! The demo shop, and workshop mode: one server, a demo catalog, a presenter and a room.
//!
//! Both are built on a running shop, which knows nothing of them.

pub mod demo;
mod stage;
mod xray;

use std::net::SocketAddr;
use std::path::PathBuf;

use lab::Lab;
use model::id::PoolId;
use model::refusal::{FieldError, Refusal};
use model::workshop::Room;
use parking_lot::Mutex;
use shop::Shop;
use store::{Store, StoreError};
use tokio::task::AbortHandle;

pub use self::xray::Recording;
use self::xray::Tapes;

use crate::demo::rewards::fill_pool;

const NAMES_SHOWN: usize = 24;
const HERE_MS: i64 = 90_000;

pub struct Venue {
    /// Origins that a phone might reach, the likeliest first.
    pub addresses: Vec<String>,
    /// Where the simulated crowd finds the server.
    pub own_address: SocketAddr,
    /// The embedded Redis's folder. `None` with an outside one, which is not ours to kill.
    pub data: Option<PathBuf>,
    pub prefix: String,
}

pub struct Workshop {
    pub lab: Lab,
    shop: Shop,
    venue: Venue,
    join_at: Mutex<String>,
    crowd: Mutex<Option<AbortHandle>>,
    tapes: Tapes,
    /// Two clicks on the stage take turns.
    acting: tokio::sync::Mutex<()>,
}

/// Gives false, having changed nothing, in a real shop.
async fn furnish(store: &Store) -> Result<bool, StoreError> {
    let is_demo = demo::fill(store, false).await?;
    if is_demo && store.open_pools().await?.is_empty() {
        // It fails only if the presenter has archived the prize, and the class can do without.
        let id = PoolId::trusted(store.id_for("pool", None));
        _ = fill_pool(store, id, store.now() + 7 * 24 * 3_600_000).await;
    }
    Ok(is_demo)
}

impl Workshop {
    /// Gives `None`, having changed nothing, if this is a real shop.
    pub async fn open(shop: &Shop, venue: Venue) -> Result<Option<Self>, StoreError> {
        Ok(furnish(&shop.store).await?.then(|| Self {
            lab: Lab::new(shop.store.address(), &venue.prefix),
            shop: shop.clone(),
            join_at: Mutex::new(venue.addresses.first().cloned().unwrap_or_default()),
            venue,
            crowd: Mutex::default(),
            tapes: Tapes::new(),
            acting: ().into(),
        }))
    }

    pub fn venue(&self) -> &Venue {
        &self.venue
    }

    pub fn join_at(&self) -> String {
        self.join_at.lock().clone()
    }

    pub fn choose_address(&self, address: &str) -> Result<(), Refusal> {
        let known = self.venue.addresses.iter().find(|known| *known == address);
        *self.join_at.lock() =
            known.ok_or(Refusal::invalid("address", FieldError::NotAChoice))?.clone();
        Ok(())
    }

    fn has_crowd(&self) -> bool {
        self.crowd.lock().as_ref().is_some_and(|crowd| !crowd.is_finished())
    }

    pub async fn room(&self) -> Result<Room, StoreError> {
        let (seen, orders) =
            tokio::try_join!(self.shop.store.latest_visitors(2000), self.shop.store.order_count())?;
        let here = seen
            .into_iter()
            .filter(|(_, at)| *at > self.shop.store.now() - HERE_MS)
            .map(|(id, _)| id);
        let (simulated, mut real): (Vec<_>, Vec<_>) = here.partition(|id| id.is_simulated());
        let joined = real.len();
        // Not by when they were seen, which would shuffle them at every reading.
        real.sort();
        let names = self.shop.store.people(&real[..joined.min(NAMES_SHOWN)]).await?;
        Ok(Room {
            now: self.shop.store.now(),
            join_at: self.join_at(),
            addresses: self.venue.addresses.clone(),
            joined,
            simulated: simulated.len(),
            names: names.into_iter().map(|person| person.nickname).collect(),
            orders: orders as i64,
            has_crowd: self.has_crowd(),
            can_kill: self.venue.data.is_some(),
        })
    }
}
