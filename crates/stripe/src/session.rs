//! Checkout Sessions: Stripe's hosted payment pages.

use serde::Deserialize;

use crate::client::fields;
use crate::{Client, Error, Metadata};

/// Those that succeed or fail at once. Stripe offers the ones that the account has turned on.
const METHODS: &str = "card paypal link ideal bancontact eps p24 blik alipay klarna revolut_pay \
    mobilepay twint amazon_pay";

pub struct NewSession {
    pub idempotency_key: String,
    /// Tells this shop's payments from those of others on the same account.
    pub shop: String,
    pub order: String,
    pub title: String,
    pub description: String,
    pub amount: i64,
    pub currency: String,
    /// May be empty.
    pub email: String,
    pub return_url: String,
    /// In Unix seconds, from 30 minutes to 24 hours away.
    pub expires_at: i64,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Session {
    pub id: String,
    /// `open`, `complete` or `expired`. One that is complete need not be paid.
    pub status: Option<String>,
    pub payment_status: String,
    pub amount_total: Option<i64>,
    pub currency: Option<String>,
    pub payment_intent: Option<String>,
    pub url: Option<String>,
    pub metadata: Option<Metadata>,
}

impl Session {
    /// The order that it is for, if it is this shop's.
    pub fn order_of(&self, shop: &str) -> Option<&str> {
        let metadata = self.metadata.as_ref()?;
        metadata
            .get("order")
            .filter(|_| metadata.get("shop").is_some_and(|id| id == shop))
            .map(|id| &**id)
    }

    pub fn is(&self, status: &str) -> bool {
        self.status.as_deref() == Some(status)
    }
}

impl Client {
    /// The whole total is one line, so Stripe has nothing to work out, and the currency is fixed.
    pub async fn create_session(&self, new: &NewSession) -> Result<Session, Error> {
        let mut fields = fields([
            ("mode", &"payment"),
            ("line_items[0][quantity]", &1),
            ("line_items[0][price_data][currency]", &new.currency.to_lowercase()),
            ("line_items[0][price_data][unit_amount]", &new.amount),
            ("line_items[0][price_data][product_data][name]", &new.title),
            ("line_items[0][price_data][product_data][description]", &new.description),
            ("adaptive_pricing[enabled]", &false),
            ("customer_email", &new.email),
            ("client_reference_id", &new.order),
            ("metadata[shop]", &new.shop),
            ("metadata[order]", &new.order),
            ("payment_intent_data[description]", &new.title),
            ("success_url", &new.return_url),
            ("cancel_url", &new.return_url),
            ("expires_at", &new.expires_at),
        ]);
        fields.retain(|(_, value)| !value.is_empty());
        for (place, method) in METHODS.split(' ').enumerate() {
            fields.push((format!("allowed_payment_method_types[{place}]"), method.to_owned()));
        }
        self.post("checkout/sessions", Some(&new.idempotency_key), &fields).await
    }

    pub async fn session(&self, id: &str) -> Result<Session, Error> {
        self.get(&format!("checkout/sessions/{id}")).await
    }

    /// Closes a page, and gives it as it is afterwards. It may have been paid first.
    pub async fn expire_session(&self, id: &str) -> Result<Session, Error> {
        match self.post(&format!("checkout/sessions/{id}/expire"), None, &Vec::new()).await {
            // Only one that is open can be expired.
            Err(Error::Refused { .. }) => self.session(id).await,
            expired => expired,
        }
    }

    pub async fn sessions_since(&self, seconds: i64) -> Result<Vec<Session>, Error> {
        let filter = ("created[gte]", &*seconds.to_string());
        self.list("checkout/sessions", filter, |session: &Session| &session.id).await
    }
}
