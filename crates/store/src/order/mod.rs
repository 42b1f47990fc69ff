//! Orders: reading them, confirming a hold, and cancelling.

mod merchant;
pub(crate) mod placement;
mod withdrawal;

use model::id::{OrderId, ShopperId};
use model::order::{Order, Placement};

use self::placement::Purchase;
use crate::script::{Script, script};
use crate::{Outcome, Store, StoreError, granted};

static READ: Script = script!("read.lua");
static LIST: Script = script!("list.lua");
static CONFIRM: Script = script!("confirm.lua");
static CANCEL: Script = script!("cancel.lua");

#[derive(serde::Deserialize)]
struct Found {
    order: Order,
    own: bool,
}

impl Store {
    /// For the order's owner, or for whoever has its secret. Also says which of the two it is.
    pub async fn order(
        &self,
        shopper: &ShopperId,
        id: &OrderId,
        key: &str,
    ) -> Outcome<(Order, bool)> {
        let found = self.till(&READ, (shopper.as_str(), id.as_str(), key)).outcome().await?;
        Ok(found.map(|Found { order, own }| (order, own)))
    }

    /// A shopper's orders, newest first.
    pub async fn orders(
        &self,
        shopper: &ShopperId,
        skip: usize,
        count: usize,
    ) -> Result<Vec<Order>, StoreError> {
        self.till(&LIST, (shopper.as_str(), skip, skip + count - 1)).list().await
    }

    pub async fn confirm(
        &self,
        shopper: &ShopperId,
        id: &OrderId,
        placement: &Placement,
    ) -> Outcome<Order> {
        let (hold, _) = granted!(self.order(shopper, id, "").await?);
        let call = |quoted, today| {
            self.till_replicated(&CONFIRM, (shopper.as_str(), id.as_str(), quoted, today))
        };
        let purchase = Purchase {
            goods: hold.goods(),
            is_online_only: hold.is_online_only,
            is_in_sale: hold.sale.is_some(),
        };
        self.place(placement, purchase, call).await
    }

    pub async fn cancel(&self, shopper: &ShopperId, id: &OrderId) -> Outcome<Order> {
        self.on_today(|today| self.till_replicated(&CANCEL, (shopper.as_str(), id.as_str(), today)))
            .await
    }
}
