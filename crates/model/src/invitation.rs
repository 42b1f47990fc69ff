//! Single-use codes that let someone into a sale.

use serde::{Deserialize, Serialize};

use crate::form::half_width;
use crate::refusal::FieldError;

pub const MAX_IN_A_BATCH: i64 = 10_000;

/// Crockford's base 32, which has no letters that look like digits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 10;

/// Such as `7KQ2M-X9D4A`: 50 random bits.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Invitation(String);

impl Invitation {
    pub fn from_random(bytes: [u8; LENGTH]) -> Self {
        Self::grouped(
            bytes.iter().map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect(),
        )
    }

    /// Reads a code as people copy one: in any letter case, with any spacing, with O for 0.
    pub fn parse(text: &str) -> Result<Self, FieldError> {
        let typed =
            half_width(text).to_ascii_uppercase().replace('O', "0").replace(['I', 'L'], "1");
        let code: String = typed.chars().filter(|c| c.is_alphanumeric()).collect();
        let is_code = code.len() == LENGTH && code.bytes().all(|byte| ALPHABET.contains(&byte));
        if is_code { Ok(Self::grouped(code)) } else { Err(FieldError::Malformed) }
    }

    fn grouped(mut code: String) -> Self {
        code.insert(LENGTH / 2, '-');
        Self(code)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_as_people_copy_it() {
        let code = Invitation::from_random([0, 1, 2, 10, 11, 12, 13, 14, 15, 255]);
        for typed in ["012AB-CDEFZ", "ol2ab cdefz", "“OI2AB–CDEFZ”", "０１２ａｂ－ｃｄｅｆｚ"]
        {
            assert_eq!(Invitation::parse(typed).as_ref(), Ok(&code), "{typed}");
        }
        assert_eq!(Invitation::parse("012AB-CDEF"), Err(FieldError::Malformed));
    }
}
