//! The catalog, the orders, a sale's winners and the subscribers as CSV. All come from Redis, a page at a time.

use std::collections::{HashMap, HashSet};
use std::io::Write;

use futures::future::try_join_all;
use import::export::Sheet;
use model::id::SaleId;
use model::reminder::Reminder;

use crate::{Error, Shop};

const AT_ONCE: usize = 100;

pub enum Export {
    Catalog,
    /// Those that were placed, also if they were cancelled later.
    Orders,
    /// Held ones too, in the order they were won.
    Winners(SaleId),
    /// Those who agreed to hear of new drops. With the shop's address, for their links to unsubscribe.
    Subscribers(String),
}

impl Shop {
    pub async fn export(&self, what: &Export, out: impl Write) -> Result<(), Error> {
        let (store, context) = (&self.store, self.context());
        let mut sheet = match what {
            Export::Catalog => Sheet::for_catalog(out, &context)?,
            Export::Orders | Export::Winners(_) => Sheet::for_orders(out, &context)?,
            Export::Subscribers(_) => Sheet::for_subscribers(out, &context)?,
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
            Export::Subscribers(origin) => {
                let agreed = HashMap::<_, _>::from_iter(store.reminded(&Reminder::NewDrops).await?);
                let mut subscribers = store.emails(&Vec::from_iter(agreed.keys().cloned())).await?;
                subscribers.sort_by_key(|(shopper, _)| agreed[shopper]);
                let mut listed = HashSet::new();
                for (shopper, email) in subscribers {
                    let mailbox = store.mailbox_id(&email.address);
                    let link = format!("{origin}/unsubscribe/{mailbox}");
                    if listed.insert(mailbox) {
                        sheet.add_subscriber(&email, &store.wall_time(agreed[&shopper]), &link)?;
                    }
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
