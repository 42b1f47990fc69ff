//! A connection that keeps the first command of each kind that it sends, for the X-ray.

use std::sync::Arc;
use std::time::Instant;

use model::xray::Command;
use parking_lot::Mutex;
use redis::aio::{ConnectionLike, MultiplexedConnection};
use redis::{Arg, Cmd, Pipeline, RedisFuture, Value};
use store::xray::show;

const MAX_WORDS: usize = 12;
const MAX_CHARS: usize = 80;

#[derive(Clone)]
pub struct Sampled {
    pub connection: MultiplexedConnection,
    pub samples: Arc<Mutex<Vec<Command>>>,
}

impl Sampled {
    /// A kind is a name, and the last part of the first key.
    fn keep(&self, command: &Cmd, reply: Option<&Value>, began: Instant) {
        let mut words = command.args_iter().take(MAX_WORDS).filter_map(|word| match word {
            Arg::Simple(bytes) => Some(String::from_utf8_lossy(bytes)),
            _ => None,
        });
        let name = words.next().unwrap_or_default();
        let (keys, arguments): (Vec<_>, Vec<_>) = words.partition(|word| word.contains("{lab}"));
        let short = |key: &str| format!("{{lab}}:{}", key.rsplit(':').next().unwrap_or(key));
        let keys: Vec<_> = keys.iter().map(|key| short(key)).collect();
        let mut samples = self.samples.lock();
        if name != "SCRIPT"
            && !samples.iter().any(|kept| kept.name == name && kept.keys.first() == keys.first())
        {
            samples.push(Command {
                name: name.into(),
                keys,
                arguments: arguments.iter().map(|word| format!("{word:.MAX_CHARS$}")).collect(),
                reply: format!("{:.MAX_CHARS$}", reply.map(show).unwrap_or("QUEUED".into())),
                micros: began.elapsed().as_micros() as u64,
                ..Command::default()
            });
        }
    }
}

impl ConnectionLike for Sampled {
    fn req_packed_command<'a>(&'a mut self, command: &'a Cmd) -> RedisFuture<'a, Value> {
        Box::pin(async move {
            let began = Instant::now();
            let reply = self.connection.req_packed_command(command).await?;
            self.keep(command, Some(&reply), began);
            Ok(reply)
        })
    }

    fn req_packed_commands<'a>(
        &'a mut self,
        pipeline: &'a Pipeline,
        offset: usize,
        count: usize,
    ) -> RedisFuture<'a, Vec<Value>> {
        Box::pin(async move {
            let began = Instant::now();
            let replies = self.connection.req_packed_commands(pipeline, offset, count).await?;
            // A transaction has one reply, which is that of its EXEC.
            let is_transaction = offset > 0;
            if is_transaction {
                self.keep(&redis::cmd("MULTI"), Some(&Value::Okay), began);
            }
            for (index, command) in pipeline.cmd_iter().take(MAX_WORDS).enumerate() {
                self.keep(command, replies.get(index).filter(|_| !is_transaction), began);
            }
            if is_transaction {
                self.keep(&redis::cmd("EXEC"), replies.first(), began);
            }
            Ok(replies)
        })
    }

    fn get_db(&self) -> i64 {
        self.connection.get_db()
    }
}
