//! Which card paid, so that the merchant can see two buyers who are one.

use model::order::Order;
use model::payment::PaymentStatus;

use crate::{Error, Shop};

impl Shop {
    pub(crate) async fn note_card(&self, order: &Order) -> Result<(), Error> {
        let paid = order
            .payments
            .iter()
            .find(|payment| payment.status == PaymentStatus::Paid && !payment.is_pretend());
        let (Some(payment), Some(sale), Ok(stripe)) = (paid, &order.sale, self.stripe()) else {
            return Ok(());
        };
        match stripe.client.card_fingerprint(&payment.intent).await {
            Ok(Some(card)) => Ok(self.store.note_card(sale, &order.id, card).await?),
            Ok(None) | Err(stripe::Error::Refused { .. }) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }
}
