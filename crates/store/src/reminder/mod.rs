//! Who has asked to be told of what. A shopper stays on a list until their mail has gone.

use model::Millis;
use model::catalog::Label;
use model::id::{ShopperId, VariantId};
use model::reminder::{MAX_REMINDERS, Reminder};

use crate::script::{Script, script};
use crate::{Outcome, Store, StoreError, limit};

static ADD: Script = script!("add.lua");
static DROP: Script = script!("drop.lua");

pub struct Availability {
    pub label: Label,
    pub available: i64,
    pub is_hidden: bool,
}

impl Store {
    pub async fn add_reminder(&self, shopper: &ShopperId, reminder: &Reminder) -> Outcome<()> {
        let limits = self.limit_on(shopper, limit::EMAIL_CHANGES);
        self.till(&ADD, (shopper.as_str(), reminder.to_string(), MAX_REMINDERS, limits))
            .outcome()
            .await
    }

    /// With `None`, takes them off every list.
    pub async fn drop_reminder(
        &self,
        reminder: Option<&Reminder>,
        shoppers: &[ShopperId],
    ) -> Result<(), StoreError> {
        let reminder = reminder.map(Reminder::to_string).unwrap_or_default();
        for some in shoppers.chunks(100) {
            let some = Vec::from_iter(some.iter().map(ShopperId::as_str));
            self.till(&DROP, (&reminder, some)).value::<()>().await?;
        }
        Ok(())
    }

    /// Takes everyone who has verified a mailbox off every list.
    pub async fn unsubscribe(&self, mailbox_id: &str) -> Result<(), StoreError> {
        let shoppers = self.set_members(self.keys.till.mailbox(mailbox_id)).await?;
        self.drop_reminder(None, &Vec::from_iter(shoppers.into_iter().map(ShopperId::trusted)))
            .await
    }

    pub async fn reminders(&self, shopper: &ShopperId) -> Result<Vec<Reminder>, StoreError> {
        let mut stored = self.set_members(self.keys.till.reminders(shopper)).await?;
        stored.sort();
        Ok(stored.iter().flat_map(|text| Reminder::parse(text)).collect())
    }

    async fn set_members(&self, key: String) -> Result<Vec<String>, StoreError> {
        self.connection.send(redis::cmd("SMEMBERS").arg(key)).await
    }

    /// Each with when they asked.
    pub async fn reminded(
        &self,
        reminder: &Reminder,
    ) -> Result<Vec<(ShopperId, Millis)>, StoreError> {
        let stored = self.connection.scan("HSCAN", &self.keys.till.reminded(reminder)).await?;
        let read = |(shopper, since): (String, String)| {
            Some((ShopperId::trusted(shopper), since.parse().ok()?))
        };
        Ok(stored.into_iter().filter_map(read).collect())
    }

    pub async fn reminded_count(&self, reminder: &Reminder) -> Result<usize, StoreError> {
        self.connection.send(redis::cmd("HLEN").arg(self.keys.till.reminded(reminder))).await
    }

    pub async fn reminded_since(
        &self,
        reminder: &Reminder,
        shopper: &ShopperId,
    ) -> Result<Option<Millis>, StoreError> {
        let field = (self.keys.till.reminded(reminder), shopper.as_str());
        self.connection.send(redis::cmd("HGET").arg(field)).await
    }

    pub async fn availability(
        &self,
        variant: &VariantId,
    ) -> Result<Option<Availability>, StoreError> {
        let fields = (self.keys.till.variant(variant), "label", "available", "hidden", "uncounted");
        let (label, available, hidden, uncounted): (
            Option<String>,
            Option<i64>,
            Option<i64>,
            Option<i64>,
        ) = self.connection.send(redis::cmd("HMGET").arg(fields)).await?;
        let label = label.as_deref().map(serde_json::from_str).transpose()?;
        Ok(label.map(|label| Availability {
            label,
            available: uncounted.map(|_| model::catalog::MAX_STOCK).or(available).unwrap_or(0),
            is_hidden: hidden == Some(1),
        }))
    }
}
