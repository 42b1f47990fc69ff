//! The one door for whatever makes or changes an order. The sold-out cache hears of the change
//! before the caller does, so units that were just given up can be claimed at once.

use model::id::{OrderId, SaleId, ShopperId};
use model::order::{Action, Checkout, Order, Placement};
use model::refusal::{Code, Refusal};
use model::sale::{Claim, Control};
use store::Outcome;
use store::events::Kind;

use crate::Shop;
use crate::identity::Identity;

impl Shop {
    /// For a caller whose session has not been checked.
    pub async fn claim_as(&self, who: &Identity, claim: &Claim) -> Outcome<Order> {
        if let Some(refusal) = self.refuse_from_memory(&who.shopper, claim) {
            return Ok(Err(refusal));
        }
        match who.is_current(&self.store).await? {
            true => self.claim(&who.shopper, claim).await,
            false => Ok(Err(Refusal::about("account", Code::SignInRequired))),
        }
    }

    /// Claims units, unless the sold-out cache already knows that the answer is no.
    pub async fn claim(&self, shopper: &ShopperId, claim: &Claim) -> Outcome<Order> {
        if let Some(refusal) = self.refuse_from_memory(shopper, claim) {
            return Ok(Err(refusal));
        }
        let outcome = self.store.claim(shopper, claim).await?;
        if let Err(Refusal { code: Code::SoldOut | Code::NotOpen | Code::SignInRequired, .. }) =
            outcome
        {
            self.take_snapshot(&claim.sale);
        }
        self.after(outcome)
    }

    pub async fn checkout(&self, shopper: &ShopperId, checkout: &Checkout) -> Outcome<Order> {
        self.after(self.store.checkout(shopper, checkout).await?)
    }

    pub async fn confirm(
        &self,
        shopper: &ShopperId,
        id: &OrderId,
        placement: &Placement,
    ) -> Outcome<Order> {
        self.after(self.store.confirm(shopper, id, placement).await?)
    }

    pub async fn cancel(&self, shopper: &ShopperId, id: &OrderId) -> Outcome<Order> {
        self.after(self.store.cancel(shopper, id).await?)
    }

    pub async fn manage(&self, id: &OrderId, action: Action, tracking: &str) -> Outcome<Order> {
        self.after(self.store.manage(id, action, tracking).await?)
    }

    /// Resuming a sale, or closing it, may give out holds.
    pub async fn control_sale(&self, id: &SaleId, control: Control) -> Outcome<()> {
        let outcome = self.store.control_sale(id, control).await?;
        self.sold_out.outdate(id);
        Ok(outcome)
    }

    fn after(&self, outcome: Result<Order, Refusal>) -> Outcome<Order> {
        Ok(outcome
            .inspect(|order| self.sold_out.hear_of(Kind::Order(order.state), order.sale.as_ref())))
    }
}
