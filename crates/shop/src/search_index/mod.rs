//! Filtering, searching and sorting the product list.
//!
//! Redis says which products' tags fit. The rest needs a look at every product, which would hold up
//! the till, so each server keeps a row for each in memory. Before it answers, it reads the rows
//! that have changed, so an answer is never stale.

mod rows;
mod vocabulary;
mod words;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use model::collection::Collection;
use model::form::Form;
use model::id::{Handle, ShopperId};
use model::refusal::Refusal;
use model::search::{Filter, Found};
use moka::future::Cache;
use parking_lot::RwLock;
use store::search_index::Combine;
use store::{Outcome, StoreError};

use self::rows::{Fits, Rows};
use crate::Shop;

pub(crate) struct SearchIndex {
    rows: RwLock<Rows>,
    progress: tokio::sync::Mutex<Progress>,
    is_in_doubt: AtomicBool,
    /// By the rows' edition, which changes with any product's tags.
    tagged: Cache<Combination, Arc<Vec<bool>>>,
    /// By the rows' revision, which changes with anything in them.
    pages: Cache<(u64, Filter, Option<ShopperId>), Page>,
}

type Combination = (u64, Combine, Vec<String>, Option<ShopperId>);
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
        let key = (self.search_index.rows.read().revision, filter.clone(), self.store.student());
        let page = self
            .cached("results", &self.search_index.pages, key, self.work_out_page(filter))
            .await
            .map_err(StoreError::Shared)?;
        Ok(Found { items: self.store.cards(&page.1).await?, ..page.0.clone() })
    }

    /// Every product that is listed.
    pub async fn listed_handles(&self) -> Result<Vec<Handle>, StoreError> {
        self.catch_up_index().await?;
        Ok(self.search_index.rows.read().handles())
    }

    pub async fn tags_in_use(&self) -> Result<Vec<String>, StoreError> {
        self.catch_up_index().await?;
        Ok(self.search_index.rows.read().tags_in_use())
    }

    /// The merchant's own, or else one made of the tag whose address this is.
    pub async fn collection(&self, slug: &Handle) -> Outcome<Collection> {
        let settings = self.store.settings();
        if let Some(own) = settings.collections.iter().find(|own| own.slug == *slug) {
            return Ok(Ok(own.clone()));
        }
        let tag = self
            .tags_in_use()
            .await?
            .into_iter()
            .find(|tag| Handle::from_words(tag).as_ref() == Ok(slug));
        let plain = |tag: String| match settings.collections.iter().find(|own| own.tag == tag) {
            Some(own) => Ok(own.clone()),
            None => Collection::parse(
                &Form::default().with("tag", &tag).with("title", format!("{tag:.100}")),
            ),
        };
        Ok(tag.ok_or(Refusal::not_found("slug")).and_then(plain))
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
        let key = (edition, how, tags.to_vec(), self.store.student());
        self.cached("tags", &self.search_index.tagged, key, combine)
            .await
            .map(Some)
            .map_err(StoreError::Shared)
    }

    pub(crate) async fn catch_up_index(&self) -> Result<(), StoreError> {
        let latest = self.store.index_revision().await?;
        let mut progress = self.search_index.progress.lock().await;
        let language = self.search_index.rows.read().vocabulary.language;
        if self.search_index.is_in_doubt.load(SeqCst)
            || language != self.store.settings().region.language
        {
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
                    let unread = self.search_index.rows.read().unread(&changes.products);
                    let texts = self.texts_of(unread).await?;
                    self.search_index.rows.write().update(changes.products, &texts);
                    progress.read_up_to = changes.up_to.unwrap_or(latest);
                }
            }
        }
        Ok(())
    }

    async fn texts_of(&self, handles: Vec<Handle>) -> Result<HashMap<Handle, String>, StoreError> {
        let texts = self.store.texts(&handles).await?;
        Ok(handles.into_iter().zip(texts).collect())
    }

    /// Builds the rows aside, so that nobody sees half of them. Gives the revision that they reach.
    async fn rebuild_index(&self, at_least: u64) -> Result<u64, StoreError> {
        let language = self.store.settings().region.language;
        let (mut rows, mut up_to) = (self.search_index.rows.read().successor(language), 0);
        let latest = self.store.index_revision().await?.max(at_least);
        while up_to < latest {
            let changes = self.store.index_changes(up_to).await?;
            let texts = self.texts_of(rows.unread(&changes.products)).await?;
            rows.update(changes.products, &texts);
            up_to = changes.up_to.unwrap_or(latest);
        }
        *self.search_index.rows.write() = rows;
        Ok(up_to)
    }
}
