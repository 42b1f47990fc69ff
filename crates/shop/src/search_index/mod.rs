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
use store::StoreError;
use store::search_index::Combine;

use self::rows::{Fits, Rows};
use crate::Shop;

pub(crate) struct SearchIndex {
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

impl SearchIndex {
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
    pub async fn find(&self, filter: &Filter) -> Result<Found, StoreError> {
        self.catch_up_index().await?;
        let key = (self.search_index.rows.read().revision, filter.clone());
        let page = self
            .search_index
            .pages
            .try_get_with(key, self.work_out_page(filter))
            .await
            .map_err(StoreError::Shared)?;
        Ok(Found { items: self.store.cards(&page.1).await?, ..page.0.clone() })
    }

    async fn work_out_page(&self, filter: &Filter) -> Result<Page, StoreError> {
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
        Ok(Arc::new(self.search_index.rows.read().find(filter, fits)))
    }

    /// `None` without any tags.
    async fn tagged(
        &self,
        how: Combine,
        tags: &[String],
    ) -> Result<Option<Arc<Vec<bool>>>, StoreError> {
        if tags.is_empty() {
            return Ok(None);
        }
        let (edition, places) = {
            let rows = self.search_index.rows.read();
            (rows.edition, rows.places())
        };
        let combine = async { self.store.tagged(how, tags, places).await.map(Arc::new) };
        self.search_index
            .tagged
            .try_get_with((edition, how, tags.to_vec()), combine)
            .await
            .map(Some)
            .map_err(StoreError::Shared)
    }

    pub(crate) async fn catch_up_index(&self) -> Result<(), StoreError> {
        let latest = self.store.index_revision().await?;
        let mut progress = self.search_index.progress.lock().await;
        if self.search_index.is_in_doubt.load(SeqCst) {
            let read_up_to = self.rebuild_index(0).await?;
            *progress = Progress { read_up_to, read_afresh_for: read_up_to };
            self.search_index.is_in_doubt.store(false, SeqCst);
        }
        while progress.read_up_to < latest {
            let changes = self.store.index_changes(progress.read_up_to).await?;
            match changes.everything.filter(|number| *number > progress.read_afresh_for) {
                Some(number) => {
                    let read_up_to = self.rebuild_index(number).await?;
                    *progress = Progress { read_up_to, read_afresh_for: number };
                }
                None => {
                    self.search_index.rows.write().update(changes.products);
                    progress.read_up_to = changes.up_to.unwrap_or(latest);
                }
            }
        }
        Ok(())
    }

    /// Builds the rows aside, so that nobody sees half of them. Gives the revision that they reach.
    async fn rebuild_index(&self, at_least: u64) -> Result<u64, StoreError> {
        let (mut rows, mut up_to) = (self.search_index.rows.read().successor(), 0);
        let latest = self.store.index_revision().await?.max(at_least);
        while up_to < latest {
            let changes = self.store.index_changes(up_to).await?;
            rows.update(changes.products);
            up_to = changes.up_to.unwrap_or(latest);
        }
        *self.search_index.rows.write() = rows;
        Ok(up_to)
    }
}
