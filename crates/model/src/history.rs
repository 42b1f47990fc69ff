//! What has happened to an order, when, and by whom.

use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::money::Money;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub at: Millis,
    pub what: Change,
    pub by: Source,
    /// The name of the staff key, if the merchant acted through one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub staff: Option<String>,
    /// Of a refund.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amount: Option<Money>,
    /// What a mail was about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub about: Option<Change>,
    /// Why a mail was not sent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Held,
    Placed,
    Paid,
    Unpaid,
    Tracked,
    Fulfilled,
    Expired,
    Cancelled,
    RefundStarted,
    Refunded,
    RefundFailed,
    Withdrawn,
    Mailed,
    NotMailed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Shopper,
    Merchant,
    Deadline,
    Stripe,
    /// Stampede itself.
    Shop,
}

impl crate::order::StoredOrder {
    /// Oldest first. The till spares a claim the writing of the first entry.
    pub fn whole_history(&self) -> Vec<Entry> {
        let held = self.stamps.contains_key(&crate::lifecycle::State::Held).then_some(Entry {
            at: self.order.created_at,
            what: Change::Held,
            by: Source::Shopper,
            staff: None,
            amount: None,
            about: None,
            error: None,
        });
        held.into_iter().chain(self.history.iter().cloned()).collect()
    }
}
