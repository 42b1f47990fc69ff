//! What every page shows about the person looking at it.

use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::catalog::Label;
use crate::id::{OrderId, SaleId, ShopperId, TicketId};
use crate::lifecycle::State;
use crate::nickname::Nickname;

pub const RECENT_VIEWS: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Me {
    pub nickname: Nickname,
    pub has_account: bool,
    /// Whether they have verified an address.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub has_email: bool,
    pub cart_units: i64,
    /// The sales that the shopper last took part in, newest first.
    #[serde(default)]
    pub standings: Vec<Participation>,
}

impl Me {
    /// Someone who has done nothing yet, so Redis need not be asked.
    pub fn newcomer(shopper: &ShopperId) -> Self {
        Self { nickname: Nickname::of(shopper, None), ..Self::default() }
    }

    pub fn participation_in(&self, sale: &SaleId) -> Option<&Participation> {
        self.standings.iter().find(|participation| &participation.sale == sale)
    }
}

/// Where a shopper stands in one sale.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Participation {
    pub sale: SaleId,
    pub label: Label,
    /// Their latest order in it.
    pub order: Option<Claimed>,
    /// Their latest ticket, until they leave or claim for themselves.
    pub ticket: Option<Ticket>,
    /// The ticket that they had in the draw, whatever they have done since.
    pub draw_ticket: Option<TicketId>,
    pub is_invited: bool,
    /// False once they have let too many holds go.
    pub may_try: bool,
    /// Whether the merchant took their ticket out of the draw.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub is_removed: bool,
}

impl Participation {
    /// Their ticket, if it is still waiting for its turn.
    pub fn waiting_ticket(&self) -> Option<&Ticket> {
        self.ticket.as_ref().filter(|ticket| matches!(ticket.fate, Fate::Entered | Fate::Waiting))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    pub id: TicketId,
    pub fate: Fate,
    /// From 1, among those who want the same units. A draw's places are secret until it opens.
    pub place: Option<i64>,
    /// Whether every unit is confirmed, so that only a cancellation could bring one back.
    pub is_all_sold: bool,
    /// The opening, or after it the close.
    pub changes_at: Millis,
    /// What it asks for, until it is served. The option is empty if any will do.
    pub quantity: i64,
    /// Only in a drop.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub variant: Option<crate::id::VariantId>,
    pub option: String,
    pub option_zh: String,
    /// If not, it joined the waiting list after the opening.
    pub is_in_draw: bool,
    /// Whether it is past its network's share, and so behind all that are not.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub is_moved: bool,
    pub is_called_off: bool,
    /// Whether all that it asks for has been taken off sale.
    pub is_withdrawn: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    /// In a draw that has not been made.
    Entered,
    Waiting,
    /// It became the shopper's order.
    Won,
    /// It became a hold, which lapsed.
    Lapsed,
    /// The sale closed before its turn.
    Lost,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claimed {
    pub id: OrderId,
    pub number: i64,
    pub state: State,
    pub expires_at: Option<Millis>,
    /// Only in a drop.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pieces: Vec<crate::id::VariantId>,
}
