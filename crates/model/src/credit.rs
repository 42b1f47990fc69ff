//! Store credit.

use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::money::Money;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wallet {
    pub balance: Money,
    /// The latest movements, newest first.
    #[serde(default)]
    pub history: Vec<Movement>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Movement {
    pub at: Millis,
    /// Negative when it left the wallet.
    pub amount: Money,
    pub why: Why,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Why {
    CheckIn,
    PacketGrabbed,
    PacketSent,
    PacketRefunded,
    Prize,
    Gift,
    Order,
    OrderCancelled,
    /// Part of an order.
    OrderRefunded,
    /// As a guest they earned something that their account had earned too.
    EarnedTwice,
}

/// Who may have something that pays credit. Anyone can be a new guest at will.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Audience {
    #[default]
    Anyone,
    Account,
}

/// All the credit that there is: `issued = in_wallets + spent + set_aside`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CreditBooks {
    pub issued: Money,
    pub in_wallets: Money,
    pub spent: Money,
    /// In packets and prize pools.
    pub set_aside: Money,
}
