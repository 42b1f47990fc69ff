//! Products, with a cache in front. Only what the merchant writes is cached: prices
//! and stock always come from the till.

use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use import::markdown::{safe_source, to_html};
use model::catalog::{Product, ProductEdit};
use model::id::{Handle, ShopperId};
use model::refusal::{Code, Refusal};
use moka::future::Cache;
use store::Outcome;
use store::catalog::Description;

use crate::Shop;

const MAX_DESCRIPTIONS: u64 = 2000;

/// Of the callers who miss on one key together, one reads Redis and the others wait for it.
pub(crate) struct Catalog {
    /// Part of each key. A read that began before an edit files its result under the old one.
    edition: AtomicU64,
    descriptions: Cache<(u64, Handle, Option<ShopperId>), Description>,
}

impl Catalog {
    pub fn new() -> Self {
        let descriptions =
            Cache::builder().max_capacity(MAX_DESCRIPTIONS).time_to_live(Duration::from_secs(60));
        Self { edition: 0.into(), descriptions: descriptions.build() }
    }

    pub fn edition(&self) -> u64 {
        self.edition.load(SeqCst)
    }

    pub fn forget(&self) {
        self.edition.fetch_add(1, SeqCst);
    }
}

impl Shop {
    /// As shoppers may see it.
    pub async fn product(&self, handle: &Handle) -> Outcome<Product> {
        let read = async {
            let stored = self.store.description(handle).await.map_err(|_| Code::Unavailable)?;
            stored.filter(|stored| stored.status.is_for_sale()).ok_or(Refusal::not_found("handle"))
        };
        let key = (self.catalog.edition(), handle.clone(), self.store.student());
        match self.cached("description", &self.catalog.descriptions, key, read).await {
            Ok(described) => self.store.with_stock(handle, described).await.map(Ok),
            Err(refusal) => Ok(Err(Refusal::clone(&refusal))),
        }
    }

    pub async fn save_product(&self, mut edit: ProductEdit) -> Outcome<Product> {
        for description in [&mut edit.description, &mut edit.description_zh].into_iter().flatten() {
            *description = safe_source(description);
        }
        let saved = self.store.save_product(&edit).await;
        self.catalog.forget();
        saved
    }

    /// With its descriptions as the HTML that a page shows.
    pub async fn product_for_page(&self, handle: &Handle) -> Outcome<Product> {
        Ok(self.product(handle).await?.map(|product| Product {
            description: to_html(&product.description),
            description_zh: to_html(&product.description_zh),
            ..product
        }))
    }
}
