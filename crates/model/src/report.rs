//! What the merchant's dashboard and order search are made of.

use serde::{Deserialize, Serialize};

use crate::credit::CreditBooks;
use crate::id::Handle;
use crate::money::Money;
use crate::order::Order;
use crate::payment::Pay;
use crate::quote::TaxLine;

/// Sales between two dates, paid or not, with imported history and without cancelled orders,
/// prizes or delivery fees.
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
    pub takings: Takings,
}

/// The money of the orders that were placed between two dates.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Takings {
    /// Online or by hand, also if it was refunded later.
    pub paid: Money,
    pub refunded: Money,
    pub unpaid: Money,
    /// Paid from wallets, less what went back to them.
    pub credit: Money,
    /// The fees of paid orders that were neither cancelled nor wholly refunded.
    pub delivery: Money,
    /// Of paid orders, after refunds.
    pub taxes: Vec<TaxTotal>,
}

impl Order {
    /// Its own part of them. It has each of its rates, at nothing while it is unpaid.
    pub fn takings(&self) -> Takings {
        let (kept, if_paid_with) = (self.refundable(), |ways: &[Pay], amount| {
            self.paid_with().filter(|way| ways.contains(way)).map_or(0, |_| amount)
        });
        let total = |TaxLine { rate, net, tax }| TaxTotal {
            country: self.taxation.country.clone(),
            rate: rate.to_string(),
            net,
            tax,
        };
        Takings {
            paid: if_paid_with(&[Pay::Online, Pay::Later], self.total),
            refunded: if_paid_with(&[Pay::Online, Pay::Later], self.refunded),
            unpaid: if self.is_unpaid() { self.total } else { 0 },
            credit: if_paid_with(&[Pay::Wallet], kept),
            delivery: if kept > 0 && self.state.is_sold() { self.fee } else { 0 },
            taxes: self.tax_lines_refunded(self.refunded, kept).into_iter().map(total).collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TaxTotal {
    /// Empty for collection, and for an address without one.
    pub country: String,
    /// A percentage.
    pub rate: String,
    pub net: Money,
    pub tax: Money,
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
