//! Recommendations. Only the ranking is cached: what is published and in stock is asked each time.

use std::sync::Arc;
use std::time::Duration;

use model::board::{BoardQuery, Measure, Period};
use model::catalog::Card;
use model::feature::Feature;
use model::id::{Handle, ShopperId};
use model::suggestion::{Basis, Suggestions, bought_with};
use moka::future::Cache;
use store::StoreError;

use crate::{Error, Shop};

const SHOWN: usize = 4;
const MAX_CANDIDATES: usize = 100;
/// A page does not wait longer for the ledger, and shows best sellers instead.
const LEDGER_TIMEOUT: Duration = Duration::from_millis(250);

pub(crate) struct BoughtTogether(Cache<Handle, Arc<Vec<Handle>>>);

impl BoughtTogether {
    pub fn new() -> Self {
        Self(Cache::builder().max_capacity(10_000).time_to_live(Duration::from_secs(2)).build())
    }
}

impl Shop {
    pub async fn bought_together(&self, handle: &Handle) -> Result<Suggestions, StoreError> {
        let rank = async {
            let read = async { Ok::<_, Error>(self.ledger().await?.baskets_with(handle).await?) };
            let baskets =
                tokio::time::timeout(LEDGER_TIMEOUT, read).await.ok().and_then(Result::ok);
            Arc::new(bought_with(handle, &baskets.unwrap_or_default()))
        };
        let ranked = self.bought_together.0.get_with_by_ref(handle, rank).await;
        self.suggest(Basis::BoughtTogether, &ranked, Some(handle)).await
    }

    pub async fn liked_by_followed(&self, shopper: &ShopperId) -> Result<Suggestions, StoreError> {
        let ranked = if shopper.is_account() && self.store.settings().features.has(Feature::Likes) {
            self.store.liked_by_followed(shopper).await?
        } else {
            Vec::new()
        };
        self.suggest(Basis::LikedByFollowed, &ranked, None).await
    }

    async fn suggest(
        &self,
        basis: Basis,
        ranked: &[Handle],
        but: Option<&Handle>,
    ) -> Result<Suggestions, StoreError> {
        let mut items = self.first_on_sale(ranked).await?;
        if !items.is_empty() {
            return Ok(Suggestions { basis, items });
        }
        for limit in [2 * SHOWN, MAX_CANDIDATES] {
            let query = BoardQuery { limit, ..BoardQuery::new(Measure::Sales, Period::All) };
            let rows = self.store.board(&query).await?.unwrap_or_default().entries;
            let is_whole = rows.len() < limit;
            let best = rows.into_iter().map(|row| row.handle).filter(|handle| Some(handle) != but);
            items = self.first_on_sale(&best.collect::<Vec<_>>()).await?;
            if is_whole || items.len() == SHOWN {
                break;
            }
        }
        Ok(Suggestions { basis: Basis::BestSellers, items })
    }

    async fn first_on_sale(&self, ranked: &[Handle]) -> Result<Vec<Card>, StoreError> {
        let mut cards = Vec::new();
        for some in ranked[..ranked.len().min(MAX_CANDIDATES)].chunks(2 * SHOWN) {
            cards.extend(
                self.store.cards(some).await?.into_iter().filter(|card| card.available > 0),
            );
            if cards.len() >= SHOWN {
                break;
            }
        }
        cards.truncate(SHOWN);
        Ok(cards)
    }
}
