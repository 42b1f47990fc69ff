//! Filtering, searching and sorting the product list.
//!
//! Redis says which products' tags fit. The rest needs a look at every product, which would hold up
//! the till, so each server keeps a row for each in memory. Before it answers, it reads the rows
//! that have changed, so an answer is never stale.

mod rows;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use model::id::Handle;
use model::search::{Filter, Found};
use moka::future::Cache;
use parking_lot::RwLock;
use store::Fault;
use store::shelf::Combine;

use self::rows::{Fits, Rows};
use crate::Shop;

pub(crate) struct Shelf {
    rows: RwLock<Rows>,
    progress: tokio::sync::Mutex<Progress>,
    is_in_doubt: AtomicBool,
    /// By the rows' edition, which changes with any product's tags.
    tagged: Cache<(u64, Combine, Vec<String>), Arc<Vec<bool>>>,
    /// By the rows' revision, which changes with anything in them.
    pages: Cache<(u64, Filter), Page>,
}

/// The counts, and the handles of the items.
type Page = Arc<(Found, Vec<Handle>)>;

#[derive(Default)]
struct Progress {
    read_up_to: u64,
    /// The latest change to every product that has been acted on.
    read_afresh_for: u64,
}

impl Shelf {
    pub fn new() -> Self {
        Self {
            rows: RwLock::default(),
            progress: Default::default(),
            is_in_doubt: false.into(),
            tagged: Cache::new(256),
            pages: Cache::new(1000),
        }
    }

    /// A Redis that was away may come back without its latest changes, and number new ones the same.
    pub fn distrust(&self) {
        self.is_in_doubt.store(true, SeqCst);
    }
}

impl Shop {
    pub async fn find(&self, filter: &Filter) -> Result<Found, Fault> {
        self.catch_up_shelf().await?;
        let key = (self.shelf.rows.read().revision, filter.clone());
        let page = self
            .shelf
            .pages
            .try_get_with(key, self.work_out_page(filter))
            .await
            .map_err(Fault::Shared)?;
        Ok(Found { items: self.store.cards(&page.1).await?, ..page.0.clone() })
    }

    async fn work_out_page(&self, filter: &Filter) -> Result<Page, Fault> {
        let Filter { all, any, not, .. } = filter;
        // With a tag to start from, the difference is smaller than the union that it leaves out.
        let (narrowed, left_out) = match all.first() {
            Some(first) if !not.is_empty() => {
                ([std::slice::from_ref(first), not].concat(), Vec::new())
            }
            _ => (Vec::new(), not.clone()),
        };
        let (all, any, narrowed, left_out) = tokio::try_join!(
            self.tagged(Combine::All, all),
            self.tagged(Combine::Any, any),
            self.tagged(Combine::FirstOnly, &narrowed),
            self.tagged(Combine::Any, &left_out),
        )?;
        let has = |places: &Option<Arc<Vec<bool>>>, place: usize| {
            Some(places.as_ref()?.get(place) == Some(&true))
        };
        let fits = |place| Fits {
            all_and_not: has(&all, place) != Some(false)
                && has(&narrowed, place) != Some(false)
                && has(&left_out, place) != Some(true),
            any: has(&any, place) != Some(false),
        };
        Ok(Arc::new(self.shelf.rows.read().find(filter, fits)))
    }

    /// `None` without any tags.
    async fn tagged(&self, how: Combine, tags: &[String]) -> Result<Option<Arc<Vec<bool>>>, Fault> {
        if tags.is_empty() {
            return Ok(None);
        }
        let (edition, places) = {
            let rows = self.shelf.rows.read();
            (rows.edition, rows.places())
        };
        let combine = async { self.store.tagged(how, tags, places).await.map(Arc::new) };
        self.shelf
            .tagged
            .try_get_with((edition, how, tags.to_vec()), combine)
            .await
            .map(Some)
            .map_err(Fault::Shared)
    }

    pub(crate) async fn catch_up_shelf(&self) -> Result<(), Fault> {
        let latest = self.store.shelf_revision().await?;
        let mut progress = self.shelf.progress.lock().await;
        if self.shelf.is_in_doubt.load(SeqCst) {
            let read_up_to = self.read_shelf_afresh(0).await?;
            *progress = Progress { read_up_to, read_afresh_for: read_up_to };
            self.shelf.is_in_doubt.store(false, SeqCst);
        }
        while progress.read_up_to < latest {
            let changes = self.store.shelf_changes(progress.read_up_to).await?;
            match changes.everything.filter(|number| *number > progress.read_afresh_for) {
                Some(number) => {
                    let read_up_to = self.read_shelf_afresh(number).await?;
                    *progress = Progress { read_up_to, read_afresh_for: number };
                }
                None => {
                    self.shelf.rows.write().update(changes.products);
                    progress.read_up_to = changes.up_to.unwrap_or(latest);
                }
            }
        }
        Ok(())
    }

    /// Builds the rows aside, so that nobody sees half of them. Gives the revision that they reach.
    async fn read_shelf_afresh(&self, at_least: u64) -> Result<u64, Fault> {
        let (mut rows, mut up_to) = (self.shelf.rows.read().successor(), 0);
        let latest = self.store.shelf_revision().await?.max(at_least);
        while up_to < latest {
            let changes = self.store.shelf_changes(up_to).await?;
            rows.update(changes.products);
            up_to = changes.up_to.unwrap_or(latest);
        }
        *self.shelf.rows.write() = rows;
        Ok(up_to)
    }
}
