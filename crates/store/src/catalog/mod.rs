//! Products. The till says what is for sale and at what price; the catalog describes it.

use model::board::Measure;
use model::catalog::{
    Adjustment, Card, Label, Listing, MOST_STOCK, MOST_VARIANTS, PAGE_SIZE, Product, ProductEdit,
    Variant,
};
use model::id::Handle;
use model::refusal::Refusal;
use serde::{Deserialize, Serialize};

use crate::script::{Script, json, script};
use crate::{Fault, Outcome, Store, random_token};

static PRICE: Script = script!("price.lua");
static DESCRIBE: Script = script!("describe.lua");
static ADJUST: Script = script!("adjust.lua");
static VARIANTS: Script = script!("variants.lua");
static CARDS: Script = script!("cards.lua");

#[derive(Default, Serialize, Deserialize)]
struct Description {
    title: String,
    title_zh: String,
    description: String,
    description_zh: String,
    picture: String,
    tags: Vec<String>,
}

impl Description {
    fn edited(self, edit: ProductEdit) -> Self {
        Self {
            title: edit.title,
            title_zh: edit.title_zh.unwrap_or(self.title_zh),
            description: edit.description.unwrap_or(self.description),
            description_zh: edit.description_zh.unwrap_or(self.description_zh),
            picture: edit.picture.unwrap_or(self.picture),
            tags: edit.tags.unwrap_or(self.tags),
        }
    }

    fn label(&self, handle: &Handle) -> Label {
        Label {
            handle: handle.clone(),
            title: self.title.clone(),
            title_zh: self.title_zh.clone(),
            option: String::new(),
            option_zh: String::new(),
            picture: self.picture.clone(),
        }
    }
}

impl Store {
    /// Two steps, on two shards. The product shows only after the second, and both can be repeated.
    pub async fn save_product(&self, edit: &ProductEdit) -> Outcome<Product> {
        let handle = &edit.handle;
        let described = self.description(handle).await?.unwrap_or_default().edited(edit.clone());
        let args = (json(&described.label(handle)), json(&edit.variants), MOST_VARIANTS);
        if let Err(refusal) = self.till(&PRICE, args).outcome::<()>().await? {
            return Ok(Err(refusal));
        }
        let keys = (self.keys.description(handle), self.keys.newest());
        self.link.call(&DESCRIBE, keys, (handle.as_str(), json(&described))).value::<()>().await?;
        self.product(handle).await
    }

    /// Returns the units now available.
    pub async fn adjust_stock(&self, adjustment: &Adjustment) -> Outcome<i64> {
        let Adjustment { variant, change, reason } = adjustment;
        let args = (variant.as_str(), change, reason, random_token(), MOST_STOCK);
        self.till(&ADJUST, args).outcome().await
    }

    pub async fn product(&self, handle: &Handle) -> Outcome<Product> {
        let (described, variants, sales_rank, views_rank) = tokio::try_join!(
            self.description(handle),
            self.till(&VARIANTS, handle.as_str()).list::<Variant>(),
            self.rank_today(Measure::Sales, handle),
            self.rank_today(Measure::Views, handle),
        )?;
        let Some(described) = described else { return Ok(Err(Refusal::not_found("handle"))) };
        let Description { title, title_zh, description, description_zh, picture, tags } = described;
        Ok(Ok(Product {
            handle: handle.clone(),
            title,
            title_zh,
            description,
            description_zh,
            picture,
            tags,
            variants,
            sales_rank,
            views_rank,
        }))
    }

    /// One page of the catalog, newest first. Pages count from 1.
    pub async fn products(&self, page: usize) -> Result<Listing, Fault> {
        let (newest, first) = (self.keys.newest(), (page - 1) * PAGE_SIZE);
        let (mut count, mut range) = (redis::cmd("ZCARD"), redis::cmd("ZRANGE"));
        let (total, handles): (_, Vec<String>) = tokio::try_join!(
            self.link.send(count.arg(&newest)),
            self.link.send(range.arg((&newest, first, first + PAGE_SIZE - 1, "REV"))),
        )?;
        let handles: Vec<_> = handles.into_iter().map(Handle::trusted).collect();
        Ok(Listing { total, page, items: self.cards(&handles).await? })
    }

    /// In the order given, leaving out what does not exist.
    pub async fn cards(&self, handles: &[Handle]) -> Result<Vec<Card>, Fault> {
        if handles.is_empty() {
            return Ok(Vec::new());
        }
        self.till(&CARDS, handles.iter().map(Handle::as_str).collect::<Vec<_>>()).list().await
    }

    async fn description(&self, handle: &Handle) -> Result<Option<Description>, Fault> {
        let key = self.keys.description(handle);
        let stored: Option<String> = self.link.send(redis::cmd("GET").arg(key)).await?;
        Ok(stored.as_deref().map(serde_json::from_str).transpose()?)
    }
}
