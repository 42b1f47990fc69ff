//! What the product list is filtered and sorted by, and how a server keeps its copy of that current.

mod tags;

use std::collections::HashMap;

use model::catalog::Card;
use model::id::Handle;

pub use self::tags::{Combine, SECTION_SIZE};
use crate::catalog::Entry;
use crate::script::{Script, script};
use crate::{Store, StoreError};

static TOUCH: Script = script!("touch.lua");

const CHANGES_AT_ONCE: usize = 500;
/// So that one of them is likely to be in stock.
const SURPRISES_TRIED: usize = 30;

pub struct Indexed {
    pub entry: Entry,
    pub card: Card,
    pub sold: i64,
}

pub struct Changes {
    /// The number of the last of them. `None` if there were none.
    pub up_to: Option<u64>,
    /// The number of a change among them that touched every product.
    pub everything: Option<u64>,
    pub products: Vec<Indexed>,
}

impl Store {
    pub(crate) async fn reindex(&self, handle: &Handle) -> Result<(), StoreError> {
        self.till(&TOUCH, handle.as_str()).value().await
    }

    pub async fn index_revision(&self) -> Result<u64, StoreError> {
        let key = self.keys.till.index_revision();
        Ok(self.connection.send::<Option<u64>>(redis::cmd("GET").arg(key)).await?.unwrap_or(0))
    }

    /// The next few products that changed after a revision. From 0, that is every product in turn.
    pub async fn index_changes(&self, after: u64) -> Result<Changes, StoreError> {
        let range = (self.keys.till.index_changes(), after + 1, "+inf", "BYSCORE");
        let range = (range, "LIMIT", 0, CHANGES_AT_ONCE, "WITHSCORES");
        let changed: Vec<(String, u64)> =
            self.connection.send(redis::cmd("ZRANGE").arg(range)).await?;
        let handles: Vec<_> = changed.iter().map(|(handle, _)| Handle::trusted(handle)).collect();
        Ok(Changes {
            up_to: changed.last().map(|(_, number)| *number),
            everything: changed.iter().find(|(handle, _)| handle == "*").map(|(_, number)| *number),
            products: if handles.is_empty() { Vec::new() } else { self.indexed(&handles).await? },
        })
    }

    async fn indexed(&self, handles: &[Handle]) -> Result<Vec<Indexed>, StoreError> {
        let names: Vec<_> = handles.iter().map(Handle::as_str).collect();
        let entries: Vec<Option<String>> =
            self.connection.send(redis::cmd("HMGET").arg((self.keys.index(), &names))).await?;
        let sold: Vec<Option<i64>> = self
            .connection
            .send(redis::cmd("ZMSCORE").arg((self.keys.till.best_sellers("all"), &names)))
            .await?;
        let cards = self.any_cards(handles).await?;
        let mut cards: HashMap<_, _> =
            cards.into_iter().map(|card| (card.handle.clone(), card)).collect();

        let mut products = Vec::new();
        for (entry, sold) in
            entries.iter().zip(sold).filter_map(|(json, sold)| Some((json.as_ref()?, sold)))
        {
            let (entry, sold): (Entry, _) = (serde_json::from_str(entry)?, sold.unwrap_or(0));
            products.extend(cards.remove(&entry.handle).map(|card| Indexed { entry, card, sold }));
        }
        Ok(products)
    }

    /// A published product at random, and if it can be one that is in stock.
    pub async fn surprise(&self) -> Result<Option<Card>, StoreError> {
        // A negative count gives members in random order. A positive one would not.
        let sample = (self.keys.published(), -(SURPRISES_TRIED as i64));
        let handles: Vec<String> =
            self.connection.send(redis::cmd("SRANDMEMBER").arg(sample)).await?;
        let cards =
            self.cards(&handles.into_iter().map(Handle::trusted).collect::<Vec<_>>()).await?;
        Ok(cards.iter().find(|card| card.available > 0).or(cards.first()).cloned())
    }
}
