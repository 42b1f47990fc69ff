//! How much the server takes on at once. Past that it says so at once, which keeps its memory and its
//! queues short. Whoever has a hold to confirm has a queue of their own.

use std::sync::Arc;

use model::refusal::{Code, Refusal};
use tokio::sync::{Semaphore, SemaphorePermit};

/// Each is about a second's work.
const MAX_CALLS: usize = 4096;
const MAX_PAGES: usize = 2048;
const MAX_HOLDERS: usize = 1024;
/// A page takes far more memory while it renders than while it waits to.
const MAX_RENDERS: usize = 128;
/// Fewer than the connections allowed, so that viewers cannot crowd out buyers.
pub const MAX_STREAMS: usize = 50_000;
const MAX_POLLS: usize = 2048;
pub const MAX_CONNECTIONS: usize = 100_000;

pub struct Load {
    calls: Semaphore,
    pages: Semaphore,
    holders: Semaphore,
    renders: Arc<Semaphore>,
    holders_renders: Arc<Semaphore>,
    pub streams: Arc<Semaphore>,
    pub polls: Semaphore,
}

pub fn too_busy() -> Refusal {
    Refusal::about("load", Code::Unavailable)
}

fn is_for_a_holder(path: &str) -> bool {
    path == "/api/page/order" || path.starts_with("/api/order/") || path.starts_with("/orders/")
}

impl Load {
    pub fn new() -> Self {
        Self {
            calls: Semaphore::new(MAX_CALLS),
            pages: Semaphore::new(MAX_PAGES),
            holders: Semaphore::new(MAX_HOLDERS),
            renders: Arc::new(Semaphore::new(MAX_RENDERS)),
            holders_renders: Arc::new(Semaphore::new(MAX_RENDERS)),
            streams: Arc::new(Semaphore::new(MAX_STREAMS)),
            polls: Semaphore::new(MAX_POLLS),
        }
    }

    pub fn admit(&self, path: &str) -> Result<SemaphorePermit<'_>, Refusal> {
        let queue = if path.starts_with("/api/") { &self.calls } else { &self.pages };
        let as_holder = || is_for_a_holder(path).then(|| self.holders.try_acquire().ok())?;
        as_holder().or_else(|| queue.try_acquire().ok()).ok_or_else(too_busy)
    }

    pub async fn turn_to_render(&self, path: &str) -> impl Send + use<> {
        let queue = if is_for_a_holder(path) { &self.holders_renders } else { &self.renders };
        queue.clone().acquire_owned().await.ok()
    }
}
