//! Sales as the merchant sees them.

use futures::future::try_join_all;
use model::id::{OrderId, SaleId};
use model::sale::{Control, Sale};

use crate::script::{Script, script, word};
use crate::{Outcome, Store, StoreError};

static CONTROL: Script = script!("control.lua");

impl Store {
    pub async fn control_sale(&self, id: &SaleId, control: Control) -> Outcome<()> {
        let outcome = self.till(&CONTROL, (id.as_str(), word(&control))).outcome().await?;
        self.sweep().await?;
        Ok(outcome)
    }

    /// Closed ones too, newest first.
    pub async fn all_sales(&self, skip: usize, count: usize) -> Result<Vec<Sale>, StoreError> {
        let ids = self.connection.latest(&self.keys.till.sales(), skip, count).await?;
        let ids: Vec<_> = ids.into_iter().map(SaleId::trusted).collect();
        let sales = try_join_all(ids.iter().map(|id| self.read_sale(id, 0))).await?;
        Ok(sales.into_iter().flatten().map(Sale::summary).collect())
    }

    /// The live orders of a sale whose numbers are above `after`, in order.
    pub async fn winning_orders(
        &self,
        id: &SaleId,
        after: i64,
        count: usize,
    ) -> Result<Vec<OrderId>, StoreError> {
        let range =
            (self.keys.till.sale_winners(id), after + 1, "+inf", "BYSCORE", "LIMIT", 0, count);
        let ids: Vec<String> = self.connection.send(redis::cmd("ZRANGE").arg(range)).await?;
        Ok(ids.into_iter().map(OrderId::trusted).collect())
    }
}
