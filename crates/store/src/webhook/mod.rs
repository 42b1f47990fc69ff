//! Webhooks' receivers and deliveries. Scripts queue the deliveries, with `lua/webhook.lua`.

use futures::future::try_join_all;
use model::id::ReceiverId;
use model::order::Order;
use model::webhook::{Delivery, DeliveryStatus, MAX_RECEIVERS, Receiver};
use serde::Deserialize;

use crate::script::{ADD_CAPPED, Script, json, script, word};
use crate::{Outcome, Store, StoreError};

static RECORD: Script = script!("record.lua");
static RESEND: Script = script!("resend.lua");
static REMOVE: Script = script!("remove.lua");

#[derive(Deserialize)]
pub struct StoredDelivery {
    #[serde(flatten)]
    pub delivery: Delivery,
    /// The order as it was, without what is personal.
    pub snapshot: Order,
}

impl Store {
    pub async fn add_receiver(&self, id: &ReceiverId, url: String) -> Outcome<()> {
        let receiver = json(&Receiver { id: id.clone(), url, created_at: self.now() });
        self.till(&ADD_CAPPED, ("receivers", MAX_RECEIVERS, id.as_str(), receiver)).outcome().await
    }

    pub async fn remove_receiver(&self, id: &ReceiverId) -> Result<(), StoreError> {
        self.till(&REMOVE, id.as_str()).value().await
    }

    /// Oldest first.
    pub async fn receivers(&self) -> Result<Vec<Receiver>, StoreError> {
        let mut receivers: Vec<Receiver> =
            self.connection.values(&self.keys.till.receivers()).await?;
        receivers.sort_by_key(|receiver| receiver.created_at);
        Ok(receivers)
    }

    pub async fn receiver(&self, id: &ReceiverId) -> Result<Option<Receiver>, StoreError> {
        self.connection.value(&self.keys.till.receivers(), id.as_str()).await
    }

    pub async fn delivery(
        &self,
        receiver: &ReceiverId,
        id: &str,
    ) -> Result<Option<StoredDelivery>, StoreError> {
        self.connection.value(&self.keys.till.deliveries(receiver), id).await
    }

    /// Those that were tried last come first.
    pub async fn recent_deliveries(
        &self,
        receiver: &ReceiverId,
    ) -> Result<Vec<Delivery>, StoreError> {
        let all = (self.keys.till.recent_deliveries(receiver), 0, -1, "REV");
        let ids: Vec<String> = self.connection.send(redis::cmd("ZRANGE").arg(all)).await?;
        let stored = try_join_all(ids.iter().map(|id| self.delivery(receiver, id))).await?;
        Ok(stored.into_iter().flatten().map(|stored| stored.delivery).collect())
    }

    pub async fn record_delivery(
        &self,
        receiver: &ReceiverId,
        id: &str,
        status: DeliveryStatus,
        answer: &str,
    ) -> Result<(), StoreError> {
        self.till(&RECORD, (receiver.as_str(), id, word(&status), answer)).value().await
    }

    pub async fn resend_delivery(&self, receiver: &ReceiverId, id: &str) -> Outcome<()> {
        self.till(&RESEND, (receiver.as_str(), id)).outcome().await
    }
}
