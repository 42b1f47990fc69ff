//! Work that leaves the shop, and so may have to be tried many times.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::id::{OrderId, SaleId};
use crate::reminder::Reminder;

/// A job in the main queue. It names what to look at, not what to do, so running it twice does no harm.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Job {
    /// Asks about an order's open payment page, and closes it if its time is up.
    Payment(OrderId),
    /// Sends an order's refunds, and follows those that are pending.
    Refund(OrderId),
    /// Asks which card paid for an order in a sale.
    Card(OrderId),
    /// Queues a mail for each shopper who asked for this reminder.
    Remind(Reminder),
    /// Queues a mail for each shopper who was not drawn.
    DrawResults(SaleId),
    /// Publishes a drop's drafts, once it has opened.
    Publish(SaleId),
}

impl Job {
    pub fn parse(id: &str) -> Option<Self> {
        match id.split_once(':')? {
            ("payment", order) => Some(Self::Payment(OrderId::trusted(order))),
            ("refund", order) => Some(Self::Refund(OrderId::trusted(order))),
            ("card", order) => Some(Self::Card(OrderId::trusted(order))),
            ("remind", reminder) => Reminder::parse(reminder).ok().map(Self::Remind),
            ("draw_results", sale) => Some(Self::DrawResults(SaleId::trusted(sale))),
            ("publish", sale) => Some(Self::Publish(SaleId::trusted(sale))),
            _ => None,
        }
    }
}

impl fmt::Display for Job {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Payment(order) => write!(formatter, "payment:{order}"),
            Self::Refund(order) => write!(formatter, "refund:{order}"),
            Self::Card(order) => write!(formatter, "card:{order}"),
            Self::Remind(reminder) => write!(formatter, "remind:{reminder}"),
            Self::Publish(sale) => write!(formatter, "publish:{sale}"),
            Self::DrawResults(sale) => write!(formatter, "draw_results:{sale}"),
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
    /// How many mails and webhooks found their queue full, in the week up to the last that did.
    pub dropped: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FailingJob {
    pub queue: String,
    pub id: String,
    pub since: Millis,
    pub tries: i64,
    pub error: String,
}
