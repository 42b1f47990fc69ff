//! Sending the refunds that the till has recorded, and following them until they arrive.

use model::Millis;
use model::order::Order;
use model::payment::{Payment, Refund, RefundStatus};
use store::payment::RefundNews;

use super::{from_stripe, to_stripe};
use crate::{Error, Shop};

const POLL_MS: std::ops::RangeInclusive<Millis> = 3000..=3_600_000;

impl Shop {
    /// The job. An idempotency key lasts only a day, and a restored shop has forgotten what it
    /// sent, so Stripe's list comes first.
    pub(crate) async fn send_refunds(&self, mut order: Order) -> Result<Option<Millis>, Error> {
        for payment in order.payments.clone().iter().filter(|payment| !payment.intent.is_empty()) {
            let is_pretend = payment.is_pretend() || self.store.settings().is_practice();
            if !is_pretend {
                if self.store.settings().behind_stripe.is_some() {
                    return Err(Error::BehindStripe);
                }
                let listed = self.stripe()?.client.refunds_of(&payment.intent).await?;
                let news: Vec<_> = listed.iter().rev().map(news_of).collect();
                order = self.store.hear_of_refunds(&payment.intent, &news).await?.unwrap_or(order);
            }
            let is_due = |refund: &&Refund| {
                let is_unsent = is_pretend || refund.stripe_id.is_empty();
                refund.payment == payment.id && refund.status == RefundStatus::Pending && is_unsent
            };
            for refund in order.refunds.clone().iter().filter(is_due) {
                let news =
                    if is_pretend { pretend(refund) } else { self.send(refund, payment).await? };
                order =
                    self.store.hear_of_refunds(&payment.intent, &[news]).await?.unwrap_or(order);
            }
        }
        let pending = order.refunds.iter().filter(|refund| refund.status == RefundStatus::Pending);
        let waits = pending.map(|refund| (self.store.now() - refund.at) / 4);
        Ok(waits.min().map(|wait| wait.clamp(*POLL_MS.start(), *POLL_MS.end())))
    }

    async fn send(&self, refund: &Refund, payment: &Payment) -> Result<RefundNews, Error> {
        let refused = |why: String| RefundNews {
            id: refund.id.clone(),
            stripe_id: None,
            amount: refund.amount,
            status: RefundStatus::Failed,
            failure: Some(why),
        };
        let Some(amount) = to_stripe(refund.amount, &payment.currency) else {
            return Ok(refused("Stripe cannot send an amount with that many decimals.".into()));
        };
        match self.stripe()?.client.create_refund(&refund.id, &payment.intent, amount).await {
            Ok(created) => Ok(RefundNews { id: refund.id.clone(), ..news_of(&created) }),
            Err(stripe::Error::Refused { message, .. }) => Ok(refused(message)),
            Err(error) => Err(error.into()),
        }
    }
}

pub(super) fn news_of(refund: &stripe::Refund) -> RefundNews {
    RefundNews {
        id: refund.own_id().unwrap_or_default().to_owned(),
        stripe_id: Some(refund.id.clone()),
        amount: from_stripe(refund.amount, &refund.currency),
        status: match refund.status.as_deref() {
            Some("succeeded") => RefundStatus::Succeeded,
            Some("failed" | "canceled") => RefundStatus::Failed,
            _ => RefundStatus::Pending,
        },
        failure: refund.failure_reason.clone(),
    }
}

fn pretend(refund: &Refund) -> RefundNews {
    let known = Some(refund.stripe_id.clone()).filter(|id| !id.is_empty());
    RefundNews {
        id: refund.id.clone(),
        stripe_id: known.or_else(|| Some(format!("{}{}", Payment::PRETEND, refund.id))),
        amount: refund.amount,
        status: RefundStatus::Succeeded,
        failure: None,
    }
}
