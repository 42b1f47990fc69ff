//! Work that leaves the shop, and so may have to be tried many times.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::id::OrderId;

/// A job names what to look at, not what to do, so running it twice does no harm.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Job {
    /// Asks about an order's open payment page, and closes it if its time is up.
    Payment(OrderId),
    /// Sends an order's refunds, and follows those that are pending.
    Refund(OrderId),
}

impl Job {
    pub fn parse(id: &str) -> Option<Self> {
        match id.split_once(':')? {
            ("payment", order) => Some(Self::Payment(OrderId::trusted(order))),
            ("refund", order) => Some(Self::Refund(OrderId::trusted(order))),
            _ => None,
        }
    }

    pub fn order(&self) -> &OrderId {
        let (Self::Payment(order) | Self::Refund(order)) = self;
        order
    }
}

impl fmt::Display for Job {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Payment(order) => write!(formatter, "payment:{order}"),
            Self::Refund(order) => write!(formatter, "refund:{order}"),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct JobHealth {
    /// The failing ones included.
    pub waiting: usize,
    pub failing_count: usize,
    /// Some of them.
    pub failing: Vec<FailingJob>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FailingJob {
    pub id: String,
    pub since: Millis,
    pub tries: i64,
    pub error: String,
}
