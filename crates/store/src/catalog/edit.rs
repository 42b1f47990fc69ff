//! Changing products and their stock.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use model::catalog::{Adjustment, Label, MAX_STOCK, MAX_VARIANTS, Product, ProductEdit};

use super::{Description, Entry};
use crate::script::{NO_ARGS, Script, json, script};
use crate::search_index::SECTION_SIZE;
use crate::{Outcome, Store, StoreError};

static PRICE: Script = script!("price.lua");
static DESCRIBE: Script = script!("describe.lua");
static ANNOUNCE: Script = script!("announce.lua");
static ADJUST: Script = script!("adjust.lua");

impl Description {
    pub(super) fn text(&self) -> String {
        format!("{}\n{}", self.description, self.description_zh)
    }

    fn edited(self, edit: ProductEdit) -> Self {
        let pictures = edit.pictures.unwrap_or(self.pictures);
        let mut alts = edit.alts.map_or(self.alts, BTreeMap::from_iter);
        alts.retain(|picture, text| !text.is_empty() && pictures.contains(picture));
        Self {
            title: edit.title,
            title_zh: edit.title_zh.unwrap_or(self.title_zh),
            description: edit.description.unwrap_or(self.description),
            description_zh: edit.description_zh.unwrap_or(self.description_zh),
            pictures,
            alts,
            option_names: edit.option_names.unwrap_or(self.option_names),
            option_names_zh: edit.option_names_zh.unwrap_or(self.option_names_zh),
            tags: edit.tags.unwrap_or(self.tags),
            tax: edit.tax.unwrap_or(self.tax),
            status: edit.status.unwrap_or(self.status),
        }
    }
}

impl Store {
    pub async fn save_product(&self, edit: &ProductEdit) -> Outcome<Product> {
        if let Err(refusal) = self.write_product(edit).await? {
            return Ok(Err(refusal));
        }
        self.announce_catalog().await?;
        self.any_product(&edit.handle).await
    }

    /// Several steps, on two shards. The product shows only once it is described, and all can be repeated.
    /// Other servers' caches keep the old one until [`Self::announce_catalog`].
    pub async fn write_product(&self, edit: &ProductEdit) -> Outcome<()> {
        let handle = &edit.handle;
        let described = self.description(handle).await?.unwrap_or_default().edited(edit.clone());
        let Description { title, title_zh, status, tags, tax, .. } = described.clone();
        let label = Label {
            handle: handle.clone(),
            title: title.clone(),
            title_zh: title_zh.clone(),
            option: String::new(),
            option_zh: String::new(),
            picture: described.pictures.first().cloned().unwrap_or_default(),
        };
        let args =
            (json(&label), status.as_str(), json(&edit.variants), MAX_VARIANTS, tax.as_str());
        let skus = match self.till(&PRICE, args).outcome::<Option<_>>().await? {
            Ok(skus) => skus.unwrap_or_default(),
            Err(refusal) => return Ok(Err(refusal)),
        };
        let text_digest =
            BuildHasherDefault::<DefaultHasher>::new().hash_one(described.text()) as u32;
        let entry = Entry {
            handle: handle.clone(),
            place: 0,
            title,
            title_zh,
            status,
            skus,
            tags,
            text_digest,
        };
        let keys = &self.keys;
        let keys =
            (keys.description(handle), keys.index(), keys.newest(), keys.published(), keys.tags());
        let args = (handle.as_str(), json(&described), json(&entry), SECTION_SIZE);
        self.call(&DESCRIBE, keys, args).value::<()>().await?;
        self.reindex(handle).await.map(Ok)
    }

    pub async fn announce_catalog(&self) -> Result<(), StoreError> {
        self.till(&ANNOUNCE, NO_ARGS).value().await
    }

    /// Returns the units now available.
    pub async fn adjust_stock(&self, adjustment: &Adjustment) -> Outcome<i64> {
        let Adjustment { variant, change, reason, op } = adjustment;
        let args = (variant.as_str(), change, reason, self.id_for("stock", op.as_ref()), MAX_STOCK);
        self.till(&ADJUST, args).outcome().await
    }
}
