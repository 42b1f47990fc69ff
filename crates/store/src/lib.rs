//! Everything that talks to Redis.
//!
//! [`keys`] is the schema. Each feature is a module of methods on [`Store`], with its Lua scripts
//! beside it. Nothing here knows of Leptos, Axum, SQL or the words that shoppers read.

pub mod account;
mod active_shoppers;
mod alert;
mod assembly;
mod audit;
mod batch;
pub mod board;
pub mod calendar;
mod cart;
pub mod catalog;
mod checkin;
mod clock;
mod cluster;
mod connection;
mod content;
mod credit;
mod durability;
pub mod email;
mod error;
pub mod events;
mod fence;
mod form;
mod invitation;
pub mod job;
pub mod keys;
pub mod ledger;
pub mod limit;
pub mod lock;
pub mod mail;
pub mod migration;
pub mod network;
mod order;
mod packet;
pub mod payment;
mod primaries;
mod prize;
pub mod reminder;
mod replicas;
mod rewrite;
pub mod sale;
mod script;
pub mod search_index;
pub mod settings;
mod shopper;
pub mod sign_in_link;
mod single;
pub mod social;
mod staff;
mod sweep;
mod unpaid;
mod visit;
mod waiting_list;
pub mod webhook;
mod workshop;
pub mod xray;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use parking_lot::RwLock;

pub use crate::connection::Address;
pub use crate::error::{Outcome, StoreError};
pub use crate::visit::{Visitor, unless_full};
use crate::{
    clock::Clock, connection::Connection, keys::Keys, settings::Settings, shopper::NumberBlock,
};

/// One shop in one Redis. Cheap to clone.
#[derive(Clone)]
pub struct Store {
    address: Arc<Address>,
    connection: Connection,
    /// The same as `connection`, unless orders wait for replicas.
    replicated: Connection,
    keys: Arc<Keys>,
    clock: Arc<Clock>,
    fence: Arc<fence::Fence>,
    settings: Arc<RwLock<Arc<Settings>>>,
    numbers: Arc<NumberBlock>,
    claims: Arc<batch::Batches>,
    limit_scale: f64,
    /// Why no order is taken, if Redis could lose it.
    unsafe_setting: Arc<RwLock<Option<String>>>,
    has_stripe: Arc<AtomicBool>,
    /// For orders' histories: the name of the staff key that is acting. Empty for the owner.
    staff: Arc<str>,
    /// The address of the request that it is serving.
    client: Option<std::net::IpAddr>,
}

impl Store {
    /// Connects to the shop under `prefix`, and migrates it without a backup.
    pub async fn open(address: &Address, prefix: &str) -> Result<Self, StoreError> {
        let store = Self::connect(address, prefix).await?;
        store.migrate(async { Ok::<_, StoreError>(()) }).await?;
        Ok(store)
    }

    /// Connects to the shop under `prefix`, initialising it if it is new. If its data is in an
    /// older format, nothing can be written until [`Self::migrate`].
    pub async fn connect(address: &Address, prefix: &str) -> Result<Self, StoreError> {
        let keys = Keys::new(prefix)?;
        let connection = Connection::open(address).await?;
        let settings = settings::initialise(&connection, &keys).await?;
        let store = Self {
            address: Arc::new(address.clone()),
            replicated: connection.clone(),
            connection,
            keys: Arc::new(keys),
            clock: Arc::default(),
            fence: Arc::default(),
            settings: Arc::new(RwLock::new(Arc::new(settings))),
            numbers: Arc::default(),
            claims: Arc::new(batch::Batches::of(&sale::CLAIM)),
            limit_scale: 1.0,
            unsafe_setting: Arc::default(),
            has_stripe: Arc::default(),
            staff: Arc::default(),
            client: None,
        };
        if store.is_migrated() {
            store.read_clock().await?;
        }
        Ok(store)
    }

    /// Whether a shop has been initialised under `prefix`.
    pub async fn exists(address: &Address, prefix: &str) -> Result<bool, StoreError> {
        let settings = Keys::new(prefix)?.till.settings();
        Connection::open(address).await?.send(redis::cmd("EXISTS").arg(settings)).await
    }

    pub fn address(&self) -> &Address {
        &self.address
    }

    pub fn keys(&self) -> &Keys {
        &self.keys
    }
}

/// 128 random bits as hex: for ids that must not collide, and secrets that must not be guessed.
pub fn random_token() -> String {
    hex::encode(rand::random::<[u8; 16]>())
}
