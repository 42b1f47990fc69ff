//! Orders as the merchant and the ledger see them: everyone's, and with more that can be done.

use std::collections::{BTreeSet, HashMap};

use model::id::{OrderId, VariantId};
use model::live::Revision;
use model::order::{Action, Order, StoredOrder};
use model::refusal::Refusal;

use crate::connection::Connection;
use crate::script::{Script, script, word};
use crate::{Outcome, Store, StoreError};

static MANAGE: Script = script!("manage.lua");
static SKUS: Script = script!("skus.lua");
static SWEEP: Script = script!("sweep.lua");

impl Store {
    /// `tracking` is kept with any action, and only `Track` can clear it.
    pub async fn manage(&self, id: &OrderId, action: Action, tracking: &str) -> Outcome<Order> {
        self.act_on(id, &word(&action), tracking).await
    }

    /// Leaves an order alone that has been paid for, however lately.
    pub async fn cancel_if_unpaid(&self, id: &OrderId) -> Outcome<Order> {
        self.act_on(id, "cancel_unpaid", "").await
    }

    async fn act_on(&self, id: &OrderId, action: &str, tracking: &str) -> Outcome<Order> {
        self.on_today(|today| {
            self.till_replicated(&MANAGE, (id.as_str(), action, tracking, today, &*self.staff))
        })
        .await
    }

    /// Cancels the orders that were not paid in time. Any server may, at any time.
    pub async fn sweep_unpaid(&self) -> Result<Vec<String>, StoreError> {
        self.sweep_with(&SWEEP).await
    }

    pub async fn order_count(&self) -> Result<usize, StoreError> {
        self.connection.send(redis::cmd("LLEN").arg(self.keys.till.orders())).await
    }

    /// Some of all orders, holds included, oldest first.
    pub async fn order_ids(&self, skip: usize, count: usize) -> Result<Vec<OrderId>, StoreError> {
        let range = (self.keys.till.orders(), skip, skip + count - 1);
        let ids: Vec<String> = self.connection.send(redis::cmd("LRANGE").arg(range)).await?;
        Ok(ids.into_iter().map(OrderId::trusted).collect())
    }

    /// Holds too, newest first.
    pub async fn latest_orders(&self, skip: usize, count: usize) -> Result<Vec<Order>, StoreError> {
        let ids = self.connection.latest(&self.keys.till.orders(), skip, count).await?;
        self.any_orders(&ids.into_iter().map(OrderId::trusted).collect::<Vec<_>>()).await
    }

    /// In the order given, leaving out what does not exist.
    pub async fn stored_orders(&self, ids: &[OrderId]) -> Result<Vec<StoredOrder>, StoreError> {
        self.read_stored(&self.connection, ids).await
    }

    /// The same once the replicas have them, so that the ledger has nothing a failover could undo.
    pub async fn replicated_orders(&self, ids: &[OrderId]) -> Result<Vec<StoredOrder>, StoreError> {
        self.read_stored(&self.replicated, ids).await
    }

    async fn read_stored(
        &self,
        connection: &Connection,
        ids: &[OrderId],
    ) -> Result<Vec<StoredOrder>, StoreError> {
        let mut orders = Vec::new();
        for some in ids.chunks(500) {
            let keys: Vec<_> = some.iter().map(|id| self.keys.till.order(id)).collect();
            for text in connection.send::<Vec<Option<String>>>(redis::cmd("MGET").arg(keys)).await?
            {
                orders
                    .extend(text.as_deref().map(serde_json::from_str::<StoredOrder>).transpose()?);
            }
        }
        Ok(orders)
    }

    /// Gives each line the SKU that its variant has now.
    pub async fn add_skus(&self, orders: Vec<&mut Order>) -> Result<(), StoreError> {
        let mut lines: Vec<_> = orders.into_iter().flat_map(|order| &mut order.lines).collect();
        for some in lines.chunks_mut(500) {
            let ids = Vec::from_iter(BTreeSet::from_iter(
                some.iter().map(|line| line.variant.to_string()),
            ));
            let skus: HashMap<VariantId, String> = self.till(&SKUS, ids).value().await?;
            for line in some {
                line.sku = skus.get(&line.variant).cloned().unwrap_or_default();
            }
        }
        Ok(())
    }

    pub async fn revision_of(&self, id: &OrderId) -> Outcome<Revision> {
        let stored = self.stored_order(id).await?;
        Ok(stored
            .map(|stored| Revision { revision: stored.revision })
            .ok_or(Refusal::not_found("order")))
    }

    pub async fn stored_order(&self, id: &OrderId) -> Result<Option<StoredOrder>, StoreError> {
        Ok(self.stored_orders(std::slice::from_ref(id)).await?.pop())
    }

    pub async fn any_orders(&self, ids: &[OrderId]) -> Result<Vec<Order>, StoreError> {
        Ok(self.stored_orders(ids).await?.into_iter().map(|stored| stored.order).collect())
    }
}
