//! A running shop: the store, with the workers and the memory of one server process around it.
//!
//! Nothing here knows of Leptos or Axum, and nothing here only passes a call on to the store.

pub mod demo;
pub mod embedded;
mod gate;
pub mod identity;
pub mod live;
mod visit;
mod workers;

use std::ops::Deref;
use std::sync::Arc;

use store::Store;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::{gate::Gate, live::Hub, visit::Tally};

/// Cheap to clone.
#[derive(Clone)]
pub struct Shop(Arc<Parts>);

pub struct Parts {
    pub store: Store,
    pub hub: Hub,
    gate: Gate,
    tally: Tally,
    workers: TaskTracker,
    stopping: CancellationToken,
}

impl Deref for Shop {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

impl Shop {
    /// Starts the workers. They run until [`Self::stop`].
    pub fn start(store: Store) -> Self {
        let shop = Self(Arc::new(Parts {
            hub: Hub::new(store.clone()),
            store,
            gate: Gate::default(),
            tally: Tally::default(),
            workers: TaskTracker::new(),
            stopping: CancellationToken::new(),
        }));
        shop.start_workers();
        shop
    }

    /// Stops the workers, and writes out the views that they had not yet.
    pub async fn stop(&self) {
        self.stopping.cancel();
        self.workers.close();
        self.workers.wait().await;
        if let Err(fault) = self.flush_tally().await {
            tracing::warn!("the last views were not counted: {fault}");
        }
    }
}
