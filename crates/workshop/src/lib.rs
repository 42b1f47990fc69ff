//! The demo shop, and workshop mode: one server, a demo catalog, a presenter and a room.
//!
//! Both are built on a running shop, which knows nothing of them.

pub mod demo;
mod room;
mod stage;
mod xray;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicI64;

use lab::Lab;
use model::Millis;
use model::id::PoolId;
use model::refusal::{Code, FieldError, Refusal};
use parking_lot::Mutex;
use shop::Shop;
use shop::identity::Identity;
use store::{Store, StoreError};
use tokio::sync::{OwnedRwLockReadGuard, RwLock};
use tokio::task::AbortHandle;

use self::xray::Students;
pub use self::xray::{Recording, Student};

use crate::demo::rewards::fill_pool;

const USUAL_UNITS: i64 = 20;

pub type Admission = OwnedRwLockReadGuard<Millis>;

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
    students: Students,
    /// The slug of the lesson that the room was last sent to, and its signs.
    lesson: Mutex<Option<(&'static str, &'static [&'static str])>>,
    units: AtomicI64,
    reset_at: Arc<RwLock<Millis>>,
    /// Two clicks on the stage take turns.
    acting: tokio::sync::Mutex<()>,
}

/// Gives false, having changed nothing, in a real shop.
async fn furnish(store: &Store) -> Result<bool, StoreError> {
    let is_demo = demo::fill(store, false).await?;
    if is_demo {
        demo::people::move_in(store).await?;
    }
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
            students: Students::new(),
            lesson: Mutex::default(),
            units: USUAL_UNITS.into(),
            reset_at: Arc::default(),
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

    pub fn has_crowd(&self) -> bool {
        self.crowd.lock().as_ref().is_some_and(|crowd| !crowd.is_finished())
    }

    /// A request keeps what this gives for as long as it runs, so that a reset comes before or after
    /// all of it. A crowd from before the last reset is sent away.
    pub async fn admit(&self, who: &Identity) -> Result<Admission, Refusal> {
        let reset_at = self.reset_at.clone().read_owned().await;
        match who.shopper.is_simulated() && who.issued_at <= *reset_at {
            true => Err(Refusal::about("crowd", Code::Closed)),
            false => Ok(reset_at),
        }
    }
}
