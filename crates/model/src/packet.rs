//! Red packets: credit that is split at random among the first to grab it.

use std::collections::BTreeSet;

use crate::money::Money;

/// Splits `total` into `count` shares of at least `least`. `below(n)` is random, from 0 to n - 1.
///
/// What is spare is laid out in a row with `count - 1` dividers in it, and every arrangement is
/// equally likely. So all positions have the same distribution, and grabbing first gains nothing.
pub fn split(total: Money, count: i64, least: Money, mut below: impl FnMut(i64) -> i64) -> Vec<Money> {
    let slots = total - count * least + count - 1;
    // Floyd's way to choose distinct slots.
    let mut dividers = BTreeSet::new();
    for last in slots - (count - 1)..slots {
        if !dividers.insert(below(last + 1)) {
            dividers.insert(last);
        }
    }
    let mut previous = -1;
    let share = |divider| least + divider - std::mem::replace(&mut previous, divider) - 1;
    dividers.into_iter().chain([slots]).map(share).collect()
}
