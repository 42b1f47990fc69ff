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
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Action {
    /// Rises with each action.
    pub number: u64,
    /// Such as `POST /api/cart/add`.
    pub request: String,
    pub commands: Vec<Command>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    pub name: String,
    /// The file of the script that it ran.
    pub script: Option<String>,
    pub keys: Vec<String>,
    pub arguments: Vec<String>,
    pub reply: String,
    pub micros: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnKey {
    pub key: String,
    pub kind: String,
    pub contents: String,
    /// `None` if it does not expire.
    pub seconds_to_live: Option<i64>,
}
