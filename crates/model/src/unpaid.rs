//! Stock that orders keep without having been paid for.

use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::id::OrderId;

/// For one network's cart orders at a time, before `--limit-scale`. 0 is no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnpaidLimits {
    pub unpaid_orders: i64,
    pub unpaid_units: i64,
}

impl UnpaidLimits {
    pub const USUAL: Self = Self { unpaid_orders: 5, unpaid_units: 100 };
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unpaid {
    /// In all placed orders. `None` while the ledger is away.
    pub units: Option<i64>,
    /// Those that keep the most units.
    pub networks: Vec<UnpaidNetwork>,
    /// Soonest first.
    pub lapsing: Vec<Lapsing>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnpaidNetwork {
    /// A keyed hash, and no address.
    pub id: String,
    pub orders: i64,
    pub units: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lapsing {
    pub id: OrderId,
    pub number: i64,
    pub pay_by: Millis,
}
