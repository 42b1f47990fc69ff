//! The catalog, the orders and a sale's winners as CSV. All come from Redis, a page at a time.

use std::io::Write;

use futures::future::try_join_all;
use import::export::Sheet;
use model::id::SaleId;

use crate::{Error, Shop};

const AT_ONCE: usize = 100;

pub enum Export {
    Catalog,
    /// Those that were placed, also if they were cancelled later.
    Orders,
    /// Held ones too, in the order they were won.
    Winners(SaleId),
}

impl Shop {
    pub async fn export(&self, what: &Export, out: impl Write) -> Result<(), Error> {
        let (store, context) = (&self.store, self.context());
        let mut sheet = match what {
            Export::Catalog => Sheet::for_catalog(out, &context)?,
            Export::Orders | Export::Winners(_) => Sheet::for_orders(out, &context)?,
        };
        match what {
            Export::Catalog => {
                for some in store.catalog_index().await?.chunks(AT_ONCE) {
                    let products =
                        try_join_all(some.iter().map(|entry| store.any_product(&entry.handle)))
                            .await?;
                    products.iter().flatten().try_for_each(|product| sheet.add_product(product))?;
                }
            }
            Export::Orders => {
                for skip in (0..store.order_count().await?).step_by(AT_ONCE) {
                    let orders = store.any_orders(&store.order_ids(skip, AT_ONCE).await?).await?;
                    orders
                        .iter()
                        .filter(|order| order.placed_at.is_some())
                        .try_for_each(|order| sheet.add_order(order))?;
                }
            }
            Export::Winners(sale) => {
                let mut after = 0;
                loop {
                    let orders = store
                        .any_orders(&store.winning_orders(sale, after, AT_ONCE).await?)
                        .await?;
                    orders.iter().try_for_each(|order| sheet.add_order(order))?;
                    let Some(last) = orders.last() else { break };
                    after = last.number;
                }
            }
        }
        Ok(sheet.finish()?)
    }
}
