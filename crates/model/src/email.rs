//! A shopper's email address, and the proof that it is theirs.

use serde::{Deserialize, Serialize};

use crate::form::half_width;
use crate::language::Language;
use crate::refusal::FieldError;

pub const CODE_MINUTES: i64 = 30;
pub const MAX_GUESSES: i64 = 5;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct VerifiedEmail {
    pub address: String,
    pub language: Language,
    /// False if a guest verified it and then signed in to an account that was there before. On a
    /// shared computer those may be two people.
    #[serde(default)]
    pub resets_password: bool,
}

/// The same for every spelling that reaches one mailbox: letter case, a `+tag`, and Gmail's dots
/// and its second domain.
pub fn mailbox(address: &str) -> String {
    let address = address.to_lowercase();
    let (name, domain) = address.rsplit_once('@').unwrap_or((&address, ""));
    let name = name.split('+').next().unwrap_or_default();
    match domain {
        "gmail.com" | "googlemail.com" => format!("{}@gmail.com", name.replace('.', "")),
        _ => format!("{name}@{domain}"),
    }
}

/// Six digits, with any spaces or hyphens that were copied with them.
pub fn code(text: &str) -> Result<String, FieldError> {
    let digits = half_width(text).replace(|c: char| c.is_whitespace() || c == '-', "");
    let is_code = digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_digit());
    if is_code { Ok(digits) } else { Err(FieldError::Malformed) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_mailbox_are_one() {
        assert_eq!(mailbox("A.da+shop@GoogleMail.com"), "ada@gmail.com");
        assert_eq!(mailbox("A.da+shop@example.com"), "a.da@example.com");
    }

    #[test]
    fn a_code_is_read_as_it_is_typed_or_pasted() {
        for typed in ["012345", "012 345", "０１２-３４５"] {
            assert_eq!(code(typed).as_deref(), Ok("012345"));
        }
        assert_eq!(code("12345"), Err(FieldError::Malformed));
    }
}
