//! Mail on its way: first a job, then a notification with its facts, then a message in words.

use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::alert::Alert;
use crate::catalog::Label;
use crate::history::Entry;
use crate::id::{OrderId, SaleId, ShopperId};
use crate::language::Language;
use crate::order::Order;
use crate::reminder::Reminder;
use crate::sale::Sale;

pub const DEFAULT_MAILS_PER_MINUTE: i64 = 1200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MailSettings {
    /// Empty for the address that mail is sent from.
    pub merchant_email: String,
    pub merchant_language: Language,
    pub mails_per_minute: i64,
    pub mail_not_drawn: bool,
}

/// Whether mail works, and where it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MailMode {
    Off,
    Sent,
    /// In a demo, a workshop or a rehearsal.
    Kept,
}

/// A job in one of the mail queues. It names what to look at, so a mail is true when it is sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MailJob {
    /// With the place of an entry in its history, from 1.
    Order(OrderId, usize),
    Won(OrderId),
    NotDrawn(SaleId, ShopperId),
    Reminder(Reminder, ShopperId),
    Code(ShopperId),
    /// With a random number for this one request.
    Reset(ShopperId, String),
    /// With the first order in it.
    Digest(OrderId),
    SaleResult(SaleId),
    Alert(String),
}

impl MailJob {
    pub fn parse(id: &str) -> Option<Self> {
        let (kind, rest) = id.split_once(':')?;
        let (first, second) = rest.split_once(':').unwrap_or((rest, ""));
        Some(match kind {
            "order" => Self::Order(OrderId::trusted(first), second.parse().ok()?),
            "won" => Self::Won(OrderId::trusted(first)),
            "not_drawn" => Self::NotDrawn(SaleId::trusted(first), ShopperId::trusted(second)),
            "reminder" => Self::Reminder(Reminder::parse(first).ok()?, ShopperId::trusted(second)),
            "code" => Self::Code(ShopperId::trusted(first)),
            "reset" => Self::Reset(ShopperId::trusted(first), second.into()),
            "digest" => Self::Digest(OrderId::trusted(first)),
            "result" => Self::SaleResult(SaleId::trusted(first)),
            "alert" => Self::Alert(rest.into()),
            _ => return None,
        })
    }

    pub fn order(&self) -> Option<&OrderId> {
        match self {
            Self::Order(order, _) | Self::Won(order) => Some(order),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Notification {
    Order(Box<Order>, Entry),
    /// With the pass that lets any browser confirm the hold.
    Won(Box<Order>, String),
    NotDrawn(Box<Sale>),
    SaleOpens(Box<Sale>),
    BackInStock(Label),
    Code {
        code: String,
        token: String,
    },
    Reset {
        account: String,
        token: String,
    },
    /// How many there are, and the first few.
    NewOrders(usize, Vec<Order>),
    SaleResult(Box<Sale>),
    Alert(Alert),
    Test,
}

/// All of it is plain text, which whoever shows it escapes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub language: Language,
    pub shop: String,
    pub subject: String,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Block {
    Heading(String),
    Text(String),
    /// To be read off and typed.
    Code(String),
    Rows(Vec<(String, String)>),
    Button {
        text: String,
        url: String,
    },
    Link {
        text: String,
        url: String,
    },
}

/// A message that was kept, and not sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeptMail {
    pub at: Millis,
    pub to: String,
    pub message: Message,
}
