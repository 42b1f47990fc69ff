//! What every page shows about the person looking at it.

use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::catalog::Label;
use crate::id::{OrderId, SaleId, ShopperId};
use crate::nickname::Nickname;
use crate::order::State;

pub const RECENT_VIEWS: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Me {
    pub nickname: Nickname,
    pub cart_units: i64,
    /// The sales that the shopper last took part in, newest first.
    #[serde(default)]
    pub standings: Vec<Standing>,
}

impl Me {
    /// Someone who has done nothing yet, so Redis need not be asked.
    pub fn newcomer(shopper: &ShopperId) -> Self {
        Self { nickname: Nickname::of(shopper, None), ..Self::default() }
    }

    pub fn standing_in(&self, sale: &SaleId) -> Option<&Standing> {
        self.standings.iter().find(|standing| &standing.sale == sale)
    }
}

/// Where a shopper stands in one sale.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub sale: SaleId,
    pub label: Label,
    /// Their latest order in it.
    pub order: Option<Claimed>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claimed {
    pub id: OrderId,
    pub number: i64,
    pub state: State,
    pub expires_at: Option<Millis>,
}
