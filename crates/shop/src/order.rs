//! The one door for whatever makes or changes an order. The sold-out cache hears of the change
//! before the caller does, so units that were just given up can be claimed at once.

use model::id::{OrderId, SaleId, ShopperId, VariantId};
use model::lifecycle::State;
use model::order::{Action, Checkout, Order, Placement, StoredOrder};
use model::payment::RefundRequest;
use model::refusal::{Code, Refusal};
use model::sale::{Claim, Control, PayRule};
use model::withdrawal::Withdrawal;
use store::events::Kind;
use store::limit::{WITHDRAWALS, WITHDRAWALS_FROM_ADDRESS};
use store::{Outcome, StoreError, granted};

use crate::Shop;
use crate::identity::{Identity, is_signature, signature};
use store::network::network_of;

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

    /// `origin` is the shop's address, for the way back from a payment page.
    pub async fn checkout(
        &self,
        shopper: &ShopperId,
        checkout: &Checkout,
        origin: &str,
    ) -> Outcome<Order> {
        let order = granted!(self.store.checkout(shopper, checkout).await?);
        let (id, placement) = (order.id.clone(), &checkout.placement);
        if order.state == State::Held && !asks_for(placement, &order) {
            // The cart was sent before, and is waiting to be paid for.
            return self.confirm(shopper, &id, placement, origin).await;
        }
        let outcome = self.open_page(order, origin).await?;
        if outcome.is_err()
            && self
                .store
                .any_orders(std::slice::from_ref(&id))
                .await?
                .iter()
                .any(Order::awaits_payment)
        {
            // Without a page it becomes a cart again, so that the same form can be sent once more.
            _ = self.store.cancel(shopper, &id).await?;
        }
        Ok(outcome)
    }

    pub async fn confirm(
        &self,
        shopper: &ShopperId,
        id: &OrderId,
        placement: &Placement,
        origin: &str,
    ) -> Outcome<Order> {
        let mut order = granted!(self.store.confirm(shopper, id, placement).await?);
        let is_late = order.expires_at <= Some(self.store.now());
        if order.pay_url.is_some() && (is_late || !asks_for(placement, &order)) {
            granted!(self.close_page(order).await?);
            order = granted!(self.store.confirm(shopper, id, placement).await?);
        }
        self.after(self.open_page(order, origin).await?)
    }

    pub async fn cancel(&self, shopper: &ShopperId, id: &OrderId) -> Outcome<Order> {
        let mut order = granted!(self.store.cancel(shopper, id).await?);
        if order.pay_url.is_some() {
            granted!(self.close_page(order).await?);
            order = granted!(self.store.cancel(shopper, id).await?);
        }
        self.after(Ok(order))
    }

    pub async fn put_back(
        &self,
        shopper: &ShopperId,
        sale: &SaleId,
        variant: &VariantId,
    ) -> Outcome<Order> {
        let mut outcome = self.store.put_back(shopper, sale, variant).await?;
        if outcome.as_ref().is_err_and(|refused| refused.field.as_deref() == Some("paying"))
            && let Some(order) = self
                .store
                .me(shopper)
                .await?
                .participation_in(sale)
                .and_then(|own| own.order.as_ref())
            && let Some(StoredOrder { order, .. }) = self.store.stored_order(&order.id).await?
            && order.pay_url.is_some()
        {
            granted!(self.close_page(order).await?);
            outcome = self.store.put_back(shopper, sale, variant).await?;
        }
        self.after(outcome)
    }

    /// Lets whoever has a winner's mail confirm that one hold, and pay for it.
    pub(crate) fn pass_to(&self, id: &OrderId) -> String {
        signature(&self.store, "pass", id.as_str())
    }

    /// The order, if this is its pass.
    pub async fn order_by_pass(
        &self,
        id: &OrderId,
        pass: &str,
    ) -> Result<Option<StoredOrder>, StoreError> {
        match is_signature(&self.store, "pass", id.as_str(), pass) {
            true => self.store.stored_order(id).await,
            false => Ok(None),
        }
    }

    pub async fn refund(&self, request: &RefundRequest) -> Outcome<Order> {
        self.after(self.store.refund(request).await?)
    }

    /// `order` is an order's number, with its key or an empty one.
    pub async fn withdraw(
        &self,
        who: &Identity,
        order: (i64, &str),
        notice: &Withdrawal,
    ) -> Outcome<Order> {
        let address = network_of(who.address).to_string();
        let limits = [(WITHDRAWALS, who.shopper.as_str()), (WITHDRAWALS_FROM_ADDRESS, &address)];
        granted!(self.store.admit(&limits).await?);
        self.store.withdraw(&who.shopper, order, notice).await
    }

    /// Where cards work, a sale takes no other way to pay unless its form says so.
    pub fn usual_pay_rule(&self) -> PayRule {
        let is_on = self.store.takes_cards() && self.store.settings().policy.ways.online;
        if is_on { PayRule::Online } else { PayRule::Any }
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

    pub(crate) fn after(&self, outcome: Result<Order, Refusal>) -> Outcome<Order> {
        Ok(outcome
            .inspect(|order| self.sold_out.hear_of(Kind::Order(order.state), order.sale.as_ref())))
    }
}

/// Whether a hold that awaits payment is what this form would make of it.
fn asks_for(placement: &Placement, hold: &Order) -> bool {
    hold.details.as_ref() == Some(&placement.details) && placement.has_seen(&hold.figures())
}
