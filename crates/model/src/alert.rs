//! What the merchant has to look into. An alert stays on the dashboard until they dismiss it.

use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::id::OrderId;
use crate::money::Money;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Alert {
    pub id: String,
    pub kind: AlertKind,
    pub at: Millis,
    pub amount: Money,
    /// `None` if it is about no order that the shop has.
    pub order: Option<OrderId>,
    pub number: Option<i64>,
    /// Stripe's PaymentIntent, for finding it there.
    pub intent: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AlertKind {
    Withdrawal,
    RefundFailed,
    Dispute,
    /// It was made for this shop, which has no record of it: as after restoring a backup.
    UnknownPayment,
    BooksDoNotBalance,
}
