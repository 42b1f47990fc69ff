//! The draw's method. The till orders tickets with it, and a browser checks them with it.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::id::TicketId;

/// Published when the sale is created, so that the seed cannot be chosen after the entries are in.
pub fn commitment(seed: &str) -> String {
    hex::encode(Sha256::digest(seed))
}

/// Tickets are served in ascending order of this.
pub fn rank(seed: &str, ticket: &TicketId) -> String {
    hex::encode(Sha256::digest(format!("{seed}:{ticket}")))
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof {
    pub commitment: String,
    /// Secret until the opening.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<String>,
    /// Every ticket in the draw, in the order of their ranks. Secret until the opening.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tickets: Option<Vec<TicketId>>,
    /// Those that were past their network's share, and so are served after all others.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moved: Vec<TicketId>,
    /// How many tickets the merchant took out before the draw.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub removed: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// `position` is that of the checker's own ticket, from 1.
    Fair {
        tickets: usize,
        position: Option<usize>,
    },
    NotYetDrawn,
    WrongSeed,
    WrongOrder,
    TicketMissing,
}

impl Proof {
    /// Recomputes the draw, against the commitment that the checker was shown.
    pub fn check(&self, promised: &str, own: Option<&TicketId>) -> Verdict {
        let (Some(seed), Some(tickets)) = (&self.seed, &self.tickets) else {
            return Verdict::NotYetDrawn;
        };
        let position = tickets.iter().position(|ticket| Some(ticket) == own).map(|index| index + 1);
        if commitment(seed) != promised {
            Verdict::WrongSeed
        } else if !tickets.iter().map(|ticket| rank(seed, ticket)).is_sorted_by(|a, b| a < b) {
            Verdict::WrongOrder
        } else if own.is_some() && position.is_none() {
            Verdict::TicketMissing
        } else {
            Verdict::Fair { tickets: tickets.len(), position }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(seed: &str, entrants: usize) -> Vec<TicketId> {
        let mut tickets: Vec<_> = (0..entrants).map(|n| TicketId::trusted(n.to_string())).collect();
        tickets.sort_by_cached_key(|ticket| rank(seed, ticket));
        tickets
    }

    #[test]
    fn a_check_finds_each_way_of_cheating_that_it_can() {
        let (promised, honest) = (commitment("seed"), drawn("seed", 5));
        let check = |seed: &str, tickets: &[TicketId]| {
            let (seed, tickets) = (Some(seed.to_owned()), Some(tickets.to_vec()));
            Proof { commitment: promised.clone(), seed, tickets, moved: Vec::new(), removed: 0 }
                .check(&promised, Some(&honest[1]))
        };
        let pick =
            |positions: &[usize]| positions.iter().map(|n| honest[*n].clone()).collect::<Vec<_>>();
        assert_eq!(check("seed", &honest), Verdict::Fair { tickets: 5, position: Some(2) });
        assert_eq!(check("other", &drawn("other", 5)), Verdict::WrongSeed);
        assert_eq!(check("seed", &pick(&[0, 2, 1, 3, 4])), Verdict::WrongOrder);
        assert_eq!(check("seed", &pick(&[0, 0, 1, 2, 3, 4])), Verdict::WrongOrder);
        assert_eq!(check("seed", &pick(&[0, 2, 3, 4])), Verdict::TicketMissing);
    }

    #[test]
    fn over_many_seeds_every_entrant_wins_equally_often() {
        let mut wins = [0; 10];
        for seed in 0..5000 {
            for ticket in &drawn(&seed.to_string(), 10)[..2] {
                wins[ticket.as_str().parse::<usize>().unwrap()] += 1;
            }
        }
        // Each expects 1,000, with a standard deviation of 28.
        assert!(wins.iter().all(|count| (900..=1100).contains(count)), "{wins:?}");
    }
}
