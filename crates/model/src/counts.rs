//! A sale in two parts, for its viewers: the counts, which are small and keep changing, and the
//! outline, which is large and seldom does.

use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::sale::Sale;

/// The data of a `counts` topic.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub held: i64,
    pub sold: i64,
    pub available: i64,
    pub returned: i64,
    pub waiting: i64,
    pub winner_count: i64,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub is_paused: bool,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub awaits_draw: bool,
    pub opens_at: Millis,
    pub closes_at: Millis,
    /// Each variant's available units.
    pub left: Vec<i64>,
}

impl Counts {
    pub fn of(sale: &Sale) -> Self {
        let Sale {
            held,
            sold,
            available,
            returned,
            waiting,
            winner_count,
            is_paused,
            awaits_draw,
            opens_at,
            closes_at,
            ..
        } = *sale;
        let left = sale.variants.iter().map(|variant| variant.available).collect();
        Self {
            held,
            sold,
            available,
            returned,
            waiting,
            winner_count,
            is_paused,
            awaits_draw,
            opens_at,
            closes_at,
            left,
        }
    }

    #[must_use]
    pub fn put_into(&self, mut sale: Sale) -> Sale {
        let Self {
            held,
            sold,
            available,
            returned,
            waiting,
            winner_count,
            is_paused,
            awaits_draw,
            opens_at,
            closes_at,
            ..
        } = *self;
        for (place, variant) in sale.variants.iter_mut().enumerate() {
            variant.available = self.left.get(place).copied().unwrap_or(0);
        }
        Sale {
            held,
            sold,
            available,
            returned,
            waiting,
            winner_count,
            is_paused,
            awaits_draw,
            opens_at,
            closes_at,
            ..sale
        }
    }
}

/// The data of an `outline` topic: a sale with 0 for its counts and its times.
pub fn outline(mut sale: Sale) -> Sale {
    sale.variants.iter_mut().for_each(|variant| variant.held = 0);
    Counts::default().put_into(Sale { now: 0, ..sale })
}
