//! What the X-ray never shows: secrets, and whatever is another shopper's.

use std::sync::LazyLock;

use model::id::ShopperId;
use redis::Value;
use regex_lite::{Captures, Regex};

pub const HIDDEN: &str = "•••";
const MAX_CHARS: usize = 700;

/// Every id, token, seed and session is a long run of hexadecimal digits.
static PRIVATE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r#"("(?:nickname|code)":)"(?:\\.|[^"\\])*"|(?:sim)?(?:[0-9a-f]{5,8}-)?[0-9a-f]{24,}"#;
    Regex::new(pattern).expect("a valid pattern")
});

fn ends_with_any(keys: &[String], endings: &[&str]) -> bool {
    keys.iter().any(|key| endings.iter().any(|ending| key.ends_with(ending)))
}

/// These have names and password hashes, and the account may not be the caller's.
pub fn hides_arguments(keys: &[String]) -> bool {
    ends_with_any(keys, &["}:account", "}:sessions", "}:named"])
}

/// A packet's shares would tell its sender when to grab.
pub fn arguments_shown(script: Option<&str>) -> usize {
    if script == Some("packet/send.lua") { 4 } else { usize::MAX }
}

pub fn hides_reply(keys: &[String], reply: &str) -> bool {
    hides_arguments(keys)
        || ends_with_any(keys, &["}:nicknames"])
        || [r#""own":false"#, r#""status":"draft""#, r#""status":"archived""#]
            .iter()
            .any(|sign| reply.contains(sign))
}

/// Leaves its own shopper's id as it is.
pub struct Redactor(pub ShopperId);

impl Redactor {
    pub fn clean(&self, text: &str) -> String {
        let cleaned = PRIVATE.replace_all(text, |found: &Captures| match found.get(1) {
            Some(field) => format!("{}\"{HIDDEN}\"", field.as_str()),
            None if &found[0] == self.0.as_str() => self.0.to_string(),
            None => HIDDEN.to_owned(),
        });
        match cleaned.char_indices().nth(MAX_CHARS) {
            Some((end, _)) => format!("{}…", &cleaned[..end]),
            None => cleaned.into_owned(),
        }
    }
}

pub fn show(value: &Value) -> String {
    match value {
        Value::Nil => "(nil)".into(),
        Value::Okay => "OK".into(),
        Value::Int(number) => number.to_string(),
        Value::BulkString(bytes) => String::from_utf8_lossy(bytes).into_owned(),
        Value::SimpleString(text) => text.clone(),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(show).collect::<Vec<_>>().join(", "))
        }
        other => format!("{other:?}"),
    }
}
