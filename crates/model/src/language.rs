//! The languages the shop speaks.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Language {
    #[default]
    En,
    Zh,
}

impl Language {
    /// The language of a tag such as `zh-CN`, if the shop speaks it.
    pub fn from_tag(tag: &str) -> Option<Self> {
        crate::form::choice(tag.split('-').next()?).ok()
    }

    pub fn tag(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::Zh => "zh-Hans",
        }
    }

    pub fn other(self) -> Self {
        match self {
            Self::En => Self::Zh,
            Self::Zh => Self::En,
        }
    }

    /// Chooses between a merchant's text and its Chinese version, which may be empty.
    pub fn pick(self, text: &str, chinese: &str) -> String {
        if self == Self::Zh && !chinese.is_empty() { chinese } else { text }.to_owned()
    }
}
