//! The X-ray. A tapped store records each command at the point where it is sent, and the store that
//! every other request uses has no tap to ask about.

mod own_keys;
mod redact;

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use futures::future::BoxFuture;
use model::id::ShopperId;
use model::xray::{Answer, Command};
use parking_lot::Mutex;
use redis::{Cmd, Value};

pub use self::redact::show;
use self::redact::{HIDDEN, Redactor};
use crate::connection::Connection;
use crate::{Store, StoreError};

const MAX_COMMANDS: usize = 60;

/// Each script's file and its Lua, by its SHA-1.
static SCRIPTS: LazyLock<Mutex<HashMap<String, (String, String)>>> = LazyLock::new(Mutex::default);

pub(crate) fn introduce(sha: &str, file: String, lua: String) {
    SCRIPTS.lock().insert(sha.to_owned(), (file, lua));
}

/// A script's own file, followed by those that it includes.
pub fn source_of(file: &str) -> Option<String> {
    SCRIPTS.lock().values().find(|(name, _)| name == file).map(|(_, lua)| lua.clone())
}

/// The commands of one request, already without whatever its shopper may not see.
#[derive(Clone, Default)]
pub struct Tape(Arc<Mutex<Vec<Command>>>);

impl Tape {
    pub fn take(&self) -> Vec<Command> {
        std::mem::take(&mut self.0.lock())
    }
}

pub(crate) struct Tapped {
    pub connection: Connection,
    tape: Tape,
    redactor: Redactor,
    /// How every key starts.
    prefix: String,
}

impl Store {
    #[must_use]
    pub fn tapped(&self, shopper: &ShopperId, tape: &Tape) -> Self {
        let tap = |connection: &Connection| {
            let (redactor, prefix) = (Redactor(shopper.clone()), self.keys.start());
            Connection::Tapped(Arc::new(Tapped {
                connection: connection.clone(),
                tape: tape.clone(),
                redactor,
                prefix,
            }))
        };
        Self {
            connection: tap(&self.connection),
            replicated: tap(&self.replicated),
            ..self.clone()
        }
    }

    fn tap(&self) -> Option<&Tapped> {
        match &self.connection {
            Connection::Tapped(tapped) => Some(tapped),
            _ => None,
        }
    }

    /// Whose X-ray is listening. It is part of a cache's keys, so that no other student's
    /// request hides a lesson's commands from them.
    pub fn student(&self) -> Option<ShopperId> {
        self.tap().map(|tapped| tapped.redactor.0.clone())
    }

    /// Shows the X-ray commands that went over other connections.
    pub fn note_commands(&self, commands: &[Command]) {
        self.tap().inspect(|tapped| tapped.tape.0.lock().extend_from_slice(commands));
    }

    /// Tells the X-ray that `what` came from the server's memory.
    pub fn note_cache(&self, what: &str) {
        if self.tap().is_some() {
            let (name, arguments) = ("CACHE".into(), vec![what.into()]);
            self.note_commands(&[Command {
                name,
                arguments,
                answer: Answer::Cache,
                ..Command::default()
            }]);
        }
    }
}

impl Tapped {
    pub fn send<'a>(&'a self, command: &'a Cmd) -> BoxFuture<'a, Result<Value, StoreError>> {
        Box::pin(async move {
            let began = Instant::now();
            let reply = self.connection.send::<Value>(command).await;
            let micros = began.elapsed().as_micros() as u64;
            let shown = reply.as_ref().map_or_else(StoreError::to_string, show);
            let answer = match &reply {
                Ok(_) => Answer::Reply,
                Err(StoreError::Redis(error)) if error.code() == Some("NOSCRIPT") => {
                    Answer::NoScript
                }
                Err(_) => Answer::Error,
            };
            let recorded = Command { answer, ..self.describe(command, &shown, micros) };
            let mut tape = self.tape.0.lock();
            if tape.len() < MAX_COMMANDS {
                tape.push(recorded);
            }
            reply
        })
    }

    fn describe(&self, command: &Cmd, reply: &str, micros: u64) -> Command {
        let mut words = command.args_iter().filter_map(|word| match word {
            redis::Arg::Simple(bytes) => Some(String::from_utf8_lossy(bytes).into_owned()),
            _ => None,
        });
        let name = words.next().unwrap_or_default();
        // After a script comes the number of its keys.
        let sha = match &*name {
            "EVALSHA" => (words.next(), words.next()).0,
            "EVAL" => (words.next(), words.next())
                .0
                .map(|lua| redis::Script::new(&lua).get_hash().to_owned()),
            _ => None,
        };
        let script = sha.and_then(|sha| Some(SCRIPTS.lock().get(&sha)?.0.clone()));
        let (keys, mut arguments): (Vec<_>, Vec<_>) =
            words.partition(|word| word.starts_with(&self.prefix));
        let hidden = arguments.iter_mut().skip(redact::arguments_shown(script.as_deref()));
        hidden.for_each(|argument| *argument = HIDDEN.into());
        let clean = |words: &[String]| words.iter().map(|word| self.redactor.clean(word)).collect();
        Command {
            name,
            script,
            arguments: if redact::hides_arguments(&keys) {
                vec![HIDDEN.into()]
            } else {
                clean(&arguments)
            },
            reply: if redact::hides_reply(&keys, reply) {
                HIDDEN.into()
            } else {
                self.redactor.clean(reply)
            },
            keys: clean(&keys),
            micros,
            answer: Answer::Reply,
        }
    }
}
