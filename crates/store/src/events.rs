//! Follows the till's event stream.

use std::collections::HashMap;

use model::form::choice;
use model::id::{OrderId, SaleId, ShopperId};
use model::lifecycle::State;

use crate::connection::Connection;
use crate::{Store, StoreError};

const BATCH: usize = 2000;
const BLOCK_MS: u64 = 200;

type StreamEntry = (String, HashMap<String, String>);

/// What a script has announced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An order entered this state.
    Order(State),
    /// Its payment or its tracking number.
    OrderChanged,
    /// A piece joined a hold, or was put back.
    OrderRepacked,
    OrderMerged,
    OrderErased,
    TicketEntered,
    TicketLeft,
    ParticipationMerged,
    ParticipationErased,
    SaleCreated,
    /// Edited, paused, resumed or closed early, or a variant in it was withdrawn or has come back.
    SaleControlled,
    SaleDrawn,
    SaleClosed,
    ShopperMerged,
    ShopperErased,
    /// Their nickname or their address.
    ShopperChanged,
    ShopperCheckedIn,
    CreditMoved,
    StockAdjusted,
    CatalogChanged,
    SettingsChanged,
    /// From a later release with the same format. Readers assume that it may change anything.
    Unknown,
}

impl Kind {
    pub fn parse(text: &str) -> Self {
        match text {
            "order.changed" => Self::OrderChanged,
            "order.repacked" => Self::OrderRepacked,
            "order.adopted" => Self::OrderMerged,
            "order.erased" => Self::OrderErased,
            "ticket.entered" => Self::TicketEntered,
            "ticket.left" => Self::TicketLeft,
            "standing.adopted" => Self::ParticipationMerged,
            "standing.forgotten" => Self::ParticipationErased,
            "sale.created" => Self::SaleCreated,
            "sale.controlled" => Self::SaleControlled,
            "sale.drawn" => Self::SaleDrawn,
            "sale.closed" => Self::SaleClosed,
            "shopper.adopted" => Self::ShopperMerged,
            "shopper.forgotten" => Self::ShopperErased,
            "shopper.renamed" | "shopper.changed" => Self::ShopperChanged,
            "shopper.checked_in" => Self::ShopperCheckedIn,
            "credit.moved" => Self::CreditMoved,
            "stock.adjusted" => Self::StockAdjusted,
            "catalog.changed" => Self::CatalogChanged,
            "settings.changed" => Self::SettingsChanged,
            _ => text
                .strip_prefix("order.")
                .and_then(|state| choice(state).ok())
                .map_or(Self::Unknown, Self::Order),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub kind: Kind,
    pub order: Option<OrderId>,
    pub sale: Option<SaleId>,
    pub shopper: Option<ShopperId>,
}

pub struct Batch {
    pub events: Vec<Event>,
    /// Whether these were all the events there were.
    pub caught_up: bool,
}

/// Has a connection to itself, because its reads block.
pub struct EventReader {
    connection: Connection,
    stream: String,
    last_id: String,
    last_seq: Option<u64>,
}

impl Store {
    /// Starts reading after the latest event.
    pub async fn follow_events(&self) -> Result<EventReader, StoreError> {
        let (connection, stream) =
            (Connection::open(&self.address).await?, self.keys.till.events());
        let latest: Vec<StreamEntry> =
            connection.send(redis::cmd("XREVRANGE").arg((&stream, "+", "-", "COUNT", 1))).await?;
        let last_id = latest.into_iter().next().map_or("0".into(), |(id, _)| id);
        Ok(EventReader { connection, stream, last_id, last_seq: None })
    }
}

impl EventReader {
    /// Waits briefly for events. An empty batch shows that Redis is there and nothing happened.
    pub async fn next(&mut self) -> Result<Batch, StoreError> {
        let mut read = redis::cmd("XREAD");
        read.arg(("COUNT", BATCH, "BLOCK", BLOCK_MS, "STREAMS", &self.stream, &self.last_id));
        let streams: Vec<(String, Vec<StreamEntry>)> = self.connection.send(&read).await?;
        let mut events = Vec::new();
        for (id, mut fields) in streams.into_iter().flat_map(|(_, entries)| entries) {
            let mut take = |name: &str| fields.remove(name).filter(|text| !text.is_empty());
            let seq = take("seq").and_then(|seq| seq.parse().ok());
            if std::mem::replace(&mut self.last_seq, seq).is_some_and(|last| Some(last + 1) != seq)
            {
                return Err(StoreError::Unreadable(
                    "events were trimmed before they were read".into(),
                ));
            }
            events.push(Event {
                kind: Kind::parse(&take("kind").unwrap_or_default()),
                order: take("order").map(OrderId::trusted),
                sale: take("sale").map(SaleId::trusted),
                shopper: take("shopper").map(ShopperId::trusted),
            });
            self.last_id = id;
        }
        Ok(Batch { caught_up: events.len() < BATCH, events })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_event_that_a_script_announces_has_a_kind() {
        let announced =
            regex_lite::Regex::new(r"announce\('(\w+\.\w+)'|save_order\(\w+, '(\w+)'").unwrap();
        let folders = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap();
        let files = folders.flatten().flat_map(|folder| std::fs::read_dir(folder.path())).flatten();
        let mut count = 0;
        for file in files.flatten().filter(|file| file.path().extension() == Some("lua".as_ref())) {
            for found in announced.captures_iter(&std::fs::read_to_string(file.path()).unwrap()) {
                let name = found
                    .get(1)
                    .map_or_else(|| format!("order.{}", &found[2]), |name| name.as_str().into());
                assert_ne!(Kind::parse(&name), Kind::Unknown, "{name}");
                count += 1;
            }
        }
        assert!(count >= 20, "only {count} were found");
    }
}
