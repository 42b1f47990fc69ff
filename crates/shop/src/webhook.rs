//! Tells the merchant's own programs of orders.

use ::webhook::{Client, Secret, Unsafe};
use jiff::Timestamp;
use model::id::ReceiverId;
use model::order::Order;
use model::refusal::{Code, FieldError, Refusal};
use model::webhook::DeliveryStatus;
use serde_json::json;
use store::job::Lease;
use store::webhook::StoredDelivery;
use store::{Outcome, granted};
use tokio::sync::OnceCell;

use crate::identity::seal;
use crate::{Error, Shop};

impl Shop {
    /// Gives the receiver's secret.
    pub async fn add_receiver(&self, id: &ReceiverId, url: &str) -> Outcome<String> {
        let url = granted!(::webhook::receiver_url(url).map_err(|why| match why {
            Unsafe::Malformed => Refusal::invalid("url", FieldError::Malformed),
            Unsafe::PlainHttp | Unsafe::LinkLocal => Refusal::about("url", Code::Invalid),
        }));
        Ok(self.store.add_receiver(id, url.into()).await?.map(|()| self.webhook_secret(id)))
    }

    pub fn webhook_secret(&self, id: &ReceiverId) -> String {
        self.secret_of(id).reveal()
    }

    fn secret_of(&self, id: &ReceiverId) -> Secret {
        Secret(seal(&self.store, "webhook", id.as_str()))
    }

    pub(crate) async fn deliver(
        &self,
        id: &ReceiverId,
        client: &OnceCell<Client>,
        lease: &Lease,
    ) -> Result<(), Error> {
        let (receiver, stored) =
            tokio::try_join!(self.store.receiver(id), self.store.delivery(id, &lease.job))?;
        let Some((receiver, StoredDelivery { delivery, snapshot })) = receiver.zip(stored) else {
            return Ok(());
        };
        let client =
            client.get_or_try_init(async || Client::new(&receiver.url, self.secret_of(id))).await?;
        let timestamp = Timestamp::from_millisecond(delivery.at).unwrap_or_default().to_string();
        let body = json!({ "type": delivery.kind, "timestamp": timestamp, "data": self.with_details(snapshot).await? });

        let answer = client.send(&delivery.id, body.to_string()).await;
        let status = match &answer {
            Ok(status) if status.is_success() => DeliveryStatus::Delivered,
            _ if lease.is_too_old() => DeliveryStatus::Failed,
            _ => DeliveryStatus::Pending,
        };
        let answer = answer.map_or_else(|error| error, |status| status.to_string());
        self.store.record_delivery(id, &delivery.id, status, &answer).await?;
        if status == DeliveryStatus::Pending { Err(Error::Webhook(answer)) } else { Ok(()) }
    }

    /// Adds what a snapshot leaves out, and the SKUs that a packing tool needs.
    async fn with_details(&self, mut order: Order) -> Result<Order, Error> {
        if let Some(now) = self.store.stored_order(&order.id).await?.map(|stored| stored.order) {
            (order.details, order.withdrawal) = (now.details, now.withdrawal);
            order.invoice = now.invoice.filter(|_| order.paid_at.is_some());
            order.tracking = order.tracking.filter(|_| order.details.is_some());
        }
        self.store.add_skus(vec![&mut order]).await?;
        Ok(order)
    }
}
