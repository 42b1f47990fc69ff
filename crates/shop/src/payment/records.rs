//! Stripe's own records, which it pushes as webhooks, and which the shop also reads for itself in
//! case those are lost.

use model::id::OrderId;
use model::job::Job;
use model::payment::{Dispute, DisputeStatus, KeyStatus};
use stripe::Session;
use stripe::webhook::{self, Event, Rejection};

use super::poll::Progress;
use super::refund::news_of;
use super::{from_stripe, real_seconds};
use crate::{Error, Shop};

const DAY_SECONDS: i64 = 24 * 3600;
/// A refund can fail for a month, and a dispute stay open for several.
const REFUND_DAYS: i64 = 35;
const DISPUTE_DAYS: i64 = 180;

#[derive(Debug, thiserror::Error)]
pub enum WebhookError {
    #[error("this server has no --stripe-webhook-secret")]
    NoSecret,
    #[error(transparent)]
    Rejected(#[from] Rejection),
    /// Stripe sends it again.
    #[error(transparent)]
    Failed(#[from] Error),
}

impl Shop {
    pub async fn hear_webhook(&self, signature: &str, body: &[u8]) -> Result<(), WebhookError> {
        let secret = self.stripe().ok().and_then(|stripe| stripe.webhook_secret.as_ref());
        let event = webhook::verify(
            secret.ok_or(WebhookError::NoSecret)?,
            signature,
            body,
            real_seconds(),
        )?;
        self.store.note_webhook().await.map_err(Error::from)?;
        Ok(self.hear(event).await?)
    }

    async fn hear(&self, event: Event) -> Result<(), Error> {
        match event {
            Event::Session(session) => self.hear_of_session(session, Progress::from).await?,
            Event::SessionFailed(session) => {
                self.hear_of_session(session, |_| Progress::Closed).await?
            }
            Event::Refund(refund) => {
                let intent = refund.payment_intent.as_deref().unwrap_or_default();
                _ = self.store.hear_of_refunds(intent, &[news_of(&refund)]).await?;
            }
            Event::Dispute(stripe::Dispute {
                amount, currency, payment_intent, status, ..
            }) => {
                let status = match &*status {
                    "lost" => DisputeStatus::Lost,
                    "won" | "warning_closed" | "prevented" => DisputeStatus::Won,
                    _ => DisputeStatus::Open,
                };
                let dispute = Dispute { status, amount: from_stripe(amount, &currency) };
                self.store.hear_of_dispute(&payment_intent.unwrap_or_default(), &dispute).await?;
            }
            Event::ChargeRefunded(intent) => {
                if let Some(order) = self.store.order_paid_with(&intent).await? {
                    self.store.enqueue(&Job::Refund(order)).await?;
                }
            }
            Event::Other => {}
        }
        Ok(())
    }

    /// A page that is said to have taken another sum than it asked for is left to the job, which
    /// asks Stripe itself.
    async fn hear_of_session(
        &self,
        session: Session,
        read: fn(Session) -> Progress,
    ) -> Result<(), Error> {
        let Some(Ok(id)) = session.order_of(&self.id_at_stripe()).map(OrderId::parse) else {
            return Ok(());
        };
        let (page, order) =
            (session.id.clone(), self.store.any_orders(std::slice::from_ref(&id)).await?);
        let known = order.iter().flat_map(|order| &order.payments).find(|known| known.id == page);
        match read(session) {
            Progress::Paid(paid)
                if known
                    .is_some_and(|k| (k.amount, &k.currency) != (paid.amount, &paid.currency)) =>
            {
                self.store.enqueue(&Job::Payment(id)).await?;
            }
            Progress::Paid(paid) => _ = self.settle(&id, &page, Some(&paid)).await?,
            Progress::Closed => _ = self.settle(&id, &page, None).await?,
            Progress::Open | Progress::Processing => {}
        }
        Ok(())
    }

    /// Reads recent refunds and disputes, which also shows whether the key works. A restored shop
    /// first reads the payments that it has missed.
    pub(crate) async fn read_stripes_records(&self) -> Result<(), Error> {
        let Ok(stripe) = self.stripe() else {
            if self.store.pretends() && self.store.settings().behind_stripe.is_some() {
                self.store.mark_caught_up().await?;
            }
            return Ok(());
        };
        let behind = self.store.settings().behind_stripe.map(|since| since / 1000 - DAY_SECONDS);
        let days_ago = |days: i64| {
            (real_seconds() - days * DAY_SECONDS).min(behind.unwrap_or(i64::MAX)).max(0)
        };

        let refunds = stripe.client.refunds_since(days_ago(REFUND_DAYS)).await;
        let key = match &refunds {
            Ok(_) => KeyStatus::Works,
            Err(stripe::Error::Key) => KeyStatus::Rejected,
            Err(error) => KeyStatus::Unknown(error.to_string()),
        };
        self.store.set_has_stripe(key != KeyStatus::Rejected);
        *stripe.key.lock() = key;

        let refunds = refunds?;
        if let Some(since) = behind {
            for session in stripe.client.sessions_since(since.max(0)).await?.into_iter().rev() {
                self.hear(Event::Session(session)).await?;
            }
        }
        for refund in refunds.into_iter().rev() {
            self.hear(Event::Refund(refund)).await?;
        }
        if behind.is_some() {
            self.store.mark_caught_up().await?;
            self.store.retry_jobs().await?;
        }
        for dispute in stripe.client.disputes_since(days_ago(DISPUTE_DAYS)).await? {
            self.hear(Event::Dispute(dispute)).await?;
        }
        Ok(())
    }
}
