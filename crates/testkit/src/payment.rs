//! Short ways through paying online, with the test in the part of Stripe.

use model::form::Form;
use model::id::{OrderId, ShopperId, ZoneId};
use model::money::Money;
use model::order::{Checkout, Order, Placement};
use model::payment::{Pay, Payment, PaymentStatus, RefundRequest};
use model::refusal::Refusal;
use store::payment::Paid;
use store::random_token;

use crate::{TestShop, collection};

pub fn paying(pay: Pay) -> Placement {
    let mut placement = collection();
    placement.details.pay = pay;
    placement
}

impl TestShop {
    pub async fn check_out(
        &self,
        shopper: &ShopperId,
        placement: Placement,
    ) -> Result<Order, Refusal> {
        let cart = self.cart(shopper).await.unwrap();
        let checkout = Checkout { token: cart.token, total_seen: cart.total, placement };
        self.checkout(shopper, &checkout).await.unwrap()
    }

    pub async fn add_zone(&self, fields: &[(&str, &str)]) -> ZoneId {
        let (id, form) = (ZoneId::trusted(random_token()), Form::from_iter(fields.iter().copied()));
        self.change_zone(&id, &form.with("name", "Zone")).await.unwrap().unwrap();
        id
    }

    /// Confirms a hold to be paid online, and opens a page for it.
    pub async fn start_paying(&self, shopper: &ShopperId, id: &OrderId) -> Result<Order, Refusal> {
        self.set_has_stripe(true);
        let order = self.confirm(shopper, id, &paying(Pay::Online)).await.unwrap()?;
        let page = Payment {
            id: format!("cs_{}", random_token()),
            status: PaymentStatus::Open,
            amount: order.total,
            currency: "USD".into(),
            created_at: self.now(),
            expires_at: self.now() + 45 * 60_000,
            intent: String::new(),
            dispute: None,
        };
        self.open_payment(id, &page, "https://pay.example/").await.unwrap()
    }

    /// Tells the till that an order's latest page took this much, or with `None` closed unpaid.
    pub async fn page_ends(&self, order: &Order, amount: Option<Money>) -> Order {
        let page = &order.payments.last().unwrap().id;
        let paid = amount.map(|amount| Paid {
            amount,
            currency: "USD".into(),
            intent: format!("pi_{page}"),
        });
        self.settle(&order.id, page, paid.as_ref()).await.unwrap().unwrap()
    }

    pub async fn give_back(&self, id: &OrderId, fields: &[(&str, &str)]) -> Result<Order, Refusal> {
        let form = Form::from_iter(fields.iter().copied()).with("id", id);
        self.refund(&RefundRequest::parse(&form)?).await.unwrap()
    }

    pub async fn reread(&self, order: &Order) -> Order {
        self.any_orders(std::slice::from_ref(&order.id)).await.unwrap().remove(0)
    }
}
