//! The parts of the shop that a merchant can turn off.

use serde::{Deserialize, Serialize};

use crate::form::{Form, choice, flag};
use crate::live::Topic;
use crate::refusal::{FieldError, Refusal};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Feature {
    /// With follows, profiles and the timeline.
    Likes,
    Checkins,
    Packets,
    Prizes,
    Boards,
    /// The count of people here.
    Presence,
    /// Their nicknames, on a sale's page.
    Winners,
    SecondLanguage,
}

/// Each with its name, and its routes under `/api/`.
const TABLE: [(Feature, &str, &str); 8] = [
    (Feature::Likes, "likes", "like likers likes follow profile me/sharing timeline"),
    (Feature::Checkins, "checkins", "checkin streak"),
    (Feature::Packets, "packets", "packet packet/grab packet/send page/packet admin/packet"),
    (Feature::Prizes, "prizes", "prizes prize/draw admin/pool"),
    (Feature::Boards, "boards", "board page/boards"),
    (Feature::Presence, "presence", ""),
    (Feature::Winners, "winners", ""),
    (Feature::SecondLanguage, "second_language", "language"),
];

impl Feature {
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.into_iter().map(|(feature, ..)| feature)
    }

    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    pub fn of_route(path: &str) -> Option<Self> {
        let route = path.strip_prefix("/api/").filter(|route| !route.is_empty())?;
        let row = TABLE.iter().find(|(.., routes)| routes.split(' ').any(|own| own == route));
        row.map(|(feature, ..)| *feature)
    }

    pub fn of_topic(topic: &Topic) -> Option<Self> {
        match topic {
            Topic::Likes(_) => Some(Self::Likes),
            Topic::Packet(_) => Some(Self::Packets),
            Topic::Pool(_) => Some(Self::Prizes),
            Topic::Board(..) => Some(Self::Boards),
            Topic::Here => Some(Self::Presence),
            _ => None,
        }
    }
}

/// Those that are on, with a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Features(u8);

impl Features {
    pub const ALL: Self = Self(u8::MAX);
    /// What a new shop starts with.
    pub const PLAIN: Self = Self(1 << Feature::Boards as u8);

    pub fn has(self, feature: Feature) -> bool {
        self.0 & (1 << feature as u8) != 0
    }

    /// For what may belong to no feature.
    pub fn allow(self, feature: Option<Feature>) -> bool {
        feature.is_none_or(|feature| self.has(feature))
    }

    /// `all`, `none`, or names between commas.
    pub fn parse(text: &str) -> Result<Self, FieldError> {
        match text.trim() {
            "all" => Ok(Self::ALL),
            "none" | "" => Ok(Self(0)),
            names => names
                .split(',')
                .try_fold(Self(0), |on, name| Ok(on.with(choice(name.trim())?, true))),
        }
    }

    pub fn names(self) -> Vec<&'static str> {
        Feature::all().filter(|feature| self.has(*feature)).map(Feature::name).collect()
    }

    /// A form has a field for each one that it switches.
    pub fn after(self, form: &Form) -> Result<Self, Refusal> {
        Feature::all().try_fold(self, |on, feature| {
            Ok(form.optional(feature.name(), flag)?.map_or(on, |is_on| on.with(feature, is_on)))
        })
    }

    fn with(self, feature: Feature, is_on: bool) -> Self {
        Self(self.0 & !(1 << feature as u8) | u8::from(is_on) << feature as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_is_read_back_by_its_name() {
        for feature in Feature::all() {
            assert_eq!(Features::parse(feature.name()).unwrap().names(), [feature.name()]);
        }
        assert_eq!(Features::parse(&Features::ALL.names().join(",")), Ok(Features::ALL));
        assert_eq!(Features::parse("likes,fireworks"), Err(FieldError::NotAChoice));
    }
}
