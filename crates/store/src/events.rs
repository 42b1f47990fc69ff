//! Follows the till's event stream.

use std::collections::HashMap;

use model::id::{SaleId, ShopperId};

use crate::connection::Connection;
use crate::{Store, StoreError};

const BATCH: usize = 2000;
const BLOCK_MS: u64 = 200;

type StreamEntry = (String, HashMap<String, String>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// Such as `order.held` or `sale.closed`.
    pub kind: String,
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
                kind: take("kind").unwrap_or_default(),
                sale: take("sale").map(SaleId::trusted),
                shopper: take("shopper").map(ShopperId::trusted),
            });
            self.last_id = id;
        }
        Ok(Batch { caught_up: events.len() < BATCH, events })
    }
}
