//! Joins the till to the ledger. Orders never wait for any of this.

mod boards;
mod feed;
mod report;
mod stray;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ledger::{Copied, Ledger};
use model::picture::UPLOADS;
use model::report::{LedgerHealth, LedgerStatus, Report};
use moka::future::Cache;
use store::{StoreError, random_token};
use tokio::sync::OnceCell;

use crate::picture::paths_in;
use crate::{Error, Shop};

/// As long as Redis keeps a day's board.
const DAYS_IN_REDIS: usize = 40;
/// For the servers' own readers of the stream, which belong to no consumer group.
const EVENTS_KEPT_SECONDS: u64 = 60;

pub(crate) struct LedgerFeed {
    pub ledger: Ledger,
    id: OnceCell<String>,
    /// Why the last feeding failed.
    status: parking_lot::Mutex<Option<LedgerStatus>>,
    feeding: tokio::sync::Mutex<()>,
    /// So that only one of this process's callers at a time asks Redis for the lock.
    rebuilding: tokio::sync::Mutex<()>,
    has_started_up: AtomicBool,
    /// By the ledger's revision, the catalog's edition, and the two dates.
    reports: Cache<(i64, u64, String, String), Arc<Report>>,
}

impl LedgerFeed {
    pub fn new(ledger: Ledger) -> Self {
        Self {
            ledger,
            id: OnceCell::new(),
            status: None.into(),
            feeding: ().into(),
            rebuilding: ().into(),
            has_started_up: false.into(),
            reports: Cache::new(32),
        }
    }

    pub async fn close(&self) {
        self.ledger.close().await;
    }

    async fn id(&self) -> Result<&str, Error> {
        Ok(self.id.get_or_try_init(async || self.ledger.prepare(&random_token()).await).await?)
    }
}

impl Shop {
    /// This process's ledger, if it is the one that the shop feeds. The first to be offered is.
    pub async fn ledger(&self) -> Result<&Ledger, Error> {
        self.store.check_format().await?;
        let id = self.ledger_feed.id().await?;
        if self.store.settings().ledger.is_empty() {
            self.store.claim_ledger(id, false).await?;
        }
        if self.store.settings().ledger == id {
            Ok(&self.ledger_feed.ledger)
        } else {
            Err(Error::ForeignLedger)
        }
    }

    /// Copies what only the ledger that is being left has.
    pub async fn bring_ledger(&self, from: &Ledger) -> Result<Copied, Error> {
        self.ledger_feed.id().await?;
        // Not a mistyped file, which would be an empty ledger.
        from.prepare(&from.id().await?).await?;
        Ok(self.ledger_feed.ledger.copy_from(from).await?)
    }

    /// Whether this process's ledger lacks a picture of a product, or all that the shop has.
    pub async fn lacks_pictures(&self) -> Result<bool, Error> {
        self.ledger_feed.id().await?;
        if !self.store.settings().has_pictures {
            return Ok(false);
        }
        let kept = paths_in(&self.ledger_feed.ledger).await?;
        let mut shown = self.pictures_at(UPLOADS).await?.into_iter().flat_map(|(_, paths)| paths);
        Ok(kept.is_empty() || shown.any(|path| !kept.contains(&path)))
    }

    /// Makes this process's ledger the shop's, and fills it with every order afresh.
    pub async fn adopt_ledger(&self) -> Result<(), Error> {
        let id = self.ledger_feed.id().await?;
        self.ledger_feed.ledger.forget_orders().await?;
        self.store.claim_ledger(id, true).await?;
        self.feed_ledger().await
    }

    /// Empties a demo's till and ledger together, with no feeding in between.
    pub async fn wipe(&self) -> Result<(), Error> {
        self.view_buffer.clear().await;
        let (ledger, _turn) = (self.ledger().await?, self.ledger_feed.feeding.lock().await);
        self.store
            .wipe()
            .await?
            .map_err(|_| StoreError::Setup("only a demo can be emptied".into()))?;
        Ok(ledger.forget_everything().await?)
    }

    pub async fn ledger_health(&self) -> Result<LedgerHealth, StoreError> {
        let (position, parked) =
            tokio::try_join!(self.store.ledger_position(), self.store.parked())?;
        Ok(LedgerHealth {
            behind: position.behind,
            parked,
            trouble: self.ledger_feed.status.lock().clone(),
        })
    }

    /// The slow jobs. The first time, it also puts the boards right.
    pub(crate) async fn tend_ledger(&self) -> Result<(), Error> {
        if !self.ledger_feed.has_started_up.load(Relaxed) {
            self.move_pictures().await?;
            self.record_views(DAYS_IN_REDIS).await?;
            self.retry_parked().await?;
            self.ledger_feed.has_started_up.store(true, Relaxed);
        }
        self.record_views(2).await?;
        Ok(self.store.trim_events(EVENTS_KEPT_SECONDS).await?)
    }
}
