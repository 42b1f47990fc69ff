//! Runs an attendee's script, and puts into words how a reply differs from the one expected.

use std::time::Duration;

use redis::{Cmd, RedisError, Script, ToRedisArgs, Value};
use tokio::time::timeout;

use crate::sandbox::{Redis, Sandbox};

const MAX_SCRIPT: Duration = Duration::from_secs(2);
/// How much real time may pass during a check.
const SLACK_MS: i64 = 10_000;
const MAX_CHARS_SHOWN: usize = 200;

pub type Checked<T = ()> = Result<T, Failure>;

pub enum Failure {
    /// A sentence for the attendee.
    Mistake(String),
    Endless,
    /// Not the attendee's doing.
    Fault(RedisError),
}

pub struct Bench {
    pub sandbox: Sandbox,
    redis: Redis,
    source: String,
}

impl Bench {
    pub async fn new(sandbox: Sandbox, source: String) -> Checked<Self> {
        let redis = sandbox.connect().await.map_err(Failure::Fault)?;
        Ok(Self { sandbox, redis, source })
    }

    pub async fn run(&self, keys: &[&String], args: impl ToRedisArgs) -> Checked<Reply> {
        let call = self.send(("EVAL", &self.source, keys.len(), keys, args));
        timeout(MAX_SCRIPT, call).await.map_err(|_| Failure::Endless)?
    }

    pub async fn send(&self, words: impl ToRedisArgs) -> Checked<Reply> {
        match Cmd::new().arg(words).query_async(&mut self.redis.clone()).await {
            Ok(value) => Ok(Reply(value)),
            Err(error) if error.is_io_error() => Err(Failure::Fault(error)),
            Err(error) => Err(Failure::Mistake(self.explain(&error))),
        }
    }

    /// Redis knows a script by its hash and as `user_script`. An attendee needs only the line.
    fn explain(&self, error: &RedisError) -> String {
        let message = error.detail().map_or_else(|| error.to_string(), str::to_owned);
        let message = message
            .replace(&format!(" script: {},", Script::new(&self.source).get_hash()), ",")
            .replace("@user_script:", "line ")
            .replace("user_script:", "line ");
        format!("Redis stopped with an error: {message}")
    }
}

pub struct Reply(Value);

impl Reply {
    /// `wanted` is written as in Lua, such as `1`, `'won'`, `{'ada', 'bo'}` or `nil`.
    pub fn should_be(&self, wanted: &str, what: &str) -> Checked {
        self.should(as_lua(&self.0) == wanted, wanted, what)
    }

    /// For the reply to `PTTL`.
    pub fn should_expire_in(&self, left_ms: i64, what: &str) -> Checked {
        let holds =
            matches!(self.0, Value::Int(ms) if (left_ms - SLACK_MS..=left_ms).contains(&ms));
        self.should(holds, &format!("about {left_ms}"), what)
    }

    fn should(&self, holds: bool, wanted: &str, what: &str) -> Checked {
        if holds {
            return Ok(());
        }
        let found: String = as_lua(&self.0).chars().take(MAX_CHARS_SHOWN).collect();
        Err(Failure::Mistake(format!("{what} should be {wanted}, but was {found}.")))
    }
}

fn as_lua(value: &Value) -> String {
    match value {
        Value::Nil => "nil".to_owned(),
        Value::Int(number) => number.to_string(),
        Value::BulkString(bytes) => format!("'{}'", String::from_utf8_lossy(bytes)),
        Value::Array(items) => {
            format!("{{{}}}", items.iter().map(as_lua).collect::<Vec<_>>().join(", "))
        }
        other => format!("{other:?}"),
    }
}
