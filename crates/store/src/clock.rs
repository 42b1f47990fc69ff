//! The shop's clock is Redis's. Scripts read it themselves; Rust keeps a close estimate.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use model::Millis;

use crate::script::{NO_ARGS, Script, script};
use crate::{Store, StoreError};

static NOW: Script = script!("clock.lua");

pub(crate) struct Clock {
    started: Instant,
    /// What the shop's clock read at `started`.
    origin: AtomicI64,
}

impl Default for Clock {
    fn default() -> Self {
        Self { started: Instant::now(), origin: jiff::Timestamp::now().as_millisecond().into() }
    }
}

impl Clock {
    /// Takes a reading that just came from Redis.
    pub fn observe(&self, now: Millis) {
        self.origin.store(now - self.elapsed_ms(), Relaxed);
    }

    fn elapsed_ms(&self) -> Millis {
        self.started.elapsed().as_millis() as Millis
    }
}

impl Store {
    /// The time without a call to Redis. It runs behind by as long as the last reading travelled.
    pub fn now(&self) -> Millis {
        self.clock.origin.load(Relaxed) + self.clock.elapsed_ms()
    }

    /// Asks Redis for the time.
    pub async fn read_clock(&self) -> Result<Millis, StoreError> {
        let now = self.till(&NOW, NO_ARGS).value().await?;
        self.clock.observe(now);
        Ok(now)
    }

    /// Moves the clock forward for every server of this shop. It cannot be moved back.
    pub async fn advance_clock(&self, by: Duration) -> Result<Millis, StoreError> {
        let field = (self.keys.till.settings(), "clock_offset", by.as_millis() as u64);
        self.write::<()>(redis::cmd("HINCRBY").arg(field)).await?;
        self.read_clock().await
    }
}
