//! Likes, follows and the timeline.

use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::catalog::Label;
use crate::id::ShopperId;
use crate::money::Money;
use crate::nickname::Nickname;

pub const MAX_LIKES: usize = 1000;
pub const MAX_FOLLOWED: usize = 500;
/// On a product's page.
pub const LIKERS_NAMED: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    /// `None` for a guest, who has no profile.
    pub id: Option<ShopperId>,
    pub nickname: Nickname,
}

/// How many, and some of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct People {
    pub count: usize,
    pub people: Vec<Person>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    pub id: ShopperId,
    pub nickname: Nickname,
    pub is_own: bool,
    pub is_followed: bool,
    pub follows_you: bool,
    pub followers: People,
    pub following: People,
    /// Those whom they follow, and who follow them.
    pub mutual: People,
    /// Those whom they and the reader both follow.
    pub in_common: People,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Acquaintance {
    pub person: Person,
    /// How many of those whom the reader follows follow them.
    pub followed_by: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct News {
    pub at: Millis,
    #[serde(flatten)]
    pub story: Story,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Story {
    Won { label: Label, path: String },
    AboutToLapse { label: Label, path: String },
    Lapsed { label: Label, path: String },
    PacketRefunded { amount: Money, path: String },
    Liked { who: Person, label: Label },
    Bought { who: Person, label: Label },
    Followed { who: Person, whom: Person },
}
