//! A running shop: the store, with the workers and the memory of one server process around it.
//!
//! Nothing here knows of Leptos or Axum, and nothing here only passes a call on to the store.

pub mod account;
mod cached;
mod catalog;
mod draw;
mod email;
mod error;
pub mod hot_cache;
pub mod identity;
mod job;
mod launch;
mod ledger;
mod limit;
pub mod live;
pub mod mail;
mod order;
pub mod payment;
mod picture;
mod proxy_watch;
mod search_index;
mod settings;
pub mod share;
pub mod showcase;
mod sold_out;
mod suggestion;
mod supervisor;
pub mod transfer;
mod unpaid;
mod upkeep;
mod visit;
mod webhook;
mod workers;

use std::ops::Deref;
use std::sync::Arc;

use ::ledger::Ledger;
use ipnet::IpNet;
use model::id::ShopperId;
use store::Store;
use store::limit::{CHANGES_FROM_ADDRESS, CLAIMS, NEW_VISITORS, WRONG_TOKENS};

use crate::account::Hasher;
use crate::catalog::Catalog;
use crate::draw::Drawn;
pub use crate::error::Error;
use crate::ledger::LedgerFeed;
use crate::limit::Windows;
use crate::live::Hub;
use crate::mail::Mailer;
use crate::payment::Stripe;
use crate::search_index::SearchIndex;
use crate::showcase::Showcases;
use crate::sold_out::SoldOutCache;
use crate::suggestion::BoughtTogether;
use crate::supervisor::Supervisor;
use crate::visit::ViewBuffer;

/// Cheap to clone.
#[derive(Clone)]
pub struct Shop {
    /// Apart from the rest, so that one request can have it tapped by the X-ray.
    pub store: Arc<Store>,
    parts: Arc<Parts>,
}

pub struct Parts {
    pub hub: Hub,
    pub proxy_watch: proxy_watch::ProxyWatch,

    ledger_feed: LedgerFeed,
    catalog: Catalog,
    pictures: picture::Pictures,
    search_index: SearchIndex,
    bought_together: BoughtTogether,
    showcases: Showcases,
    sold_out: SoldOutCache,
    view_buffer: ViewBuffer,
    hasher: Hasher,
    drawn: Drawn,
    new_visitors: Windows<IpNet>,
    refused_claims: Windows<ShopperId>,
    wrong_tokens: Windows<IpNet>,
    changes: Windows<IpNet>,
    attempts: upkeep::Attempts,
    supervisor: Supervisor,
    stripe: Option<Stripe>,
    mailer: Option<Mailer>,
    pub host: Host,
}

/// Where a server runs.
#[derive(Default)]
pub struct Host {
    /// Its data folder.
    pub folder: Option<std::path::PathBuf>,
    /// Whether Redis keeps its files there.
    pub has_own_redis: bool,
    pub public_url: Option<String>,
}

/// What a server reaches beyond Redis and the ledger.
#[derive(Default)]
pub struct Services {
    pub stripe: Option<Stripe>,
    pub mailer: Option<Mailer>,
    pub host: Host,
}

impl Deref for Shop {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.parts
    }
}

impl Shop {
    /// For a command that does one job and ends.
    pub fn without_workers(store: Store, ledger: Ledger) -> Self {
        Self::new(store, ledger, Services::default())
    }

    fn new(store: Store, ledger: Ledger, Services { stripe, mailer, host }: Services) -> Self {
        store.set_has_stripe(stripe.is_some());
        let parts = Arc::new(Parts {
            hub: Hub::new(store.clone()),
            new_visitors: Windows::new(store.scaled(NEW_VISITORS)),
            refused_claims: Windows::new(store.scaled(CLAIMS)),
            wrong_tokens: Windows::new(store.scaled(WRONG_TOKENS)),
            changes: Windows::new(store.scaled(CHANGES_FROM_ADDRESS)),
            attempts: Default::default(),
            proxy_watch: Default::default(),
            hasher: Hasher::new(store.limit_scale()),
            drawn: Drawn::default(),
            ledger_feed: LedgerFeed::new(ledger),
            catalog: Catalog::new(),
            pictures: picture::Pictures::new(),
            search_index: SearchIndex::new(),
            bought_together: BoughtTogether::new(),
            showcases: Showcases::default(),
            sold_out: SoldOutCache::default(),
            view_buffer: ViewBuffer::default(),
            supervisor: Supervisor::default(),
            stripe,
            mailer,
            host,
        });
        Self { store: Arc::new(store), parts }
    }

    /// Starts the workers. They run until [`Self::stop`].
    pub fn start(store: Store, ledger: Ledger, services: Services) -> Self {
        let shop = Self::new(store, ledger, services);
        shop.start_workers();
        shop
    }

    /// The same shop, for one request that reaches Redis through another store.
    #[must_use]
    pub fn through(&self, store: Store) -> Self {
        Self { store: Arc::new(store), parts: self.parts.clone() }
    }

    /// After a change that no event tells of. Drops what is cached, and has open pages read again.
    pub fn refresh(&self) {
        self.sold_out.distrust();
        self.catalog.forget();
        self.hub.refresh_all();
    }

    /// Stops the workers, and writes out the views that they had not yet.
    pub async fn stop(&self) {
        self.supervisor.stop().await;
        if let Err(error) = self.flush_views().await {
            tracing::warn!("the last views were not counted: {error}");
        }
        // Whatever this misses is still in Redis at the next start.
        _ = self.record_views(2).await;
        self.ledger_feed.close().await;
    }
}
