//! Changing products and their stock.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use futures::future::try_join_all;
use model::catalog::{Adjustment, Label, MAX_STOCK, MAX_VARIANTS, Product, ProductEdit};
use model::refusal::Refusal;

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

    /// Other servers' caches keep the old one until [`Self::announce_catalog`].
    pub async fn write_product(&self, edit: &ProductEdit) -> Outcome<()> {
        Ok(self.write_together(std::slice::from_ref(edit)).await?.swap_remove(0))
    }

    /// Several steps, on two shards. A product shows only once it is described, and all can be repeated.
    pub(super) async fn write_together(
        &self,
        edits: &[ProductEdit],
    ) -> Result<Vec<Result<(), Refusal>>, StoreError> {
        let priced = try_join_all(edits.iter().map(|edit| self.price(edit))).await?;
        let (keys, products) = (&self.keys, || priced.iter().flatten());
        let descriptions: Vec<_> =
            products().map(|(_, entry)| keys.description(&entry.handle)).collect();
        let texts: Vec<_> =
            products().flat_map(|(described, entry)| [json(described), json(entry)]).collect();
        let keys = (keys.index(), keys.newest(), keys.published(), keys.tags(), descriptions);
        self.call(&DESCRIBE, keys, (SECTION_SIZE, texts)).value::<()>().await?;
        try_join_all(products().map(|(_, entry)| self.reindex(&entry.handle))).await?;
        Ok(priced.into_iter().map(|outcome| outcome.map(drop)).collect())
    }

    /// The till's part. Gives what is then to be stored in the catalog.
    async fn price(&self, edit: &ProductEdit) -> Outcome<(Description, Entry)> {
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
        Ok(Ok((described, entry)))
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
