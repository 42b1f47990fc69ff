//! Opening and closing a hold's payment page, while its shopper waits.

use std::time::Duration;

use model::id::{OrderId, ShopperId};
use model::order::Order;
use model::payment::{Payment, PaymentStatus};
use model::refusal::{Code, FieldError, Refusal};
use store::payment::Paid;
use store::{Outcome, granted, limit, random_token};
use stripe::NewSession;
use tokio::time::{sleep, timeout};

use super::{real_seconds, to_stripe};
use crate::{Error, Shop};

/// Stripe's least is 30 minutes. A shorter hold closes its page itself.
const PAGE_LASTS_SECONDS: i64 = 45 * 60;
const TIMEOUT: Duration = Duration::from_secs(8);
/// Whoever has come back sees the order's page by then, which follows the payment by itself.
const RETURN_TIMEOUT: Duration = Duration::from_secs(3);
const RETRIES_WHEN_BUSY: u64 = 3;
const MAX_DESCRIPTION_CHARS: usize = 400;

impl Shop {
    /// Gives a hold that awaits payment its page, unless it has one. `origin` is the shop's address.
    pub(crate) async fn open_page(&self, order: Order, origin: &str) -> Outcome<Order> {
        if !order.awaits_payment() || order.pay_url.is_some() {
            return Ok(Ok(order));
        }
        let currency = self.store.settings().currency.code.clone();
        let (id, url) = if self.store.takes_cards() {
            let Some(amount) = to_stripe(order.total, &currency) else {
                return Ok(Err(Refusal::about("total", Code::Invalid)));
            };
            let new = self.new_session(&order, amount, origin);
            granted!(self.while_shopper_waits(&order, TIMEOUT, self.create_session(new)).await?)
        } else {
            (format!("{}{}", Payment::PRETEND, random_token()), order.pretend_page())
        };
        let (created_at, status) = (self.store.now(), PaymentStatus::Open);
        let page = Payment {
            id,
            status,
            amount: order.total,
            currency,
            created_at,
            expires_at: created_at + PAGE_LASTS_SECONDS * 1000,
            intent: String::new(),
            dispute: None,
        };
        let order = granted!(self.store.open_payment(&order.id, &page, &url).await?);
        if order.payments.iter().all(|known| known.id != page.id) {
            // Another tab came first. Nobody has this page's address, so closing it may fail.
            let shop = self.clone();
            self.spawn(async move { _ = shop.ask_about(&page, true).await });
        }
        Ok(match order.pay_url {
            None if order.awaits_payment() => Err(Code::PriceChanged.into()),
            None if !order.state.is_sold() => Err(Code::HoldExpired.into()),
            _ => Ok(order),
        })
    }

    fn new_session(&self, order: &Order, amount: i64, origin: &str) -> NewSession {
        let settings = self.store.settings();
        let lines = order.lines.iter().map(|line| {
            format!("{} × {} {}", line.quantity, line.label.title, line.label.option)
                .trim()
                .to_owned()
        });
        let lines = lines.collect::<Vec<_>>().join(", ");
        NewSession {
            idempotency_key: random_token(),
            shop: self.id_at_stripe(),
            order: order.id.to_string(),
            title: format!("{} #{}", settings.policy.name, order.number).trim().to_owned(),
            description: lines.chars().take(MAX_DESCRIPTION_CHARS).collect(),
            amount,
            currency: settings.currency.code.clone(),
            email: order.details.as_ref().map(|details| details.email.clone()).unwrap_or_default(),
            return_url: format!("{origin}{}", order.return_path()),
            expires_at: real_seconds() + PAGE_LASTS_SECONDS,
        }
    }

