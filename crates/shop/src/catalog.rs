//! Products and pictures, with a cache in front. Only what the merchant writes is cached: prices
//! and stock always come from the till.

use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use bytes::Bytes;
use import::safe_html;
use model::catalog::{Product, ProductEdit, Status};
use model::id::Handle;
use model::refusal::{Code, Refusal};
use moka::future::Cache;
use store::Outcome;
use store::catalog::Description;

use crate::error::blocking;
use crate::{Error, Shop};

const MAX_DESCRIPTIONS: u64 = 2000;
const MAX_PICTURE_BYTES: u64 = 64_000_000;

/// Of the callers who miss on one key together, one reads Redis and the others wait for it.
pub(crate) struct Catalog {
    /// Part of each key. A read that began before an edit files its result under the old one.
    edition: AtomicU64,
    descriptions: Cache<(u64, Handle), Description>,
    pictures: Cache<String, Bytes>,
    /// A decoded photograph takes a lot of memory, so they take turns.
    resizing: tokio::sync::Mutex<()>,
}

impl Catalog {
    pub fn new() -> Self {
        let descriptions =
            Cache::builder().max_capacity(MAX_DESCRIPTIONS).time_to_live(Duration::from_secs(60));
        let pictures = Cache::builder()
            .max_capacity(MAX_PICTURE_BYTES)
            .weigher(|_, bytes: &Bytes| bytes.len() as u32);
        Self {
            edition: 0.into(),
            descriptions: descriptions.build(),
            pictures: pictures.build(),
            resizing: ().into(),
        }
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
            stored
                .filter(|stored| stored.status == Status::Published)
                .ok_or(Refusal::not_found("handle"))
        };
        match self
            .catalog
            .descriptions
            .try_get_with((self.catalog.edition(), handle.clone()), read)
            .await
        {
            Ok(described) => self.store.with_stock(handle, described).await.map(Ok),
            Err(refusal) => Ok(Err(Refusal::clone(&refusal))),
        }
    }

    pub async fn save_product(&self, mut edit: ProductEdit) -> Outcome<Product> {
        for description in [&mut edit.description, &mut edit.description_zh].into_iter().flatten() {
            *description = safe_html(description);
        }
        let saved = self.store.save_product(&edit).await;
        self.catalog.forget();
        saved
    }

    /// Resizes and keeps an upload. Gives the path that it is served at.
    pub async fn save_picture(&self, upload: Bytes) -> Result<Result<String, Refusal>, Error> {
        let _turn = self.catalog.resizing.lock().await;
        match blocking(move || import::picture::resize(&upload)).await? {
            Ok(picture) => {
                self.store.save_picture(&picture.name, &picture.bytes).await?;
                Ok(Ok(format!("/pictures/{}", picture.name)))
            }
            Err(error) => Ok(Err(Refusal::invalid("upload", error))),
        }
    }

    pub async fn picture(&self, name: &Handle) -> Result<Bytes, Code> {
        let read = async {
            let stored = self.store.picture(name.as_str()).await.map_err(|_| Code::Unavailable)?;
            stored.map(Bytes::from).ok_or(Code::NotFound)
        };
        self.catalog.pictures.try_get_with(name.to_string(), read).await.map_err(|code| *code)
    }
}
