//! The X-ray: the Redis commands behind a shopper's last actions, and their own keys.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Xray {
    /// Newest first.
    pub actions: Vec<Action>,
    /// The Lua of the scripts that they ran, by file.
    pub sources: BTreeMap<String, String>,
    pub keys: Vec<OwnKey>,
    /// In the lesson that the shopper opened last.
    pub progress: Option<Progress>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub slug: String,
    /// With its number.
    pub title: String,
    /// What the lesson's steps must show, and whether the shopper's X-ray has shown it.
    pub signs: Vec<(String, bool)>,
}

impl Progress {
    pub fn is_done(&self) -> bool {
        self.signs.iter().all(|(_, is_seen)| *is_seen)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Action {
    /// Rises with each action.
    pub number: u64,
    /// Such as `POST /api/cart/add`.
    pub request: String,
    pub commands: Vec<Command>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    pub name: String,
    /// The file of the script that it ran.
    pub script: Option<String>,
    pub keys: Vec<String>,
    pub arguments: Vec<String>,
    pub reply: String,
    pub micros: u64,
    pub answer: Answer,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    #[default]
    Reply,
    /// Redis has yet to be sent the script.
    NoScript,
    Error,
    /// Nothing was sent: the server remembered what is named in the arguments.
    Cache,
}

impl Command {
    /// A sign is a command's name or its script's file, and then words that it has anywhere in it.
    pub fn shows(&self, sign: &str) -> bool {
        let mut words = sign.split(' ').filter(|word| *word != "→");
        let is_named = |name: &str| self.name == name || self.script.as_deref() == Some(name);
        let has = |word: &str| {
            self.keys
                .iter()
                .chain(&self.arguments)
                .chain([&self.reply])
                .any(|part| part.contains(word))
        };
        matches!(self.answer, Answer::Reply | Answer::Cache)
            && words.next().is_some_and(is_named)
            && words.all(has)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnKey {
    pub key: String,
    pub kind: String,
    pub contents: String,
    /// `None` if it does not expire.
    pub seconds_to_live: Option<i64>,
}
