//! Stock that is tied up in unpaid orders, and freeing it.

use model::unpaid::Unpaid;
use store::StoreError;

use crate::Shop;

impl Shop {
    pub async fn unpaid(&self) -> Result<Unpaid, StoreError> {
        let (networks, lapsing) =
            tokio::try_join!(self.store.unpaid_networks(), self.store.lapsing_orders())?;
        let units = async { self.ledger().await.ok()?.unpaid_units().await.ok() };
        Ok(Unpaid { units: units.await, networks, lapsing })
    }

    /// Gives how many orders were cancelled. One that is paid meanwhile stays.
    pub async fn cancel_unpaid_from(&self, network: &str) -> Result<usize, StoreError> {
        let mut cancelled = 0;
        for order in self.store.unpaid_from(network).await? {
            let outcome = self.after(self.store.cancel_if_unpaid(&order).await?)?;
            cancelled += usize::from(outcome.is_ok());
        }
        Ok(cancelled)
    }
}
