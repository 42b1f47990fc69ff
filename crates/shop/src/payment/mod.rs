//! Paying online. The till keeps the records, and this carries news between it and Stripe.
//!
//! No claim waits for anything here, and a shopper waits only for their own payment page.

mod card;
mod page;
mod poll;
mod records;
mod refund;

use model::money::Money;
use model::payment::{GatewayStatus, KeyStatus};
use parking_lot::Mutex;
use tokio::sync::Semaphore;

pub use self::records::WebhookError;
use crate::{Error, Shop};

/// More shoppers than this are told at once to try again, which leaves the server room for claims.
const MAX_WAITING: usize = 500;

pub struct Stripe {
    client: stripe::Client,
    webhook_secret: Option<String>,
    key: Mutex<KeyStatus>,
    waiting: Semaphore,
}

impl Stripe {
    pub fn new(client: stripe::Client, webhook_secret: Option<String>) -> Self {
        Self { client, webhook_secret, key: Mutex::default(), waiting: Semaphore::new(MAX_WAITING) }
    }
}

impl Shop {
    /// The only way to Stripe. A rehearsal or a workshop never gets it.
    fn stripe(&self) -> Result<&Stripe, Error> {
        self.stripe.as_ref().filter(|_| !self.store.settings().is_practice()).ok_or(Error::NoStripe)
    }

    /// Where its payment pages are: at Stripe, or at what stands in for it.
    pub fn payment_origin(&self) -> Option<&str> {
        let origin = |api| if api == stripe::API { "https://checkout.stripe.com" } else { api };
        self.stripe().ok().map(|stripe| origin(stripe.client.api()))
    }

    pub fn gateway_status(&self) -> GatewayStatus {
        let settings = self.store.settings();
        match self.stripe() {
            Ok(stripe) => GatewayStatus::Stripe {
                key: stripe.key.lock().clone(),
                is_test: stripe.client.is_test(),
                has_webhook_secret: stripe.webhook_secret.is_some(),
                last_webhook_at: settings.last_webhook_at,
                is_behind: settings.behind_stripe.is_some(),
            },
            Err(_) if self.store.pretends() => GatewayStatus::Pretend,
            Err(_) => GatewayStatus::None,
        }
    }

    /// What marks this shop's payments on a Stripe account that others may share.
    fn id_at_stripe(&self) -> String {
        self.store.id_for("stripe", Some(&model::id::OperationId::trusted("shop")))
    }
}

fn decimals(currency: &str) -> u32 {
    store::settings::currency(currency).map_or(2, |known| known.decimals)
}

fn to_stripe(amount: Money, currency: &str) -> Option<i64> {
    stripe::units::to_stripe(amount, currency, decimals(currency))
}

fn from_stripe(amount: i64, currency: &str) -> Money {
    stripe::units::from_stripe(amount, currency, decimals(currency))
}

/// Stripe goes by the real time, and the shop's clock may have been moved.
fn real_seconds() -> i64 {
    jiff::Timestamp::now().as_second()
}
