//! An order's life: which state may follow which, by whom, and where the units are in each.
//!
//! The till is given this same table, and `lua/lifecycle.lua` moves every order by it.

use serde::{Deserialize, Serialize};

use crate::order::{Action, Order};
use crate::payment::Pay;

macro_rules! lifecycle {
    ($($state:ident $name:literal: $units:expr, [$($from:literal by $($by:ident)|+),+];)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum State {
            $(#[serde(rename = $name)] $state,)*
        }

        impl State {
            pub const ALL: &[Self] = &[$(Self::$state),*];

            pub fn as_str(self) -> &'static str {
                match self { $(Self::$state => $name,)* }
            }

            /// The column of the books that its units are in. `None` once they have gone back.
            pub fn units(self) -> Option<&'static str> {
                match self { $(Self::$state => $units,)* }
            }

            /// Each state that it may follow, or `new`, with who may make that change.
            pub fn follows(self) -> &'static [(&'static str, Actor)] {
                match self { $(Self::$state => &[$($(($from, Actor::$by)),+),+],)* }
            }
        }
    };
}

lifecycle! {
    Held      "held":      Some("held"), ["new" by Shopper];
    Placed    "placed":    Some("sold"), ["new" by Shopper, "held" by Shopper];
    Fulfilled "fulfilled": Some("sold"), ["placed" by Merchant];
    Expired   "expired":   None,         ["held" by Deadline];
    Cancelled "cancelled": None,         ["held" by Shopper | Merchant,
                                          "placed" by Shopper | Merchant | Deadline];
}

/// Who or what changes an order's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Actor {
    Shopper,
    Merchant,
    /// The time to confirm, or to pay, has passed.
    Deadline,
}

impl State {
    /// Whether an order in this state owns its units.
    pub fn is_live(self) -> bool {
        self.units().is_some()
    }

    pub fn is_sold(self) -> bool {
        self.units() == Some("sold")
    }
}

impl Order {
    /// The table, and its one rule: money that the merchant took, only the merchant can give back.
    pub fn may_become(&self, state: State, by: Actor) -> bool {
        let is_paid_in_money = self.paid_at.is_some() && self.credit != self.total;
        state.follows().contains(&(self.state.as_str(), by))
            && !(state == State::Cancelled && by == Actor::Shopper && is_paid_in_money)
    }

    /// Whether this action of the merchant's would change it.
    pub fn allows(&self, action: Action) -> bool {
        match action {
            Action::Paid => self.is_unpaid(),
            Action::Unpaid => {
                self.state.is_sold()
                    && self.paid_with() == Some(Pay::Later)
                    && self.refunds.is_empty()
            }
            Action::Track => self.state.is_sold(),
            Action::Fulfil => self.may_become(State::Fulfilled, Actor::Merchant),
            Action::Cancel => self.may_become(State::Cancelled, Actor::Merchant),
        }
    }

    /// Whether its shopper owes its total.
    pub fn is_unpaid(&self) -> bool {
        self.state.is_sold() && self.paid_at.is_none()
    }
}
