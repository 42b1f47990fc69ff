//! Assembles Lua scripts, runs them, and decodes their replies.
//!
//! A line `-- @include order` in a script stands for `lua/order.lua`. Every script answers with a
//! word and some JSON: `ok` and its result, or a refusal's code and its details.

use std::path::Path;
use std::sync::LazyLock;

use model::refusal::{FieldError, Refusal};
use redis::{Cmd, ToRedisArgs};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::connection::Connection;
use crate::keys::{SocialKeys, TillKeys};
use crate::{Outcome, Store, StoreError};

macro_rules! library {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("lua/", $name, ".lua")))),*] };
}

const LIBRARY: &[(&str, &str)] = library![
    "reply",
    "clock",
    "events",
    "limit",
    "stock",
    "board",
    "cart",
    "order",
    "placement",
    "sale",
    "waiting_list",
    "deadlines",
    "admission",
    "cancellation",
    "position",
    "search_index",
    "credit",
    "streak",
    "packet",
    "pool",
    "activity"
];

/// Declares a script from a Lua file beside the caller.
macro_rules! script {
    ($file:literal) => {
        std::sync::LazyLock::new(|| {
            $crate::script::Assembled::new((file!(), $file), include_str!($file))
        })
    };
}
pub(crate) use script;

pub(crate) type Script = LazyLock<Assembled>;

pub(crate) struct Assembled {
    source: String,
    sha: String,
}

impl Assembled {
    pub fn new((caller, name): (&str, &str), file: &'static str) -> Self {
        let (shebang, rest) = file.split_once('\n').expect("a script starts with #!lua");
        let mut included = Vec::new();
        let body = expand(&format!("-- @include reply\n{rest}"), &mut included);
        let source = format!("{shebang}\n{}{body}", key_functions(&body));
        let sha = redis::Script::new(&source).get_hash().to_owned();

        let folder = Path::new(caller).parent().and_then(Path::file_name).unwrap_or_default();
        let libraries = LIBRARY.iter().filter(|(name, _)| included.contains(name));
        let libraries: String =
            libraries.map(|(name, text)| format!("\n-- ======== lua/{name}.lua\n{text}")).collect();
        crate::xray::introduce(
            &sha,
            format!("{}/{name}", folder.display()),
            format!("{file}{libraries}"),
        );
        Self { sha, source }
    }

    pub fn command(&self, keys: impl ToRedisArgs, args: impl ToRedisArgs) -> Cmd {
        let (mut command, keys) = (redis::cmd("EVALSHA"), keys.to_redis_args());
        command.arg(&self.sha).arg(keys.len()).arg(keys).arg(args);
        command
    }

    async fn run(
        &self,
        connection: &Connection,
        by_sha: &Cmd,
    ) -> Result<(String, String), StoreError> {
        match connection.send(by_sha).await {
            // EVAL reaches the node that lacks the script, which SCRIPT LOAD might not.
            Err(StoreError::Redis(error)) if error.code() == Some("NOSCRIPT") => {
                let mut by_source = redis::cmd("EVAL");
                by_source.arg(&self.source);
                for arg in by_sha.args_iter().skip(2) {
                    if let redis::Arg::Simple(bytes) = arg {
                        by_source.arg(bytes);
                    }
                }
                connection.send(&by_source).await
            }
            reply => reply,
        }
    }
}

fn expand(source: &str, included: &mut Vec<&'static str>) -> String {
    let mut expanded = String::new();
    for line in source.lines() {
        let Some(names) = line.strip_prefix("-- @include ") else {
            expanded.extend([line, "\n"]);
            continue;
        };
        for wanted in names.split(", ") {
            let found = LIBRARY.iter().find(|(name, _)| *name == wanted);
            let (name, library) = found.unwrap_or_else(|| panic!("no lua/{wanted}.lua"));
            if !included.contains(name) {
                included.push(name);
                expanded += &expand(library, included);
            }
        }
    }
    expanded
}

/// Lua's `key.order(id)` and its like, for the keys that `body` uses.
fn key_functions(body: &str) -> String {
    let mut lua = String::from("local key = {}\n");
    for (name, parts, pattern) in TillKeys::ALL.iter().chain(SocialKeys::ALL) {
        if body.contains(&format!("key.{name}(")) {
            let text = format!("'{pattern}'").replace('{', "' .. ").replace('}', " .. '");
            let text = text.trim_end_matches(" .. ''");
            lua += &format!("function key.{name}({parts}) return KEYS[1] .. {text} end\n");
        }
    }
    lua
}

/// A script with its keys and arguments, ready to send.
#[must_use]
pub(crate) struct Call<'a> {
    connection: &'a Connection,
    script: &'a Assembled,
    pub command: Cmd,
}

impl Connection {
    pub fn call<'a>(
        &'a self,
        script: &'a Script,
        keys: impl ToRedisArgs,
        args: impl ToRedisArgs,
    ) -> Call<'a> {
        Call { connection: self, script, command: script.command(keys, args) }
    }
}

impl Store {
    pub(crate) fn till<'a>(&'a self, script: &'a Script, args: impl ToRedisArgs) -> Call<'a> {
        self.connection.call(script, self.keys.till.root(), args)
    }

    pub(crate) fn social<'a>(&'a self, script: &'a Script, args: impl ToRedisArgs) -> Call<'a> {
        self.connection.call(script, self.keys.social.root(), args)
    }
}

impl Call<'_> {
    pub async fn reply(self) -> Result<Reply, StoreError> {
        let (word, json) = self.script.run(self.connection, &self.command).await?;
        Ok(Reply { word, json })
    }

    /// For a script that may refuse.
    pub async fn outcome<T: DeserializeOwned>(self) -> Outcome<T> {
        self.reply().await?.decode()
    }

    /// For a script that never refuses.
    pub async fn value<T: DeserializeOwned>(self) -> Result<T, StoreError> {
        self.outcome().await?.map_err(|refusal| StoreError::Unreadable(format!("{refusal:?}")))
    }

    /// For a script that answers `ok(list(…))`.
    pub async fn list<T: DeserializeOwned>(self) -> Result<Vec<T>, StoreError> {
        Ok(self.value::<Option<_>>().await?.unwrap_or_default())
    }
}

pub(crate) struct Reply {
    pub word: String,
    pub json: String,
}

impl Reply {
    pub fn decode<T: DeserializeOwned>(self) -> Outcome<T> {
        #[derive(Deserialize)]
        struct Details {
            field: Option<String>,
            flaw: Option<FieldError>,
            wait_ms: Option<i64>,
        }

        if self.word == "ok" {
            return Ok(Ok(serde_json::from_str(&self.json)?));
        }
        let code = serde_json::from_value(self.word.into())?;
        let Details { field, flaw, wait_ms } = serde_json::from_str(&self.json)?;
        Ok(Err(Refusal { code, field, flaw, wait_ms }))
    }
}

pub(crate) const NO_ARGS: &[&str] = &[];

/// A structured argument, for `cjson.decode`.
pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("model types serialize")
}

/// A variant of an enum, as the word that Lua compares it with.
pub(crate) fn word(variant: &impl Serialize) -> String {
    json(variant).replace('"', "")
}
