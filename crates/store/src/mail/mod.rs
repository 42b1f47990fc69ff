//! What mail needs of Redis. Scripts queue most of it themselves, with `lua/job.lua`.

use model::history::Change;
use model::id::{OrderId, SaleId, ShopperId};
use model::mail::{KeptMail, MailMode};
use model::order::Order;
use serde::Serialize;

use crate::script::{Script, json, script, word};
use crate::settings::Demo;
use crate::{Store, StoreError};

static ENQUEUE: Script = script!("enqueue.lua");
static RECORD: Script = script!("record.lua");
static KEEP: Script = script!("keep.lua");

const DIGEST_ORDERS_SHOWN: usize = 20;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Priority {
    Urgent,
    Normal,
    Bulk,
}

impl Store {
    /// `has_mail` in `lua/job.lua` is true unless this is `Off`.
    pub fn mail_mode(&self) -> MailMode {
        match self.settings() {
            settings if settings.is_practice() || settings.demo != Demo::No => MailMode::Kept,
            settings if settings.has_smtp => MailMode::Sent,
            _ => MailMode::Off,
        }
    }

    pub async fn set_has_smtp(&self, has_smtp: bool) -> Result<(), StoreError> {
        if self.settings().has_smtp == has_smtp {
            Ok(())
        } else {
            self.mark("has_smtp", has_smtp).await
        }
    }

    /// Queues `KIND:SHOPPER` for each of the shoppers.
    pub async fn enqueue_mail(
        &self,
        priority: Priority,
        kind: &str,
        shoppers: &[ShopperId],
    ) -> Result<(), StoreError> {
        for some in shoppers.chunks(200) {
            let jobs = Vec::from_iter(some.iter().map(|shopper| format!("{kind}:{shopper}")));
            self.till(&ENQUEUE, (word(&priority), jobs)).value::<()>().await?;
        }
        Ok(())
    }

    pub async fn record_mail(
        &self,
        order: &OrderId,
        about: Change,
        error: Option<&str>,
    ) -> Result<(), StoreError> {
        self.till(&RECORD, (order.as_str(), word(&about), error.unwrap_or_default())).value().await
    }

    /// `None` is the merchant.
    pub async fn keep_mail(
        &self,
        reader: Option<&ShopperId>,
        mail: &KeptMail,
    ) -> Result<(), StoreError> {
        self.till(&KEEP, (inbox_of(reader), json(mail))).value().await
    }

    /// Newest first.
    pub async fn kept_mail(&self, reader: Option<&ShopperId>) -> Result<Vec<KeptMail>, StoreError> {
        let all = (self.keys.till.inbox(inbox_of(reader)), 0, -1);
        let stored: Vec<String> = self.connection.send(redis::cmd("LRANGE").arg(all)).await?;
        Ok(stored.iter().map(|json| serde_json::from_str(json)).collect::<Result<_, _>>()?)
    }

    /// How many orders a digest has, and the first few.
    pub async fn digest(&self, first: &OrderId) -> Result<(usize, Vec<Order>), StoreError> {
        let key = self.keys.till.digest_orders(first);
        let count = self.connection.send(redis::cmd("LLEN").arg(&key)).await?;
        let ids: Vec<String> = self
            .connection
            .send(redis::cmd("LRANGE").arg((key, 0, DIGEST_ORDERS_SHOWN - 1)))
            .await?;
        Ok((count, self.any_orders(&Vec::from_iter(ids.into_iter().map(OrderId::trusted))).await?))
    }

    /// Those who entered a draw, have not been served, and have an address.
    pub async fn reachable_entrants(&self, sale: &SaleId) -> Result<Vec<ShopperId>, StoreError> {
        let all = self.connection.scan("HSCAN", &self.keys.till.sale_participants(sale)).await?;
        let mut entrants = Vec::new();
        for (shopper, json) in all {
            let participation: serde_json::Value = serde_json::from_str(&json)?;
            if participation["ticket"]["turn"]
                .as_str()
                .is_some_and(|turn| turn.trim_start_matches('2').starts_with('0'))
            {
                entrants.push(ShopperId::trusted(shopper));
            }
        }
        Ok(self.emails(&entrants).await?.into_iter().map(|(shopper, _)| shopper).collect())
    }
}

fn inbox_of(reader: Option<&ShopperId>) -> &str {
    reader.map_or("merchant", ShopperId::as_str)
}
