//! Names for things. None can hold `:`, `{` or `}`, so each is safe inside a Redis key.

use std::fmt;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use unicode_normalization::char::is_combining_mark;

use crate::refusal::FieldError;

macro_rules! names {
    ($($(#[$doc:meta])* $name:ident: $check:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(String);

        impl $name {
            pub fn parse(text: &str) -> Result<Self, FieldError> {
                $check(text).map(Self)
            }

            /// For text that the shop itself made or stored. Input goes through `parse`.
            pub fn trusted(text: impl Into<String>) -> Self {
                Self(text.into())
            }

            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str(&self.0)
            }
        }
    )*};
}

names! {
    /// A product's name in URLs: letters of any script in lower case with their marks, digits, `-`, `_` and `.`.
    Handle: slug;
    ShopperId: token;
    VariantId: token;
    SaleId: token;
    /// Random, so that ids never collide. The number that people quote is `Order::number`.
    OrderId: token;
    /// One entry in a draw or a waiting list. Public, and says nothing of whose it is.
    TicketId: token;
    /// Random, and the secret in a red packet's link.
    PacketId: token;
    PoolId: token;
    ZoneId: token;
    /// Of a webhook's receiver.
    ReceiverId: token;
    StaffKeyId: token;
    /// Names one revision of one cart.
    CartToken: token;
    /// Chosen by the caller, so that a change sent twice happens once.
    OperationId: token;
}

impl Handle {
    pub const MAX_CHARS: usize = 255;

    /// Makes a handle of any text, such as `green-tea` of `Green Tea!`.
    pub fn from_words(text: &str) -> Result<Self, FieldError> {
        Self::parse(text).or_else(|_| {
            let text = text.replace(['\'', '’'], "");
            let words = text.split(|c| !is_in_a_word(c)).filter(|word| !word.is_empty());
            Self::parse(&words.collect::<Vec<_>>().join("-"))
        })
    }

    /// The path of the product's page.
    pub fn path(&self) -> String {
        self.path_under("p")
    }

    pub fn path_under(&self, section: &str) -> String {
        const ESCAPED: &percent_encoding::AsciiSet =
            &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
        format!("/{section}/{}", utf8_percent_encode(&self.0, ESCAPED))
    }
}

impl ShopperId {
    /// Only an account's id has a hyphen, so the till can tell without looking anything up.
    pub fn is_account(&self) -> bool {
        self.0.contains('-')
    }

    /// A made-up shopper's id. No real one starts so, since those are hexadecimal.
    pub fn simulated(random: &str) -> Self {
        Self(format!("sim{random}"))
    }

    pub fn is_simulated(&self) -> bool {
        self.0.starts_with("sim")
    }

    /// The path of an account's profile.
    pub fn path(&self) -> String {
        format!("/people/{self}")
    }

    /// The id of the account that this shopper registers. It is a new one, so that the guest's
    /// cookie never opens the account.
    pub fn for_account(&self, random: &str) -> Self {
        Self(format!("{}-{random}", self.stem()))
    }

    /// What a guest's id and their account's have in common, and so their nickname too.
    pub fn stem(&self) -> &str {
        self.0.get(..8).unwrap_or(&self.0)
    }
}

impl SaleId {
    /// The path of the sale's page.
    pub fn path(&self) -> String {
        format!("/sales/{self}")
    }
}

impl PacketId {
    /// The path of the packet's page.
    pub fn path(&self) -> String {
        format!("/packets/{self}")
    }
}

impl OrderId {
    /// The path of the order's page, for its owner.
    pub fn path(&self) -> String {
        format!("/orders/{self}")
    }
}

fn token(text: &str) -> Result<String, FieldError> {
    spelled(text, 64, |c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.'))
}

fn slug(text: &str) -> Result<String, FieldError> {
    let allowed = |c: char| is_in_a_word(c) || matches!(c, '-' | '_' | '.');
    spelled(&text.to_lowercase(), Handle::MAX_CHARS, allowed)
}

/// Thai, Hindi and Tamil spell with marks. Those that only dress up an emoji do not count.
fn is_in_a_word(c: char) -> bool {
    c.is_alphanumeric()
        || is_combining_mark(c) && !matches!(c, '\u{20d0}'..='\u{20ff}' | '\u{fe00}'..='\u{fe0f}')
}

fn spelled(text: &str, max_chars: usize, allowed: fn(char) -> bool) -> Result<String, FieldError> {
    if text.chars().count() > max_chars {
        Err(FieldError::TooLong(max_chars as i64))
    } else if text.chars().all(|c| c == '.') || !text.chars().all(allowed) {
        // Dots alone would mean "this folder" or "its parent" in a URL.
        Err(FieldError::Malformed)
    } else {
        Ok(text.to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_can_reach_into_another_key_or_path() {
        for text in ["a:b", "{till}", "a b", "a/b", "..", "", "a*", "a,b"] {
            assert_eq!(Handle::parse(text), Err(FieldError::Malformed), "{text}");
            assert_eq!(OrderId::parse(text), Err(FieldError::Malformed), "{text}");
        }
    }

    #[test]
    fn handles_ignore_letter_case_and_may_be_chinese() {
        assert_eq!(Handle::parse("Green-Tea").unwrap().path(), "/p/green-tea");
        assert_eq!(Handle::parse("茶").unwrap().path(), "/p/%E8%8C%B6");
        for word in ["เสื้อ", "क्रीम", "பால்"] {
            assert_eq!(Handle::from_words(&format!("❤️ {word}!")), Handle::parse(word));
            assert_eq!(Handle::parse(word).unwrap().as_str(), word);
        }
    }
}
