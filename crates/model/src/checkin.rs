//! Daily check-ins, and how many shoppers are active.

use serde::{Deserialize, Serialize};

use crate::board::Rank;
use crate::money::Money;
use crate::social::Person;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CheckIn {
    pub streak: i64,
    /// False when the shopper had checked in already today.
    pub is_new: bool,
    pub reward: Money,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unrewarded: Option<Unrewarded>,
}

pub const DEFAULT_REWARDS_PER_DAY: i64 = 200;

/// Why a check-in earned no credit, though there is some to earn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unrewarded {
    Network,
    Ceiling,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Streak {
    /// Days in a row, up to today or yesterday.
    pub streak: i64,
    pub is_done_today: bool,
    pub rank: Option<Rank>,
    pub leaders: Vec<Leader>,
    pub month: Month,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leader {
    pub person: Person,
    pub rank: i64,
    pub streak: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Month {
    /// Such as `2026-12`.
    pub name: String,
    pub previous: String,
    /// `None` for the current month.
    pub next: Option<String>,
    /// Days between Monday and the first.
    pub starts_after: usize,
    /// For each day, whether the shopper checked in.
    pub days: Vec<bool>,
    /// From 1, in the current month.
    pub today: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ActiveShoppers {
    pub today: i64,
    /// On any, and on all, of the last 7 days.
    pub any_day: i64,
    pub every_day: i64,
    /// For 1 to 7 days after a first visit.
    pub retention: Vec<Retention>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Retention {
    pub newcomers: i64,
    pub returned: i64,
}
