//! What a page can watch.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::board::{Measure, Period};
use crate::form::choice;
use crate::id::{Handle, OrderId, PacketId, PoolId, SaleId};
use crate::refusal::FieldError;

pub const MAX_TOPICS: usize = 16;

/// A topic's text is also the name of its events.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    Clock,
    Me,
    /// How many people are here now.
    Here,
    /// The sales that are running or still to open.
    Sales,
    Sale(SaleId),
    /// The same in two parts, which together are a tenth of the bytes.
    Counts(SaleId),
    Outline(SaleId),
    /// The little that changes of a sale of many pieces.
    Drop(SaleId),
    Product(Handle),
    /// A product's prices and stock, which goes on when the product is taken off sale.
    Offer(Handle),
    /// Only that the order has changed. Its id is no key to what is in it.
    Order(OrderId),
    Board(Measure, Period),
    /// Where a workshop's presenter has sent the room.
    Cue,
    Likes(Handle),
    Packet(PacketId),
    Pool(PoolId),
}

impl Topic {
    /// Topics between commas, without repeats.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, FieldError> {
        let mut topics = Vec::new();
        for name in text.split(',').map(str::trim).filter(|name| !name.is_empty()) {
            let topic = Self::parse(name)?;
            if !topics.contains(&topic) {
                topics.push(topic);
            }
            if topics.len() > MAX_TOPICS {
                return Err(FieldError::TooMany(MAX_TOPICS as i64));
            }
        }
        if topics.is_empty() { Err(FieldError::Missing) } else { Ok(topics) }
    }

    fn parse(text: &str) -> Result<Self, FieldError> {
        Ok(match text.split(':').collect::<Vec<_>>()[..] {
            ["clock"] => Self::Clock,
            ["me"] => Self::Me,
            ["cue"] => Self::Cue,
            ["here"] => Self::Here,
            ["sales"] => Self::Sales,
            ["sale", id] => Self::Sale(SaleId::parse(id)?),
            ["counts", id] => Self::Counts(SaleId::parse(id)?),
            ["outline", id] => Self::Outline(SaleId::parse(id)?),
            ["drop", id] => Self::Drop(SaleId::parse(id)?),
            ["product", handle] => Self::Product(Handle::parse(handle)?),
            ["offer", handle] => Self::Offer(Handle::parse(handle)?),
            ["order", id] => Self::Order(OrderId::parse(id)?),
            ["likes", handle] => Self::Likes(Handle::parse(handle)?),
            ["packet", id] => Self::Packet(PacketId::parse(id)?),
            ["pool", id] => Self::Pool(PoolId::parse(id)?),
            ["board", by] => Self::Board(choice(by)?, Period::Today),
            ["board", by, period] => Self::Board(choice(by)?, Period::parse(period)?),
            _ => return Err(FieldError::NotAChoice),
        })
    }
}

impl fmt::Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Clock => f.write_str("clock"),
            Self::Me => f.write_str("me"),
            Self::Cue => f.write_str("cue"),
            Self::Here => f.write_str("here"),
            Self::Sales => f.write_str("sales"),
            Self::Sale(id) => write!(f, "sale:{id}"),
            Self::Counts(id) => write!(f, "counts:{id}"),
            Self::Outline(id) => write!(f, "outline:{id}"),
            Self::Drop(id) => write!(f, "drop:{id}"),
            Self::Product(handle) => write!(f, "product:{handle}"),
            Self::Offer(handle) => write!(f, "offer:{handle}"),
            Self::Order(id) => write!(f, "order:{id}"),
            Self::Likes(handle) => write!(f, "likes:{handle}"),
            Self::Packet(id) => write!(f, "packet:{id}"),
            Self::Pool(id) => write!(f, "pool:{id}"),
            Self::Board(by, Period::Today) => write!(f, "board:{}", by.as_str()),
            Self::Board(by, period) => write!(f, "board:{}:{}", by.as_str(), period.as_str()),
        }
    }
}

/// The data of the `clock` topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tick {
    pub now: Millis,
    /// The shop's next midnight.
    pub day_ends_at: Millis,
}

/// The data of an `order` topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Revision {
    pub revision: i64,
}

/// The data of the `here` topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Here {
    pub count: i64,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_topic_is_written_as_it_was_asked_for() {
        let asked = "clock,me,here,sales,sale:a1,product:茶,board:sales,board:views:week";
        let written: Vec<_> =
            Topic::parse_list(asked).unwrap().iter().map(Topic::to_string).collect();
        assert_eq!(written.join(","), asked);
    }

    #[test]
    fn nobody_can_ask_for_another_shoppers_topic() {
        assert_eq!(Topic::parse_list("me:someone"), Err(FieldError::NotAChoice));
    }
}
