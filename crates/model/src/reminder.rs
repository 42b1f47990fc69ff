//! What a shopper can ask to be told of.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::id::{SaleId, VariantId};
use crate::refusal::FieldError;

/// For one shopper.
pub const MAX_REMINDERS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Reminder {
    /// One mail, shortly before it opens.
    Sale(SaleId),
    /// One mail, when it is back in stock.
    Variant(VariantId),
    /// The shop sends nothing itself: the merchant exports the list.
    NewDrops,
}

impl Reminder {
    /// `sale.ID`, `variant.ID` or `drops`.
    pub fn parse(text: &str) -> Result<Self, FieldError> {
        match text.split_once('.') {
            Some(("sale", id)) => SaleId::parse(id).map(Self::Sale),
            Some(("variant", id)) => VariantId::parse(id).map(Self::Variant),
            None if text == "drops" => Ok(Self::NewDrops),
            _ => Err(FieldError::NotAChoice),
        }
    }

    /// The page on which it is asked for.
    pub fn path(&self) -> String {
        format!("/email?about={self}")
    }
}

impl fmt::Display for Reminder {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Sale(id) => write!(formatter, "sale.{id}"),
            Self::Variant(id) => write!(formatter, "variant.{id}"),
            Self::NewDrops => formatter.write_str("drops"),
        }
    }
}

impl From<Reminder> for String {
    fn from(reminder: Reminder) -> Self {
        reminder.to_string()
    }
}

impl TryFrom<String> for Reminder {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).map_err(|_| "not a reminder")
    }
}
