//! What the merchant's dashboard and order search are made of.

use serde::{Deserialize, Serialize};

use crate::credit::CreditBooks;
use crate::id::Handle;
use crate::money::Money;

/// Sales between two dates, with imported history and without cancelled orders or delivery fees.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub from: String,
    pub to: String,
    pub revenue: Money,
    pub units: i64,
    /// One for each day, or for each month if there are many days.
    pub bars: Vec<Bar>,
    pub best_sellers: Vec<ProductTotals>,
    pub most_viewed: Vec<ProductTotals>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bar {
    /// Such as `2026-12-25` or `2026-12`.
    pub span: String,
    pub revenue: Money,
    pub units: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProductTotals {
    pub handle: Handle,
    pub title: String,
    pub title_zh: String,
    pub revenue: Money,
    pub units: i64,
    pub views: i64,
}

/// Why there are no reports just now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LedgerStatus {
    /// With the database's own words.
    Down(String),
    /// Redis feeds another ledger than the one that this server was given.
    Foreign,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LedgerHealth {
    /// How many events it has yet to take in.
    pub behind: i64,
    pub parked: Vec<Parked>,
    pub trouble: Option<LedgerStatus>,
}

/// An order whose event kept failing, and was set aside.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parked {
    pub order: String,
    pub error: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OrderFilter {
    #[default]
    All,
    Unpaid,
    Unfulfilled,
    Fulfilled,
    Cancelled,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Audit {
    pub ok: bool,
    pub variants: usize,
    pub sales: usize,
    pub orders: usize,
    pub credit: CreditBooks,
    /// The first hundred, if there are more.
    pub problems: Vec<String>,
}
