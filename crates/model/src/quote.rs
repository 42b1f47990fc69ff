//! What an order costs. The pages, the till and the audit all ask here.

use serde::Serialize;

use crate::money::Money;

/// Lua's JSON keeps 14 digits, and an order is stored as JSON. This leaves one to spare.
pub const MAX_TOTAL: Money = 9_999_999_999_999;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Quote {
    pub goods: Money,
    pub fee: Money,
    pub total: Money,
}

/// `lines` are prices with their quantities. `fee` is for delivery, and 0 without it.
pub fn quote(lines: impl IntoIterator<Item = (Money, i64)>, fee: Money) -> Quote {
    let goods = lines.into_iter().map(|(price, quantity)| price * quantity).sum();
    Quote { goods, fee, total: goods + fee }
}
