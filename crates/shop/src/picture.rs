//! Uploaded pictures. They are in the ledger, which every server reads and every backup has.

use std::collections::HashSet;

use bytes::Bytes;
use import::picture::{render, resize};
use ledger::Ledger;
use model::picture::{Size, UPLOADS};
use model::refusal::{Code, Refusal};
use moka::future::Cache;
use store::lock::IMPORT;

use crate::error::blocking;
use crate::{Error, Shop};

const MAX_CACHED_BYTES: u64 = 64_000_000;

pub(crate) struct Pictures {
    cached: Cache<(String, Option<Size>), Bytes>,
    /// A decoded photograph takes a lot of memory and a whole core, so they take turns.
    resizing: tokio::sync::Mutex<()>,
}

impl Pictures {
    pub fn new() -> Self {
        let cached = Cache::builder().max_capacity(MAX_CACHED_BYTES);
        Self {
            cached: cached.weigher(|_, bytes: &Bytes| bytes.len() as u32).build(),
            resizing: ().into(),
        }
    }

    async fn in_turn<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        let _turn = self.resizing.lock().await;
        blocking(work).await
    }
}

/// The paths that a ledger's pictures are served at.
pub(crate) async fn paths_in(ledger: &Ledger) -> Result<HashSet<String>, Error> {
    Ok(ledger.picture_names().await?.iter().map(|name| format!("{UPLOADS}{name}")).collect())
}

impl Shop {
    /// Resizes and keeps an upload. Gives the path that it is served at.
    pub async fn save_picture(&self, upload: Bytes) -> Result<Result<String, Refusal>, Error> {
        let picture = match self.pictures.in_turn(move || resize(&upload)).await? {
            Ok(picture) => picture,
            Err(error) => return Ok(Err(Refusal::invalid("upload", error))),
        };
        self.keep_picture(&picture.name, &picture.bytes).await?;
        // So that the first shopper to open a grid of them need not wait.
        self.read_picture(&picture.name, Some(Size::Small)).await?;
        Ok(Ok(format!("{UPLOADS}{}", picture.name)))
    }

    async fn keep_picture(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.ledger().await?.save_picture(name, None, bytes).await?;
        if !self.store.settings().has_pictures {
            self.store.mark_pictures(true).await?;
        }
        Ok(())
    }

    pub async fn picture(&self, name: &str, size: Option<Size>) -> Result<Bytes, Code> {
        let read = async {
            let stored = self.read_picture(name, size).await.map_err(|_| Code::Unavailable)?;
            stored.map(Bytes::from).ok_or(Code::NotFound)
        };
        self.pictures.cached.try_get_with((name.to_owned(), size), read).await.map_err(|code| *code)
    }

    /// A size is made when it is first asked for, and then kept.
    async fn read_picture(&self, name: &str, size: Option<Size>) -> Result<Option<Vec<u8>>, Error> {
        let ledger = self.ledger().await?;
        let size = match (ledger.picture(name, size).await?, size) {
            (None, Some(size)) => size,
            (stored, _) => return Ok(stored),
        };
        let Some(original) = ledger.picture(name, None).await? else { return Ok(None) };
        let made = self.pictures.in_turn(move || render(&original, size)).await?;
        if let Some(bytes) = &made {
            ledger.save_picture(name, Some(size), bytes).await?;
        }
        Ok(made)
    }

    /// Finishes the migration to format 6. Backups wait, so that each has every picture somewhere.
    pub async fn move_pictures(&self) -> Result<(), Error> {
        if !self.store.settings().has_pictures_to_move {
            return Ok(());
        }
        self.ledger().await?;
        let keep =
            |name: String, bytes: Vec<u8>| async move { self.keep_picture(&name, &bytes).await };
        self.store
            .holding(&self.store.lock(IMPORT).await?, self.store.move_pictures_out(keep))
            .await
    }
}
