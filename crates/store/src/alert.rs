//! The merchant's alerts. Scripts raise those that are about an order, with `lua/alert.lua`.

use std::cmp::Reverse;

use model::alert::{Alert, AlertKind};

use crate::payment::Paid;
use crate::script::{Script, json, script};
use crate::{Store, StoreError};

static RAISE: Script = script!("alert.lua");

const AUDIT_EVERY_SECONDS: u64 = 6 * 3600;

impl Store {
    /// Newest first.
    pub async fn alerts(&self) -> Result<Vec<Alert>, StoreError> {
        let mut alerts: Vec<Alert> = self.connection.values(&self.keys.till.alerts()).await?;
        alerts.sort_by_key(|alert| Reverse(alert.at));
        Ok(alerts)
    }

    pub async fn alert(&self, id: &str) -> Result<Option<Alert>, StoreError> {
        self.connection.value(&self.keys.till.alerts(), id).await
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
        self.till(&RAISE, (&alert.id, json(&alert))).value().await
    }

    /// True for one caller every few hours.
    pub async fn take_turn_to_audit(&self) -> Result<bool, StoreError> {
        let set = (self.keys.till.audited(), 1, "NX", "EX", AUDIT_EVERY_SECONDS);
        Ok(self.write::<Option<String>>(redis::cmd("SET").arg(set)).await?.is_some())
    }

    pub async fn alert_of_unbalanced_books(&self) -> Result<(), StoreError> {
        let alert = Alert {
            id: "books".into(),
            kind: AlertKind::BooksDoNotBalance,
            at: self.now(),
            amount: 0,
            order: None,
            number: None,
            intent: None,
        };
        self.till(&RAISE, (&alert.id, json(&alert))).value().await
    }

    pub async fn dismiss_alert(&self, id: &str) -> Result<(), StoreError> {
        self.write(redis::cmd("HDEL").arg((self.keys.till.alerts(), id))).await
    }
}
