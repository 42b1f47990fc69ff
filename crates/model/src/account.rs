//! An account, and the name and password that open it.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use crate::Millis;
use crate::form::{Form, single_line};
use crate::refusal::{FieldError, Refusal};

pub const MAX_NAME_CHARS: usize = 100;
pub const MIN_PASSWORD_CHARS: usize = 8;
pub const MAX_PASSWORD_CHARS: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    /// As it was typed at registration. Only its owner ever sees it.
    pub name: String,
    pub created_at: Millis,
}

#[derive(Clone, Debug)]
pub struct Name(String);

impl Name {
    pub fn parse(text: &str) -> Result<Self, FieldError> {
        single_line(MAX_NAME_CHARS)(text).map(Self)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The same for `Ada`, `ada` and `Ａｄａ`, and safe inside a key whatever the name holds.
    pub fn digest(&self) -> String {
        hex::encode(Sha256::digest(self.0.nfkc().collect::<String>().to_lowercase()))
    }
}

/// Has no `Debug`, so it cannot reach a log.
#[derive(Clone)]
pub struct Password(String);

impl Password {
    /// Keyboards differ in how they encode `é` or `１`. All of them open the account.
    pub fn parse(text: &str) -> Result<Self, FieldError> {
        match text.chars().count() {
            ..=MAX_PASSWORD_CHARS => Ok(Self(text.nfkc().collect())),
            _ => Err(FieldError::TooLong(MAX_PASSWORD_CHARS as i64)),
        }
    }

    pub fn parse_new(text: &str) -> Result<Self, FieldError> {
        match text.chars().count() {
            ..MIN_PASSWORD_CHARS => Err(FieldError::TooShort(MIN_PASSWORD_CHARS as i64)),
            _ => Self::parse(text),
        }
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

pub struct Credentials {
    pub name: Name,
    pub password: Password,
}

impl Credentials {
    pub fn parse(form: &Form) -> Result<Self, Refusal> {
        let name = form.required("name", Name::parse)?;
        Ok(Self { name, password: form.required("password", Password::parse)? })
    }

    pub fn parse_new(form: &Form) -> Result<Self, Refusal> {
        let name = form.required("name", Name::parse)?;
        Ok(Self { name, password: form.required("password", Password::parse_new)? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_and_a_password_are_the_same_from_any_keyboard() {
        let digest = |name| Name::parse(name).unwrap().digest();
        assert_eq!(digest("Zoé  Li"), digest("ｚｏe\u{301} li"));
        assert_ne!(digest("Zoé Li"), digest("Zoe Li"));
        let bytes = |password| Password::parse_new(password).map(|p| p.as_bytes().to_vec());
        assert_eq!(bytes("café１２３４"), bytes("cafe\u{301}1234"));
        assert_ne!(bytes("Password"), bytes("password"));
        assert_eq!(bytes("1234567"), Err(FieldError::TooShort(8)));
    }
}
