//! Money going back: refunds, and the disputes by which a buyer's bank takes it.

use serde::Deserialize;

use crate::client::fields;
use crate::{Client, Error, Metadata};

#[derive(Clone, Debug, Deserialize)]
pub struct Refund {
    pub id: String,
    pub amount: i64,
    pub currency: String,
    pub payment_intent: Option<String>,
    /// `pending`, `requires_action`, `succeeded`, `failed` or `canceled`.
    pub status: Option<String>,
    pub failure_reason: Option<String>,
    metadata: Option<Metadata>,
}

impl Refund {
    /// The id that it was created with. `None` for one that was made in Stripe's dashboard.
    pub fn own_id(&self) -> Option<&str> {
        self.metadata.as_ref()?.get("refund").map(String::as_str)
    }
}

#[derive(Clone, Debug, Deserialize)]
pub struct Dispute {
    pub id: String,
    pub amount: i64,
    pub currency: String,
    pub payment_intent: Option<String>,
    pub status: String,
}

impl Client {
    pub async fn create_refund(
        &self,
        own_id: &str,
        intent: &str,
        amount: i64,
    ) -> Result<Refund, Error> {
        let fields = fields([
            ("payment_intent", &intent),
            ("amount", &amount),
            ("metadata[refund]", &own_id),
        ]);
        self.post("refunds", Some(&format!("refund-{own_id}-{amount}")), &fields).await
    }

    pub async fn refunds_of(&self, intent: &str) -> Result<Vec<Refund>, Error> {
        self.list("refunds", ("payment_intent", intent), |refund: &Refund| &refund.id).await
    }

    pub async fn refunds_since(&self, seconds: i64) -> Result<Vec<Refund>, Error> {
        let filter = ("created[gte]", &*seconds.to_string());
        self.list("refunds", filter, |refund: &Refund| &refund.id).await
    }

    pub async fn disputes_since(&self, seconds: i64) -> Result<Vec<Dispute>, Error> {
        let filter = ("created[gte]", &*seconds.to_string());
        self.list("disputes", filter, |dispute: &Dispute| &dispute.id).await
    }
}
