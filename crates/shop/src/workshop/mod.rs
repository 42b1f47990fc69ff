//! Workshop mode: one server, a demo catalog, a presenter and a room. Without it none of this exists.

mod stage;
mod xray;

use std::net::SocketAddr;
use std::path::PathBuf;

use lab::Lab;
use model::id::PoolId;
use model::refusal::{Code, FieldError, Refusal};
use model::workshop::Room;
use parking_lot::Mutex;
use store::StoreError;
use tokio::task::AbortHandle;

pub use self::xray::Recording;
use self::xray::Tapes;
use crate::Shop;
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
    venue: Venue,
    join_at: Mutex<String>,
    crowd: Mutex<Option<AbortHandle>>,
    tapes: Tapes,
    /// Two clicks on the stage take turns.
    acting: tokio::sync::Mutex<()>,
}

impl Workshop {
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
}

impl Shop {
    /// Returns false, having changed nothing, if this is a real shop.
    pub async fn open_workshop(&self, venue: Venue) -> Result<bool, StoreError> {
        if !self.furnish().await? {
            return Ok(false);
        }
        _ = self.workshop.set(Workshop {
            lab: Lab::new(self.store.address(), &venue.prefix),
            join_at: Mutex::new(venue.addresses.first().cloned().unwrap_or_default()),
            venue,
            crowd: Mutex::default(),
            tapes: Tapes::new(),
            acting: ().into(),
        });
        Ok(true)
    }

    /// The first line of everything that is only for workshops.
    pub fn workshop(&self) -> Result<&Workshop, Refusal> {
        self.workshop.get().ok_or(Code::NotFound.into())
    }

    async fn furnish(&self) -> Result<bool, StoreError> {
        let is_demo = self.fill_demo(false).await?;
        if is_demo && self.store.open_pools().await?.is_empty() {
            // It fails only if the presenter has archived the prize, and the class can do without.
            let id = PoolId::trusted(self.store.id_for("pool", None));
            _ = fill_pool(&self.store, id, self.store.now() + 7 * 24 * 3_600_000).await;
        }
        Ok(is_demo)
    }

    pub async fn room(&self, workshop: &Workshop) -> Result<Room, StoreError> {
        let (seen, orders) =
            tokio::try_join!(self.store.latest_visitors(2000), self.store.order_count())?;
        let here =
            seen.into_iter().filter(|(_, at)| *at > self.store.now() - HERE_MS).map(|(id, _)| id);
        let (simulated, mut real): (Vec<_>, Vec<_>) = here.partition(|id| id.is_simulated());
        let joined = real.len();
        // Not by when they were seen, which would shuffle them at every reading.
        real.sort();
        let names = self.store.people(&real[..joined.min(NAMES_SHOWN)]).await?;
        Ok(Room {
            now: self.store.now(),
            join_at: workshop.join_at(),
            addresses: workshop.venue.addresses.clone(),
            joined,
            simulated: simulated.len(),
            names: names.into_iter().map(|person| person.nickname).collect(),
            orders: orders as i64,
            has_crowd: workshop.has_crowd(),
            can_kill: workshop.venue.data.is_some(),
        })
    }
}
