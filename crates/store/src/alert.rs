//! The merchant's alerts. Scripts raise those that are about an order, with `lua/alert.lua`.

use std::cmp::Reverse;

use model::alert::{Alert, AlertKind};

use crate::payment::Paid;
use crate::script::json;
use crate::{Store, StoreError};

impl Store {
    /// Newest first.
    pub async fn alerts(&self) -> Result<Vec<Alert>, StoreError> {
        let stored = self.connection.scan("HSCAN", &self.keys.till.alerts()).await?;
        let mut alerts: Vec<Alert> =
            stored.values().map(|json| serde_json::from_str(json)).collect::<Result<_, _>>()?;
        alerts.sort_by_key(|alert| Reverse(alert.at));
        Ok(alerts)
    }

    pub async fn alert_of_unknown(&self, paid: &Paid) -> Result<(), StoreError> {
        let alert = Alert {
            id: format!("unknown_payment:{}", paid.intent),
            kind: AlertKind::UnknownPayment,
            at: self.now(),
            amount: paid.amount,
            order: None,
            number: None,
            intent: Some(paid.intent.clone()),
        };
        self.write(redis::cmd("HSETNX").arg((self.keys.till.alerts(), &alert.id, json(&alert))))
            .await
    }

    pub async fn dismiss_alert(&self, id: &str) -> Result<(), StoreError> {
        self.write(redis::cmd("HDEL").arg((self.keys.till.alerts(), id))).await
    }
}
