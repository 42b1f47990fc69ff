//! How much the server takes on at once. Past that it says so at once, which keeps its memory and its
//! queues short. One network has only a share of each, whoever has a hold to confirm has a queue of
//! their own, and the merchant is never turned away.

use std::net::IpAddr;
use std::sync::Arc;

use ipnet::IpNet;
use model::id::ShopperId;
use model::refusal::{Code, Refusal};
use shop::share::{Share, Shares};
use store::network::network_of;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Fewer than the connections allowed, so that viewers cannot crowd out buyers.
const MAX_STREAMS: usize = 50_000;
/// A browser keeps three, and those that a phone has left behind last until their next heartbeat.
const STREAMS_OF_A_SHOPPER: usize = 32;
/// A page takes far more memory while it renders than while it waits to.
const MAX_RENDERS: usize = 128;

pub struct Load {
    calls: Places,
    pages: Places,
    holders: Places,
    /// Requests whose bodies are slow to arrive. They have none of the places above until then.
    pub slow_bodies: Places,
    pub streams: Places,
    pub polls: Places,
    /// Those that a trusted proxy makes are no network's.
    pub connections: Places,
    pub own_streams: Shares<ShopperId>,
    renders: Arc<Semaphore>,
    first_renders: Arc<Semaphore>,
}

pub struct Places {
    all: Arc<Semaphore>,
    shares: Shares<IpNet>,
}

pub type Place = (OwnedSemaphorePermit, Option<Share<IpNet>>);

impl Places {
    pub fn take(&self, from: Option<IpAddr>) -> Result<Place, Refusal> {
        let share =
            from.map(|from| self.shares.take(network_of(from)).ok_or_else(too_busy)).transpose()?;
        Ok((self.all.clone().try_acquire_owned().map_err(|_| too_busy())?, share))
    }
}

pub fn too_busy() -> Refusal {
    Refusal::about("load", Code::Unavailable)
}

pub fn is_for_a_holder(path: &str) -> bool {
    path == "/api/page/order" || path.starts_with("/api/order/") || path.starts_with("/orders/")
}

impl Load {
    pub fn new(limit_scale: f64) -> Self {
        let places = |all, share| Places {
            all: Arc::new(Semaphore::new(all)),
            shares: Shares::new(share, limit_scale),
        };
        Self {
            // Each of these three is about a second's work.
            calls: places(4096, 1024),
            pages: places(2048, 512),
            holders: places(1024, 256),
            slow_bodies: places(8192, 256),
            streams: places(MAX_STREAMS, 2000),
            polls: places(2048, 512),
            connections: places(100_000, 5000),
            own_streams: Shares::new(STREAMS_OF_A_SHOPPER, 1.0),
            renders: Arc::new(Semaphore::new(MAX_RENDERS)),
            first_renders: Arc::new(Semaphore::new(MAX_RENDERS)),
        }
    }

    /// `None` for the merchant, who needs no place.
    pub fn admit(
        &self,
        path: &str,
        from: IpAddr,
        is_admin: bool,
    ) -> Result<Option<Place>, Refusal> {
        if is_admin {
            return Ok(None);
        }
        let queue = if path.starts_with("/api/") { &self.calls } else { &self.pages };
        let as_holder = is_for_a_holder(path).then(|| self.holders.take(Some(from)).ok()).flatten();
        as_holder.map_or_else(|| queue.take(Some(from)), Ok).map(Some)
    }

    pub fn open_streams(&self) -> usize {
        MAX_STREAMS - self.streams.all.available_permits()
    }

    pub async fn turn_to_render(&self, path: &str, is_admin: bool) -> impl Send + use<> {
        let queue =
            if is_admin || is_for_a_holder(path) { &self.first_renders } else { &self.renders };
        queue.clone().acquire_owned().await.ok()
    }
}
