//! The ledger's side of the event stream: a consumer group. An event stays pending until it is
//! acknowledged, so a worker that dies in mid-job loses nothing, as one that popped a list would.

use std::collections::HashMap;

use model::id::OrderId;
use model::lifecycle::State;
use model::report::Parked;
use serde::Deserialize;

use crate::events::Kind;
use crate::script::{NO_ARGS, Script, script};
use crate::{Store, StoreError};

static CLAIM: Script = script!("claim.lua");
static POSITION: Script = script!("position.lua");
static TRIM: Script = script!("trim.lua");
static FAIL: Script = script!("fail.lua");

const GROUP: &str = "ledger";
const BATCH: usize = 500;

type Entries = Vec<(String, Vec<(String, HashMap<String, String>)>)>;

pub struct Delivery {
    pub id: String,
    /// The order that the event changed, if the ledger has any use for it.
    pub order: Option<OrderId>,
}

/// A point in the stream, up to which the ledger has everything.
#[derive(Clone, Debug, Deserialize)]
pub struct Position {
    pub seq: i64,
    pub(crate) from: String,
    #[serde(default)]
    pub behind: i64,
}

impl Store {
    pub async fn claim_ledger(&self, id: &str, takes_over: bool) -> Result<(), StoreError> {
        self.till(&CLAIM, (id, takes_over)).value::<()>().await?;
        self.reload_settings().await
    }

    /// Events that were never acknowledged, or else new ones. All workers share one consumer's
    /// name, so whatever one leaves pending, the next picks up.
    pub async fn deliveries(&self) -> Result<Vec<Delivery>, StoreError> {
        for from in ["0", ">"] {
            let read = (
                "GROUP",
                GROUP,
                "worker",
                "COUNT",
                BATCH,
                "STREAMS",
                self.keys.till.events(),
                from,
            );
            let streams: Entries = self.write(redis::cmd("XREADGROUP").arg(read)).await?;
            let entries = streams.into_iter().flat_map(|(_, entries)| entries);
            let deliveries: Vec<_> = entries.map(Delivery::from_entry).collect();
            if !deliveries.is_empty() {
                return Ok(deliveries);
            }
        }
        Ok(Vec::new())
    }

    pub async fn acknowledge(&self, done: &[&Delivery]) -> Result<(), StoreError> {
        if done.is_empty() {
            return Ok(());
        }
        let ids: Vec<_> = done.iter().map(|delivery| &delivery.id).collect();
        self.write(redis::cmd("XACK").arg((self.keys.till.events(), GROUP, ids))).await
    }

    /// Returns whether the order has now failed often enough to be parked.
    pub async fn note_failure(&self, order: &OrderId, error: &str) -> Result<bool, StoreError> {
        self.till(&FAIL, (order.as_str(), error)).value().await
    }

    pub async fn parked(&self) -> Result<Vec<Parked>, StoreError> {
        let parked = self.connection.scan("HSCAN", &self.keys.till.ledger_parked()).await?;
        Ok(parked.into_iter().map(|(order, error)| Parked { order, error }).collect())
    }

    pub async fn unpark(&self, order: &str) -> Result<(), StoreError> {
        self.write(redis::cmd("HDEL").arg((self.keys.till.ledger_parked(), order))).await
    }

    pub async fn ledger_position(&self) -> Result<Position, StoreError> {
        self.till(&POSITION, NO_ARGS).value().await
    }

    pub async fn trim_events(&self, keep_seconds: u64) -> Result<(), StoreError> {
        while self.till(&TRIM, keep_seconds).value().await? {}
        Ok(())
    }
}

impl Delivery {
    fn from_entry((id, mut fields): (String, HashMap<String, String>)) -> Self {
        let is_only_a_hold = matches!(
            Kind::parse(fields.get("kind").map_or("", String::as_str)),
            Kind::Order(State::Held | State::Expired)
        );
        Self { id, order: fields.remove("order").filter(|_| !is_only_a_hold).map(OrderId::trusted) }
    }
}
