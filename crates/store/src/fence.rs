//! Keeps a server from writing to data that a newer one has migrated.
//!
//! A till script checks the format itself, in `lua/format.lua`. Any other write may be on another
//! shard, so it goes ahead only if the till has confirmed the format within the last [`LEASE`].

use std::time::{Duration, Instant};

use parking_lot::Mutex;
use redis::{Cmd, FromRedisValue, ToRedisArgs};

use crate::migration::FORMAT;
use crate::{Store, StoreError};

pub(crate) const LEASE: Duration = Duration::from_millis(500);

/// The format that the till last showed, and when it was asked.
#[derive(Default)]
pub(crate) struct Fence(Mutex<Option<(Instant, u32)>>);

impl Fence {
    pub fn observe(&self, asked_at: Instant, format: u32) -> Result<(), StoreError> {
        let mut seen = self.0.lock();
        *seen = (*seen).max(Some((asked_at, format)));
        if format == FORMAT { Ok(()) } else { Err(StoreError::WrongFormat(format)) }
    }
}

/// A small write on one key that Redis allows when its memory is full, as it does to a script that says so.
pub(crate) fn even_when_full(command: &str, key_and_args: impl ToRedisArgs) -> Cmd {
    let script = "#!lua flags=allow-oom\nreturn redis.call(ARGV[#ARGV], KEYS[1], unpack(ARGV, 1, #ARGV - 1))";
    redis::cmd("EVAL").arg((script, 1, key_and_args, command)).clone()
}

impl Store {
    /// Whether this server has found the data in a format that is not its own. Asks Redis nothing.
    pub fn is_fenced_off(&self) -> bool {
        self.fence.0.lock().is_some_and(|(_, format)| format != FORMAT)
    }

    /// Comes before any write that is not a till script, the ledger's too.
    pub async fn check_format(&self) -> Result<(), StoreError> {
        let seen = *self.fence.0.lock();
        if seen.is_some_and(|(asked_at, format)| format == FORMAT && asked_at.elapsed() < LEASE) {
            return Ok(());
        }
        let (asked_at, field) = (Instant::now(), (self.keys.till.settings(), "format"));
        let format: Option<u32> =
            self.connection.untapped().send(redis::cmd("HGET").arg(field)).await?;
        self.fence.observe(asked_at, format.unwrap_or(0))
    }

    /// Sends a plain command that writes.
    pub(crate) async fn write<T: FromRedisValue>(&self, command: &Cmd) -> Result<T, StoreError> {
        self.check_format().await?;
        self.connection.send(command).await
    }
}
