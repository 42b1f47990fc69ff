use serde::Deserialize;
use serde_json::Value;

use crate::{Client, Error};

#[derive(Deserialize)]
struct Charge {
    id: String,
    paid: bool,
    #[serde(default)]
    payment_method_details: Value,
}

impl Client {
    /// Stripe's name for a card's number. `None` if a payment was made some other way.
    pub async fn card_fingerprint(&self, intent: &str) -> Result<Option<String>, Error> {
        let charges =
            self.list("charges", ("payment_intent", intent), |charge: &Charge| &charge.id).await?;
        let paid = charges.iter().find(|charge| charge.paid);
        Ok(paid
            .and_then(|charge| charge.payment_method_details["card"]["fingerprint"].as_str())
            .map(String::from))
    }
}
