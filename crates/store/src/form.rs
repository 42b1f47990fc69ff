//! What is kept of forms: one that was refused, to fill it in again, and one that went through.

use model::details::Details;
use model::form::Form;
use model::id::{OperationId, ShopperId};
use model::payment::Pay;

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

    /// What to fill an order form with: a draft that was refused, what was `given` for this order
    /// before, or else the last address used.
    pub async fn likely_details(
        &self,
        shopper: &ShopperId,
        given: Option<Details>,
    ) -> Result<Details, StoreError> {
        let mut get = redis::cmd("GET");
        let (draft, orders) = tokio::try_join!(
            self.connection.send::<Option<String>>(get.arg(self.keys.draft(shopper))),
            self.orders(shopper, 0, 10),
        )?;
        if let Some(draft) = draft {
            return Ok(serde_json::from_str(&draft)?);
        } else if let Some(details) = given {
            return Ok(details);
        }
        let used: Vec<_> = orders.into_iter().filter_map(|order| order.details).collect();
        let last = used.first().cloned().unwrap_or_default();
        let addressed = used.into_iter().find(|details| details.deliver).unwrap_or(last.clone());
        let pay = if self.takes_cards() { Pay::Online } else { Pay::Later };
        Ok(Details { deliver: last.deliver, note: String::new(), pay, ..addressed })
    }

    /// The same for any other form, by its action.
    pub async fn keep_refused_form(
        &self,
        shopper: &ShopperId,
        action: &str,
        form: &Form,
    ) -> Result<(), StoreError> {
        let set = (self.keys.refused_form(shopper, action), json(form), "EX", DRAFT_KEPT_SECONDS);
        self.write(redis::cmd("SET").arg(set)).await
    }

    pub async fn refused_form(
        &self,
        shopper: &ShopperId,
        action: &str,
    ) -> Result<Option<Form>, StoreError> {
        self.form_at(self.keys.refused_form(shopper, action)).await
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
        self.form_at(self.keys.sent_form(shopper, action, op)).await
    }

    async fn form_at(&self, key: String) -> Result<Option<Form>, StoreError> {
        let stored: Option<String> = self.connection.send(redis::cmd("GET").arg(key)).await?;
        Ok(stored.as_deref().map(serde_json::from_str).transpose()?)
    }
}
