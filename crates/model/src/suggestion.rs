//! Recommendations.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::catalog::Card;
use crate::id::Handle;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    BoughtTogether,
    LikedByFollowed,
    BestSellers,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Suggestions {
    pub basis: Basis,
    pub items: Vec<Card>,
}

/// What was bought with `handle`, most often first. Each basket has one vote, which its other
/// products share, so a large one says little of each.
pub fn bought_with(handle: &Handle, baskets: &[Vec<Handle>]) -> Vec<Handle> {
    let mut votes = HashMap::<_, f64>::new();
    for basket in baskets {
        for other in basket.iter().filter(|other| *other != handle) {
            *votes.entry(other).or_default() += 1.0 / (basket.len() - 1).max(1) as f64;
        }
    }
    let mut ranked = Vec::from_iter(votes);
    ranked.sort_by(|(a, a_votes), (b, b_votes)| b_votes.total_cmp(a_votes).then(a.cmp(b)));
    ranked.into_iter().map(|(other, _)| other.clone()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_pair_outweighs_two_large_baskets() {
        let basket = |names: &str| names.split(' ').map(Handle::trusted).collect();
        let baskets = [basket("tea a b c"), basket("tea a b c"), basket("tea pot")];
        assert_eq!(bought_with(&Handle::trusted("tea"), &baskets), basket("pot a b c"));
    }
}
