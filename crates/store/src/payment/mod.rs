//! The till's records of payments and refunds. Nothing here calls Stripe: it is told what Stripe said.

use std::sync::atomic::Ordering::Relaxed;

use model::Millis;
use model::id::OrderId;
use model::money::Money;
use model::order::Order;
use model::payment::{Dispute, Payment, RefundRequest, RefundStatus};
use serde::Serialize;

use crate::script::{Script, json, script};
use crate::{Outcome, Store, StoreError};

static OPEN: Script = script!("open.lua");
static SETTLE: Script = script!("settle.lua");
static REFUND: Script = script!("refund.lua");
static REFUND_NEWS: Script = script!("refund_news.lua");
static DISPUTE: Script = script!("dispute.lua");
static RESTORED: Script = script!("restored.lua");

/// How long after a page opens it is first asked about.
pub const FIRST_POLL_MS: Millis = 2000;

/// What was taken on a payment page.
#[derive(Clone, Debug, Serialize)]
pub struct Paid {
    pub amount: Money,
    pub currency: String,
    pub intent: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct RefundNews {
    /// The shop's own, or empty for a refund that it did not ask for.
    pub id: String,
    /// `None` if Stripe refused to make it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stripe_id: Option<String>,
    pub amount: Money,
    pub status: RefundStatus,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<String>,
}

impl Store {
    /// Says whether this process has a key that Stripe has not rejected.
    pub fn set_has_stripe(&self, has_stripe: bool) {
        self.has_stripe.store(has_stripe, Relaxed);
    }

    /// Whether payments are pretend: in a workshop, a rehearsal, or a demo that has neither a key
    /// nor a name of the merchant's own.
    pub fn pretends(&self) -> bool {
        let settings = self.settings();
        settings.is_practice() || (settings.is_only_a_demo() && !self.has_stripe.load(Relaxed))
    }

    pub fn takes_cards(&self) -> bool {
        self.has_stripe.load(Relaxed) && !self.settings().is_practice()
    }

    pub fn can_pay_online(&self) -> bool {
        self.takes_cards() || self.pretends()
    }

    /// The order has this page as its `pay_url` afterwards only if it was still waiting for one.
    pub async fn open_payment(&self, id: &OrderId, page: &Payment, url: &str) -> Outcome<Order> {
        self.till_replicated(&OPEN, (id.as_str(), json(page), url, FIRST_POLL_MS)).outcome().await
    }

    /// With `None`, the page closed unpaid.
    pub async fn settle(&self, id: &OrderId, page: &str, paid: Option<&Paid>) -> Outcome<Order> {
        self.on_today(|today| {
            self.till_replicated(&SETTLE, (id.as_str(), page, json(&paid), today))
        })
        .await
    }

    pub async fn refund(&self, request: &RefundRequest) -> Outcome<Order> {
        let order = request.order.as_str();
        let id = self.id_for(order, request.op.as_ref());
        self.on_today(|today| {
            self.till_replicated(&REFUND, (order, &id, json(request), today, &*self.staff))
        })
        .await
    }

    pub async fn hear_of_refunds(&self, intent: &str, news: &[RefundNews]) -> Outcome<Order> {
        self.on_today(|today| self.till_replicated(&REFUND_NEWS, (intent, json(&news), today)))
            .await
    }

    pub async fn hear_of_dispute(&self, intent: &str, dispute: &Dispute) -> Result<(), StoreError> {
        self.till(&DISPUTE, (intent, json(dispute))).value().await
    }

    pub async fn order_paid_with(&self, intent: &str) -> Result<Option<OrderId>, StoreError> {
        let field = (self.keys.till.payment_intents(), intent);
        let id: Option<String> = self.connection.send(redis::cmd("HGET").arg(field)).await?;
        Ok(id.map(OrderId::trusted))
    }

    pub async fn note_webhook(&self) -> Result<(), StoreError> {
        self.mark("last_webhook_at", self.now()).await
    }

    /// The series is named for this moment, which no earlier restore of any backup has used.
    pub async fn mark_restored(&self) -> Result<(), StoreError> {
        let series = jiff::Timestamp::now().strftime("%y%m%d%H%M%S-").to_string();
        self.till(&RESTORED, series).value::<()>().await?;
        self.reload_settings().await
    }

    pub async fn mark_caught_up(&self) -> Result<(), StoreError> {
        self.write::<()>(redis::cmd("HDEL").arg((self.keys.till.settings(), "behind_stripe")))
            .await?;
        self.reload_settings().await
    }
}
