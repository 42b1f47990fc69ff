//! Programs that the shop tells of its orders.

use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::id::{OrderId, ReceiverId};

pub const MAX_RECEIVERS: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Receiver {
    pub id: ReceiverId,
    pub url: String,
    pub created_at: Millis,
}

/// One event for one receiver, with how its latest try went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Delivery {
    /// Its `webhook-id`, which is the same on every try.
    pub id: String,
    /// Such as `order.paid`.
    #[serde(rename = "type")]
    pub kind: String,
    pub at: Millis,
    pub order: OrderId,
    pub number: i64,
    pub status: DeliveryStatus,
    pub tries: i64,
    /// The receiver's status code, or why it gave none.
    pub answer: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DeliveryStatus {
    Pending,
    Delivered,
    /// It is tried no more.
    Failed,
}
