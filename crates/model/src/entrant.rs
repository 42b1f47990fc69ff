//! Who has taken part in a sale, and which of them look like one person.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::id::{OrderId, TicketId, VariantId};
use crate::lifecycle::State;

/// Without their endings, since most have one for each country.
const LARGE_PROVIDERS: &str = "126 139 163 aol att btinternet comcast daum fastmail foxmail free freenet gmail gmx \
    googlemail hey hotmail icloud laposte libero live mac mail me msn naver o2 onet orange outlook pm posteo \
    proton protonmail qq seznam sfr sina sky sohu t-online tuta tutanota verizon wanadoo web wp yahoo yandex ymail zoho";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    pub ticket: Option<TicketId>,
    pub email: String,
    /// `None` for a ticket that takes any.
    pub variant: Option<VariantId>,
    pub order: Option<EntrantsOrder>,
    /// What they share with others.
    pub flags: Vec<Flag>,
    /// For each flag, a number that those others have too.
    pub groups: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EntrantsOrder {
    pub id: OrderId,
    pub number: i64,
    pub state: State,
    pub name: String,
}

/// The most telling first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Flag {
    Card,
    Address,
    Phone,
    Domain,
    Network,
}

/// What one entrant might share with another.
pub type Traits = Vec<(Flag, String)>;

/// `None` for a large provider's, which strangers share.
pub fn telling_domain(address: &str) -> Option<String> {
    let domain = address.rsplit_once('@')?.1.to_lowercase();
    let (name, ending) = domain.split_once('.')?;
    let is_large = ending.split('.').all(|label| label.len() <= 3)
        && LARGE_PROVIDERS.split_whitespace().any(|large| large == name);
    (!is_large).then_some(domain)
}

/// Flags those who share something, and puts them first and side by side.
pub fn flag(entrants: Vec<(Entrant, Traits)>) -> Vec<Entrant> {
    let mut counts = HashMap::<_, usize>::new();
    entrants
        .iter()
        .flat_map(|(_, traits)| traits)
        .for_each(|shared| *counts.entry(shared.clone()).or_default() += 1);
    let mut shared = Vec::from_iter(counts.into_iter().filter(|(_, count)| *count > 1));
    shared.sort_by(|(a, a_count), (b, b_count)| (a.0, b_count, &a.1).cmp(&(b.0, a_count, &b.1)));
    let groups: HashMap<_, _> = shared.into_iter().map(|(shared, _)| shared).zip(1..).collect();

    let mark = |(mut entrant, mut traits): (Entrant, Traits)| {
        traits.sort();
        (entrant.flags, entrant.groups) =
            traits.iter().filter_map(|own| Some((own.0, *groups.get(own)?))).unzip();
        entrant
    };
    let mut flagged = Vec::from_iter(entrants.into_iter().map(mark));
    flagged.sort_by_key(|entrant| entrant.groups.first().copied().unwrap_or(usize::MAX));
    flagged
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_small_domain_is_telling() {
        for large in ["a@GMail.com", "a@yahoo.co.uk", "a@gmx.de", "a@qq.com", ""] {
            assert_eq!(telling_domain(large), None, "{large}");
        }
        for small in ["catchall.example", "gmail.catchall.example"] {
            assert_eq!(telling_domain(&format!("a@{small}")).as_deref(), Some(small));
        }
    }
}
