//! The workshop's experiments: what to run, and what was measured, in one shape for one chart.

use serde::{Deserialize, Serialize};

use crate::form::{Form, choice, number};
use crate::refusal::Refusal;
use crate::xray::Command;

pub const MAX_BUYERS: i64 = 5000;
pub const MAX_UNITS: i64 = 1000;
pub const MAX_AT_ONCE: i64 = 128;
pub const MAX_WINNERS_LISTED: usize = 100;

/// The width of a bar in the rate limiters' series.
pub const SLOT_MS: i64 = 100;
pub const WINDOW_MS: i64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Experiment {
    Race,
    Limiters,
    Packets,
    Queues,
    Fairness,
}

impl Experiment {
    pub const ALL: [Self; 5] =
        [Self::Race, Self::Limiters, Self::Packets, Self::Queues, Self::Fairness];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub experiment: Experiment,
    /// For the race and for fairness.
    pub buyers: i64,
    /// For the race and for fairness.
    pub units: i64,
    /// For the race: how many buyers are served together, each on a connection of their own.
    pub at_once: i64,
}

impl Setup {
    pub fn usual(experiment: Experiment) -> Self {
        Self { experiment, buyers: 1000, units: 20, at_once: 64 }
    }

    pub fn parse(form: &Form) -> Result<Self, Refusal> {
        let usual = Self::usual(form.required("experiment", choice)?);
        Ok(Self {
            buyers: form.optional("buyers", number(1..=MAX_BUYERS))?.unwrap_or(usual.buyers),
            units: form.optional("units", number(1..=MAX_UNITS))?.unwrap_or(usual.units),
            at_once: form.optional("at_once", number(1..=MAX_AT_ONCE))?.unwrap_or(usual.at_once),
            ..usual
        })
    }

    /// For a setup that may not have come through `parse`.
    #[must_use]
    pub fn bounded(self) -> Self {
        Self {
            buyers: self.buyers.clamp(1, MAX_BUYERS),
            units: self.units.clamp(1, MAX_UNITS),
            at_once: self.at_once.clamp(1, MAX_AT_ONCE),
            ..self
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Findings {
    pub setup: Setup,
    /// All have the same figures and series, in the same order.
    pub trials: Vec<Trial>,
    /// The first of each kind that the run sent, for the X-ray.
    #[serde(skip)]
    pub commands: Vec<Command>,
}

/// How one method fared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trial {
    pub method: Method,
    pub figures: Vec<(Figure, i64)>,
    pub series: Vec<Series>,
    /// In the race: the first to win, in order. Buyers are numbered from 1 as they arrive.
    pub winners: Vec<i64>,
}

impl Trial {
    pub fn figure(&self, wanted: Figure) -> Option<i64> {
        self.figures.iter().find(|(figure, _)| *figure == wanted).map(|(_, value)| *value)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    // The race.
    ReadThenWrite,
    Watch,
    Lock,
    Lua,
    // Rate limiters.
    Cooldown,
    FixedWindow,
    SlidingWindow,
    // Red packets.
    NaiveSplit,
    DoubleMeanSplit,
    FairSplit,
    // Queues.
    ListQueue,
    ListStack,
    Stream,
    // Fairness.
    Rush,
    Draw,
    /// A draw that one script enters with a cookie for each real buyer.
    ManyCookies,
    /// The same, where a network has only its share.
    NetworkShare,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Figure {
    // The race.
    Sold,
    Oversold,
    Retries,
    /// Buyers who had no answer when the trial's time ran out.
    Unserved,
    ElapsedMs,
    // Rate limiters. A window is one second.
    AllowedPerWindow,
    MostInOneWindow,
    Admitted,
    // Red packets: mean shares, in cents of a packet of 100.00 among 10.
    FirstShare,
    LastShare,
    // Queues.
    Done,
    Lost,
    // Fairness.
    Scripts,
    People,
    WonByScripts,
    WonByPeople,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Series {
    pub kind: SeriesKind,
    /// Heights, none below zero.
    pub bars: Vec<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SeriesKind {
    /// Units won by each tenth of the buyers, earliest first. In fairness the first is the scripts.
    WinsByArrival,
    /// Tries made in each [`SLOT_MS`].
    TriesBySlot,
    /// Tries let in during each [`SLOT_MS`].
    AdmittedBySlot,
    /// The mean share in cents of the first to grab, the second, and so on.
    MeanByPosition,
    /// The standard deviation of those shares, in cents.
    SpreadByPosition,
    /// For each job in the order it was added: 1 if it was finished first, and so on; 0 if lost.
    FinishByJob,
}
