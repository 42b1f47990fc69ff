//! Runs Lua scripts, and decodes their replies.
//!
//! Every script answers with a word and some JSON: `ok` and its result, or a refusal's code and
//! its details.

use std::sync::LazyLock;
use std::time::Instant;

use model::refusal::{FieldError, Refusal};
use redis::{Cmd, ToRedisArgs};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::assembly::{Assembled, FormatCheck};
use crate::connection::Connection;
use crate::migration::FORMAT;
use crate::{Outcome, Store, StoreError, granted};

const MAX_TRIES: usize = 20;

/// Declares a script from a Lua file beside the caller.
macro_rules! script {
    ($file:literal) => {
        std::sync::LazyLock::new(|| {
            $crate::assembly::Assembled::new((file!(), $file), include_str!($file))
        })
    };
}
pub(crate) use script;

pub(crate) type Script = LazyLock<Assembled>;

impl Assembled {
    pub fn command(&self, keys: impl ToRedisArgs, args: impl ToRedisArgs) -> Cmd {
        let (mut command, keys) = (redis::cmd("EVALSHA"), keys.to_redis_args());
        command.arg(&self.sha).arg(keys.len()).arg(keys).arg(args);
        command
    }

    /// Gives one reply, unless it is batched.
    pub async fn run(
        &self,
        connection: &Connection,
        by_sha: &Cmd,
    ) -> Result<Vec<Reply>, StoreError> {
        let replies: Vec<(String, String)> = match connection.send(by_sha).await {
            // EVAL reaches the node that lacks the script, which SCRIPT LOAD might not.
            Err(StoreError::Redis(error)) if error.code() == Some("NOSCRIPT") => {
                let mut by_source = redis::cmd("EVAL");
                by_source.arg(&self.source);
                for arg in by_sha.args_iter().skip(2) {
                    if let redis::Arg::Simple(bytes) = arg {
                        by_source.arg(bytes);
                    }
                }
                connection.send(&by_source).await?
            }
            reply => reply?,
        };
        if replies.is_empty() {
            return Err(StoreError::Unreadable("no reply from a script".into()));
        }
        Ok(replies.into_iter().map(|(word, json)| Reply { word, json }).collect())
    }
}

/// A script with its keys and arguments, ready to send.
#[must_use]
pub(crate) struct Call<'a> {
    store: &'a Store,
    connection: &'a Connection,
    script: &'a Assembled,
    moves_goods: bool,
    pub command: Cmd,
}

impl Store {
    pub(crate) fn call<'a>(
        &'a self,
        script: &'a Script,
        keys: impl ToRedisArgs,
        args: impl ToRedisArgs,
    ) -> Call<'a> {
        Call {
            store: self,
            connection: &self.connection,
            script,
            moves_goods: false,
            command: script.command(keys, args),
        }
    }

    pub(crate) fn till<'a>(&'a self, script: &'a Script, args: impl ToRedisArgs) -> Call<'a> {
        self.call(script, self.connection.declared(self.keys.till.root()), args)
    }

    /// Like [`Self::till`], for a script that moves money or goods. It must be safe to repeat,
    /// because when the replicas do not confirm it has still run.
    pub(crate) fn till_replicated<'a>(
        &'a self,
        script: &'a Script,
        args: impl ToRedisArgs,
    ) -> Call<'a> {
        Call { connection: &self.replicated, moves_goods: true, ..self.till(script, args) }
    }

    pub(crate) fn social<'a>(&'a self, script: &'a Script, args: impl ToRedisArgs) -> Call<'a> {
        self.call(script, self.connection.declared(self.keys.social.root()), args)
    }
}

impl Store {
    /// Runs a script whose arguments rest on this process's date or its copy of the settings. If the
    /// script finds either out of date, it is brought up to date and the call is made afresh.
    pub(crate) async fn with_retries<'a, T: DeserializeOwned>(
        &'a self,
        call: impl Fn() -> Result<Call<'a>, Refusal>,
    ) -> Outcome<T> {
        granted!(self.current_reply(call).await?).decode()
    }

    pub(crate) async fn current_reply<'a>(
        &'a self,
        call: impl Fn() -> Result<Call<'a>, Refusal>,
    ) -> Outcome<Reply> {
        for _ in 0..MAX_TRIES {
            let reply = granted!(call()).reply().await?;
            match &*reply.word {
                "wrong_day" => self.clock.observe(serde_json::from_str(&reply.json)?),
                "old_settings" => self.reload_settings().await?,
                _ => return Ok(Ok(reply)),
            }
        }
        Err(StoreError::Unreadable("a day or settings that keep changing".into()))
    }
}

impl Call<'_> {
    pub async fn reply(self) -> Result<Reply, StoreError> {
        Ok(self.replies().await?.swap_remove(0))
    }

    pub async fn replies(self) -> Result<Vec<Reply>, StoreError> {
        if self.moves_goods {
            self.store.check_durability()?;
        }
        if self.script.format_check == FormatCheck::BeforeTheCall {
            self.store.check_format().await?;
        }
        let asked_at = Instant::now();
        let replies = self.script.run(self.connection, &self.command).await?;
        if self.script.format_check == FormatCheck::InTheScript {
            let is_wrong = replies[0].word == "wrong_format";
            let format = if is_wrong { serde_json::from_str(&replies[0].json)? } else { FORMAT };
            self.store.fence.observe(asked_at, format)?;
        }
        Ok(replies)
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
            current: Option<String>,
        }

        match &*self.word {
            "ok" => return Ok(Ok(serde_json::from_str(&self.json)?)),
            "failed" => return Err(StoreError::Unreadable(self.json)),
            _ => {}
        }
        let code = serde_json::from_value(self.word.into())?;
        let Details { field, flaw, wait_ms, current } = serde_json::from_str(&self.json)?;
        Ok(Err(Refusal { code, field, flaw, wait_ms, current }))
    }
}

pub(crate) static ADD_CAPPED: Script = script!("add_capped.lua");

pub(crate) const NO_ARGS: &[&str] = &[];

/// A structured argument, for `cjson.decode`.
pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("model types serialize")
}

/// A variant of an enum, as the word that Lua compares it with.
pub(crate) fn word(variant: &impl Serialize) -> String {
    json(variant).replace('"', "")
}
