//! Leaderboards of products.

use serde::{Deserialize, Serialize};

use crate::catalog::Label;
use crate::form::{Form, choice, number};
use crate::id::Handle;
use crate::refusal::{FieldError, Refusal};

pub const DEFAULT_ROWS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    Sales,
    Views,
}

impl Measure {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Sales => "sales",
            Self::Views => "views",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Period {
    Today,
    /// Today and the six days before it.
    Week,
    All,
    /// A day on the shop's calendar, such as `2026-12-25`. The store checks that it exists.
    Date(String),
}

impl Period {
    pub fn parse(text: &str) -> Result<Self, FieldError> {
        match text.to_ascii_lowercase().as_str() {
            "today" => Ok(Self::Today),
            "week" => Ok(Self::Week),
            "all" => Ok(Self::All),
            date if date.len() == 10 && date.chars().all(|c| c.is_ascii_digit() || c == '-') => {
                Ok(Self::Date(date.to_owned()))
            }
            _ => Err(FieldError::NotAChoice),
        }
    }

    pub fn as_str(&self) -> &str {
        match self {
            Self::Today => "today",
            Self::Week => "week",
            Self::All => "all",
            Self::Date(date) => date,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DayChoice {
    pub date: String,
    pub before: String,
    /// `None` from today on.
    pub after: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardQuery {
    pub by: Measure,
    pub period: Period,
    pub limit: usize,
}

impl BoardQuery {
    pub fn new(by: Measure, period: Period) -> Self {
        Self { by, period, limit: DEFAULT_ROWS }
    }

    pub fn parse(form: &Form) -> Result<Self, Refusal> {
        Ok(Self {
            by: form.required("by", choice)?,
            period: form.required("period", Period::parse)?,
            limit: form.optional("limit", number(1..=1000))?.map_or(DEFAULT_ROWS, |n| n as usize),
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub rank: i64,
    pub handle: Handle,
    /// Units or views.
    pub score: i64,
    pub label: Label,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rank {
    pub rank: i64,
    pub score: i64,
}

impl Board {
    /// Ranks the top of a board. Equal scores share a rank and are listed by handle.
    pub fn ranked(mut scores: Vec<(Label, i64)>) -> Self {
        scores.sort_by(|(a, a_score), (b, b_score)| {
            b_score.cmp(a_score).then(a.handle.cmp(&b.handle))
        });
        let mut entries: Vec<Entry> = Vec::with_capacity(scores.len());
        for (label, score) in scores {
            let rank = match entries.last() {
                Some(above) if above.score == score => above.rank,
                _ => entries.len() as i64 + 1,
            };
            entries.push(Entry { rank, handle: label.handle.clone(), score, label });
        }
        Self { entries }
    }
}