    /// Gives the page's id and its address. All of a drop's winners press Pay together, so being
    /// told to slow down is usual.
    async fn create_session(&self, mut new: NewSession) -> Result<(String, String), Error> {
        let mut tries = 0;
        loop {
            match self.stripe()?.client.create_session(&new).await {
                Err(stripe::Error::Busy { .. }) if tries < RETRIES_WHEN_BUSY => tries += 1,
                created => {
                    let stripe::Session { id, url, .. } = created?;
                    return Ok((
                        id,
                        url.ok_or(stripe::Error::Away("the page has no address".into()))?,
                    ));
                }
            }
            // Stripe would repeat its error for the same key, and a spare page does no harm.
            new.idempotency_key = random_token();
            sleep(Duration::from_millis(rand::random_range(100..400) * tries)).await;
        }
    }

    /// Closes an order's page, so that its hold can be changed. It may turn out to have been paid.
    pub(crate) async fn close_page(&self, order: Order) -> Outcome<Order> {
        let closed =
            self.while_shopper_waits(&order, TIMEOUT, self.check_page(&order, true)).await?;
        Ok(closed.and_then(|order| order.pay_url.is_none().then_some(order).ok_or_else(no_answer)))
    }

    /// For a shopper who has come back from the payment page, in any browser. Their return proves
    /// nothing, so Stripe is asked. Gives the path of the order's page.
    pub async fn come_back(&self, shopper: &ShopperId, id: &OrderId, key: &str) -> Outcome<String> {
        let (order, is_own) = granted!(self.store.order(shopper, id, key).await?);
        if order.pay_url.is_some() {
            let check = self.check_page(&order, false);
            _ = self.while_shopper_waits(&order, RETURN_TIMEOUT, check).await?;
        }
        Ok(Ok(if is_own { id.path() } else { order.link() }))
    }

    /// What the pretend payment page does. Refused wherever payments are not pretend.
    pub async fn pretend_to_pay(
        &self,
        shopper: &ShopperId,
        id: &OrderId,
        key: &str,
    ) -> Outcome<Order> {
        let (order, _) = granted!(self.store.order(shopper, id, key).await?);
        if !self.store.pretends() {
            return Ok(Err(Refusal::not_found("order")));
        }
        match order.open_payment().filter(|page| page.is_pretend() && order.pay_url.is_some()) {
            Some(Payment { id: page, amount, currency, .. }) => {
                let paid =
                    Paid { amount: *amount, currency: currency.clone(), intent: page.clone() };
                self.after(self.store.settle(id, page, Some(&paid)).await?)
            }
            None if order.state.is_sold() => Ok(Ok(order)),
            None => Ok(Err(Code::HoldExpired.into())),
        }
    }

    /// Bounds how often, how many at once and for how long, and words a failure for the shopper.
    async fn while_shopper_waits<T>(
        &self,
        order: &Order,
        limit: Duration,
        work: impl Future<Output = Result<T, Error>>,
    ) -> Outcome<T> {
        granted!(self.store.admit(&[(limit::PAYMENT_PAGES, order.id.as_str())]).await?);
        let place = self.stripe.as_ref().map(|stripe| stripe.waiting.try_acquire()).transpose();
        let _place = granted!(place.map_err(|_| no_answer()));
        match granted!(timeout(limit, work).await.map_err(|_| no_answer())) {
            Ok(done) => Ok(Ok(done)),
            Err(Error::Store(error)) => Err(error),
            Err(error) => {
                tracing::warn!("the payment page of order {}: {error}", order.number);
                Ok(Err(refusal_for(&error)))
            }
        }
    }
}

fn no_answer() -> Refusal {
    Refusal::about("pay", Code::Unavailable)
}

fn refusal_for(error: &Error) -> Refusal {
    match error {
        Error::Stripe(stripe::Error::Refused { code, .. }) if code == "email_invalid" => {
            Refusal::invalid("email", FieldError::Malformed)
        }
        Error::Stripe(stripe::Error::Refused { code, .. }) if code.starts_with("amount_too_") => {
            Refusal::about("total", Code::Invalid)
        }
        _ => no_answer(),
    }
}
