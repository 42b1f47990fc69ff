//! What is kept of forms: one that was refused, to fill it in again, and one that went through.

use model::form::Form;
use model::id::{OperationId, ShopperId};
use model::order::{Details, Pay};

use crate::script::json;
use crate::{Store, StoreError};

const DRAFT_KEPT_SECONDS: i64 = 600;
const SENT_KEPT_SECONDS: i64 = 24 * 3600;

impl Store {
    pub async fn keep_draft(&self, shopper: &ShopperId, draft: &Details) -> Result<(), StoreError> {
        let set = (self.keys.draft(shopper), json(draft), "EX", DRAFT_KEPT_SECONDS);
        self.write(redis::cmd("SET").arg(set)).await
    }

    pub async fn drop_draft(&self, shopper: &ShopperId) -> Result<(), StoreError> {
        self.write(redis::cmd("DEL").arg(self.keys.draft(shopper))).await
    }

    /// What to fill an order form with: a draft that was refused, or else the last details used.
    pub async fn likely_details(&self, shopper: &ShopperId) -> Result<Details, StoreError> {
        let mut get = redis::cmd("GET");
        let (draft, orders) = tokio::try_join!(
            self.connection.send::<Option<String>>(get.arg(self.keys.draft(shopper))),
            self.orders(shopper, 0, 5),
        )?;
        if let Some(draft) = draft {
            return Ok(serde_json::from_str(&draft)?);
        }
        let last = orders.into_iter().find_map(|order| order.details).unwrap_or_default();
        Ok(Details { note: String::new(), pay: Pay::Later, ..last })
    }

    pub async fn keep_sent_form(
        &self,
        shopper: &ShopperId,
        action: &str,
        op: &OperationId,
        form: &Form,
    ) -> Result<(), StoreError> {
        let set = (self.keys.sent_form(shopper, action, op), json(form), "EX", SENT_KEPT_SECONDS);
        self.write(redis::cmd("SET").arg(set)).await
    }

    pub async fn sent_form(
        &self,
        shopper: &ShopperId,
        action: &str,
        op: &OperationId,
    ) -> Result<Option<Form>, StoreError> {
        let key = self.keys.sent_form(shopper, action, op);
        let stored: Option<String> = self.connection.send(redis::cmd("GET").arg(key)).await?;
        Ok(stored.as_deref().map(serde_json::from_str).transpose()?)
    }
}
