//! What only a sale of several products needs.

use std::collections::BTreeSet;

use futures::future::try_join_all;
use model::catalog::{ProductEdit, Status};
use model::drop::Demand;
use model::form::Form;
use model::id::{Handle, SaleId, ShopperId, VariantId};
use model::order::Order;
use model::sale::Sale;

use crate::script::{Script, script};
use crate::{Outcome, Store, StoreError};

static PUT_BACK: Script = script!("put_back.lua");

impl Store {
    pub async fn put_back(
        &self,
        shopper: &ShopperId,
        sale: &SaleId,
        variant: &VariantId,
    ) -> Outcome<Order> {
        self.till_replicated(&PUT_BACK, (shopper.as_str(), sale.as_str(), variant.as_str()))
            .outcome()
            .await
    }

    /// Publishes the products that were drafts when they were put in a drop, and still are.
    pub async fn publish_drafts(&self, sale: &SaleId) -> Result<(), StoreError> {
        let key = self.keys.till.sale(sale);
        let mut drafts = self.connection.scan("HSCAN", &key).await?;
        drafts.retain(|field, _| field.ends_with(":draft"));
        for handle in BTreeSet::from_iter(drafts.values()) {
            let Ok(product) = self.any_product(&Handle::trusted(handle)).await? else { continue };
            let (first, form) = (
                &product.variants[0],
                Form::default().with("handle", handle).with("title", &product.title),
            );
            let form = form
                .with("variant", &first.id)
                .with("option", &first.option)
                .with("price", first.price);
            if let (Status::Draft, Ok(edit)) =
                (product.status, ProductEdit::parse(&form.with("status", "published")))
            {
                _ = self.write_product(&edit).await?;
            }
        }
        self.announce_catalog().await?;
        if drafts.is_empty() {
            Ok(())
        } else {
            self.write(redis::cmd("HDEL").arg(key).arg(Vec::from_iter(drafts.keys()))).await
        }
    }

    /// For each of its variants.
    pub async fn demand(&self, sale: &Sale) -> Result<Vec<Demand>, StoreError> {
        let till = &self.keys.till;
        try_join_all(sale.variants.iter().map(async |variant| {
            let gone = (till.sale(&sale.id), format!("{}:gone_after", variant.id));
            Ok(Demand {
                wanted: self
                    .connection
                    .send(redis::cmd("PFCOUNT").arg(till.sale_wanted(&sale.id, &variant.id)))
                    .await?,
                gone_after_ms: self.connection.send(redis::cmd("HGET").arg(gone)).await?,
            })
        }))
        .await
    }
}
