//! Products. The till says what is for sale and at what price; the catalog describes it.

mod bulk;
mod copying;
mod edit;

use std::collections::BTreeMap;

use model::board::Measure;
use model::catalog::{Card, Listing, MAX_STOCK, PAGE_SIZE, Product, Status, Variant};
use model::feature::Feature;
use model::id::Handle;
use model::refusal::Refusal;
use model::tax::TaxClass;
use serde::{Deserialize, Serialize};

use crate::script::{Script, script};
use crate::{Outcome, Store, StoreError};

static VARIANTS: Script = script!("variants.lua");
static CARDS: Script = script!("cards.lua");

const CARDS_AT_ONCE: usize = 100;

/// The part of a product that only the merchant changes.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Description {
    title: String,
    title_zh: String,
    description: String,
    description_zh: String,
    pictures: Vec<String>,
    /// By the picture's address.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    alts: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    option_names: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    option_names_zh: String,
    tags: Vec<String>,
    #[serde(default)]
    tax: TaxClass,
    pub status: Status,
}

/// Enough to find a product by.
#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    pub handle: Handle,
    /// From 1, in order of creation.
    pub place: usize,
    pub title: String,
    pub title_zh: String,
    pub status: Status,
    #[serde(default)]
    pub skus: Vec<String>,
    #[serde(default)]
    pub tags: Vec<String>,
    /// Changes when its descriptions do.
    #[serde(default)]
    pub text_digest: u32,
}

impl Store {
    /// As shoppers may see it.
    pub async fn product(&self, handle: &Handle) -> Outcome<Product> {
        let is_for_sale = |product: &Product| product.status.is_for_sale();
        Ok(self
            .any_product(handle)
            .await?
            .ok()
            .filter(is_for_sale)
            .ok_or(Refusal::not_found("handle")))
    }

    pub async fn any_product(&self, handle: &Handle) -> Outcome<Product> {
        match self.description(handle).await? {
            Some(described) => self.with_stock(handle, described).await.map(Ok),
            None => Ok(Err(Refusal::not_found("handle"))),
        }
    }

    pub async fn description(&self, handle: &Handle) -> Result<Option<Description>, StoreError> {
        let key = self.keys.description(handle);
        let stored: Option<String> = self.connection.send(redis::cmd("GET").arg(key)).await?;
        Ok(stored.as_deref().map(serde_json::from_str).transpose()?)
    }

    /// Each one's descriptions in both languages, as one text.
    pub async fn texts(&self, handles: &[Handle]) -> Result<Vec<String>, StoreError> {
        let mut texts = Vec::new();
        for some in handles.chunks(CARDS_AT_ONCE) {
            let keys: Vec<_> = some.iter().map(|handle| self.keys.description(handle)).collect();
            for stored in
                self.connection.send::<Vec<Option<String>>>(redis::cmd("MGET").arg(keys)).await?
            {
                let described: Option<Description> =
                    stored.as_deref().map(serde_json::from_str).transpose()?;
                texts.push(described.unwrap_or_default().text());
            }
        }
        Ok(texts)
    }

    /// Adds what changes with every order, and so is never cached.
    pub async fn with_stock(
        &self,
        handle: &Handle,
        described: Description,
    ) -> Result<Product, StoreError> {
        let rank = async |by| match self.settings().features.has(Feature::Boards) {
            true => self.rank_today(by, handle).await,
            false => Ok(None),
        };
        let (variants, sales_rank, views_rank) = tokio::try_join!(
            self.till(&VARIANTS, (handle.as_str(), MAX_STOCK)).list::<Variant>(),
            rank(Measure::Sales),
            rank(Measure::Views),
        )?;
        let Description { pictures, alts, .. } = &described;
        let alt = |picture| alts.get(picture).cloned().unwrap_or_default();
        Ok(Product {
            handle: handle.clone(),
            picture: pictures.first().cloned().unwrap_or_default(),
            alts: if alts.is_empty() { Vec::new() } else { pictures.iter().map(alt).collect() },
            title: described.title,
            title_zh: described.title_zh,
            description: described.description,
            description_zh: described.description_zh,
            pictures: described.pictures,
            option_names: described.option_names,
            option_names_zh: described.option_names_zh,
            status: described.status,
            tags: described.tags,
            tax: described.tax,
            variants,
            sales_rank,
            views_rank,
        })
    }

    /// One page of what is published, newest first. Pages count from 1.
    pub async fn products(&self, page: usize) -> Result<Listing, StoreError> {
        let (newest, first) = (self.keys.newest(), (page - 1) * PAGE_SIZE);
        let (mut count, mut range) = (redis::cmd("ZCARD"), redis::cmd("ZRANGE"));
        let (total, handles): (_, Vec<String>) = tokio::try_join!(
            self.connection.send(count.arg(&newest)),
            self.connection.send(range.arg((&newest, first, first + PAGE_SIZE - 1, "REV"))),
        )?;
        let handles: Vec<_> = handles.into_iter().map(Handle::trusted).collect();
        Ok(Listing { total, page, items: self.cards(&handles).await? })
    }

    /// In the order given, leaving out what is not published.
    pub async fn cards(&self, handles: &[Handle]) -> Result<Vec<Card>, StoreError> {
        let mut cards = self.any_cards(handles).await?;
        cards.retain(|card| card.status == Status::Published);
        Ok(cards)
    }

    pub async fn any_cards(&self, handles: &[Handle]) -> Result<Vec<Card>, StoreError> {
        let mut cards = Vec::new();
        for some in handles.chunks(CARDS_AT_ONCE) {
            let some: Vec<_> = some.iter().map(Handle::as_str).collect();
            cards.extend(self.till(&CARDS, (MAX_STOCK, some)).list::<Card>().await?);
        }
        Ok(cards)
    }

    /// Every product, newest first.
    pub async fn catalog_index(&self) -> Result<Vec<Entry>, StoreError> {
        let stored = self.connection.scan("HSCAN", &self.keys.index()).await?;
        let mut entries: Vec<Entry> =
            stored.values().map(|json| serde_json::from_str(json)).collect::<Result<_, _>>()?;
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.place));
        Ok(entries)
    }
}
