//! Finding out how a payment page ended, and telling the till.

use model::Millis;
use model::id::OrderId;
use model::order::Order;
use model::payment::Payment;
use store::payment::{FIRST_POLL_MS, Paid};
use stripe::Session;

use super::from_stripe;
use crate::{Error, Shop};

const MAX_POLL_MS: Millis = 30_000;
/// No method of payment takes longer to succeed.
const MAX_PROCESSING_MS: Millis = 30 * 24 * 3_600_000;

pub(super) enum Progress {
    Open,
    /// The shopper has finished, and their bank has not.
    Processing,
    Closed,
    Paid(Paid),
}

impl From<Session> for Progress {
    fn from(session: Session) -> Self {
        let currency = session.currency.clone().unwrap_or_default().to_uppercase();
        let amount = from_stripe(session.amount_total.unwrap_or(0), &currency);
        match session.payment_intent.clone().filter(|_| session.payment_status == "paid") {
            Some(intent) => Self::Paid(Paid { amount, currency, intent }),
            None if session.is("expired") => Self::Closed,
            None if session.is("complete") => Self::Processing,
            None => Self::Open,
        }
    }
}

impl Shop {
    /// The job. The longer a page has been open, the less often it is asked about.
    pub(crate) async fn follow_payment(&self, order: &Order) -> Result<Option<Millis>, Error> {
        let now = self.store.read_clock().await?;
        let is_over = order.pay_url.is_none() || order.expires_at <= Some(now);
        let order = self.check_page(order, is_over).await?;
        let wait = |page: &Payment| ((now - page.created_at) / 4).clamp(FIRST_POLL_MS, MAX_POLL_MS);
        Ok(order.open_payment().map(wait))
    }

    /// Gives the order as it is afterwards.
    pub(super) async fn check_page(&self, order: &Order, close: bool) -> Result<Order, Error> {
        let Some(page) = order.open_payment() else { return Ok(order.clone()) };
        let paid = match self.ask_about(page, close).await? {
            Progress::Open => return Ok(order.clone()),
            Progress::Processing if self.store.now() < page.created_at + MAX_PROCESSING_MS => {
                return Err(Error::PaymentProcessing);
            }
            Progress::Processing | Progress::Closed => None,
            Progress::Paid(paid) => Some(paid),
        };
        Ok(self.settle(&order.id, &page.id, paid.as_ref()).await?.unwrap_or_else(|| order.clone()))
    }

    pub(super) async fn ask_about(&self, page: &Payment, close: bool) -> Result<Progress, Error> {
        if page.is_pretend() || self.store.settings().is_practice() {
            let is_open = !close && page.is_pretend() && self.store.pretends();
            return Ok(if is_open { Progress::Open } else { Progress::Closed });
        }
        let client = &self.stripe()?.client;
        let session = if close {
            client.expire_session(&page.id).await
        } else {
            client.session(&page.id).await
        };
        Ok(session?.into())
    }

    /// Money that the shop has no record of is left where it is: after a restore, its goods may
    /// well have been sent.
    pub(super) async fn settle(
        &self,
        order: &OrderId,
        page: &str,
        paid: Option<&Paid>,
    ) -> Result<Option<Order>, Error> {
        let settled = self.after(self.store.settle(order, page, paid).await?)?.ok();
        if let (None, Some(paid)) = (&settled, paid) {
            self.store.alert_of_unknown(paid).await?;
        }
        Ok(settled)
    }
}
