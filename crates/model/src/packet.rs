//! Red packets: credit that is split at random among the first to grab it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::credit::Audience;
use crate::form::{Form, choice, flag, moment, number, single_line};
use crate::id::PacketId;
use crate::money::{MAX_AMOUNT, Money};
use crate::nickname::Nickname;
use crate::refusal::Refusal;
use crate::settings::Rewards;

pub const MAX_SHARES: i64 = 1000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PacketTerms {
    pub total: Money,
    pub count: i64,
    pub expires_at: Millis,
    pub entry: Audience,
    pub greeting: String,
    /// Whether the shop's pages show it to everyone. Otherwise only its link leads to it.
    pub listed: bool,
}

impl PacketTerms {
    pub fn parse(form: &Form, rules: &Rewards) -> Result<Self, Refusal> {
        let least = rules.packet_least_total.max(rules.packet_least_share);
        let total = form.required("total", form.amount(least..=MAX_AMOUNT))?;
        let max_shares = MAX_SHARES.min(total / rules.packet_least_share);
        Ok(Self {
            total,
            count: form.required("count", number(1..=max_shares))?,
            expires_at: form.required("expires_at", moment)?,
            entry: form.optional("entry", choice)?.unwrap_or_default(),
            greeting: form.optional("greeting", single_line(60))?.unwrap_or_default(),
            listed: form.optional("listed", flag)?.unwrap_or(false),
        })
    }
}

/// A packet as everyone with its link sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Packet {
    pub id: PacketId,
    pub total: Money,
    pub count: i64,
    pub expires_at: Millis,
    pub entry: Audience,
    pub greeting: String,
    /// `None` for the shop.
    pub sender: Option<Nickname>,
    pub state: PacketState,
    pub taken: i64,
    /// The latest, newest first.
    pub grabs: Vec<Grab>,
    /// Known once the packet is over. Of equal shares, the earliest.
    pub luckiest: Option<Grab>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PacketState {
    Open,
    Empty,
    Expired,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grab {
    /// From 1.
    pub position: i64,
    pub nickname: Nickname,
    pub amount: Money,
}

/// Splits `total` into `count` shares of at least `least`. `below(n)` is random, from 0 to n - 1.
///
/// What is spare is laid out in a row with `count - 1` dividers in it, and every arrangement is
/// equally likely. So all positions have the same distribution, and grabbing first gains nothing.
pub fn split(
    total: Money,
    count: i64,
    least: Money,
    mut below: impl FnMut(i64) -> i64,
) -> Vec<Money> {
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

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn shares_add_up_exactly_and_none_is_too_small() {
        let mut random = StdRng::seed_from_u64(1);
        for (total, count, least) in
            [(1000, 10, 100), (1001, 10, 100), (5, 1, 1), (999_999_999, 1000, 1), (7, 3, 2)]
        {
            for _ in 0..50 {
                let shares = split(total, count, least, |below| random.random_range(0..below));
                assert_eq!((shares.len() as i64, shares.iter().sum::<i64>()), (count, total));
                assert!(shares.iter().all(|share| *share >= least));
            }
        }
    }

    #[test]
    fn every_position_has_the_same_distribution() {
        const SPLITS: usize = 20_000;
        // The second has so little to spare that any bias in rounding would show.
        for (total, count) in [(10_000, 10), (503, 5)] {
            let mut random = StdRng::seed_from_u64(2);
            let splits: Vec<_> = (0..SPLITS)
                .map(|_| split(total, count, 100, |below| random.random_range(0..below)))
                .collect();
            let share_at_most = |position: usize, amount| {
                splits.iter().filter(|shares| shares[position] <= amount).count() as f64
                    / SPLITS as f64
            };
            for amount in [100, 101, 102, 200, 500, 1000, 2000, 4000] {
                let first = share_at_most(0, amount);
                // Four standard deviations of the difference.
                assert!(
                    (1..count as usize)
                        .all(|position| (share_at_most(position, amount) - first).abs() < 0.02),
                    "{amount}"
                );
            }
            assert!(splits.iter().any(|shares| shares[0] != splits[0][0]));
        }
    }
}
