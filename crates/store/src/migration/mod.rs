//! Brings stored data up to this binary's format, in numbered steps.
//!
//! The settings' `format` rises first, which stops every older server. `migrated_to` then follows
//! it a step at a time, so a migration that is killed is finished by the next start.

mod pictures;

use std::time::{Duration, Instant};

use tokio::time::sleep;

use crate::connection::TIMEOUT;
use crate::fence::LEASE;
use crate::lock::{IMPORT, Lock};
use crate::script::{Script, script};
use crate::{Store, StoreError};

/// The version of everything stored: Redis's data, and with it the ledger and backups.
pub const FORMAT: u32 = 6;

/// The steps to formats 2, 3 and so on. A step takes a cursor, from 0, does a bounded amount that
/// is safe to do twice, and answers with the next cursor or nil. A released one is never edited.
static STEPS: [Script; FORMAT as usize - 1] = [
    script!("2_clock_offset.lua"),
    script!("3_prizes_and_refunds.lua"),
    script!("4_history.lua"),
    script!("5_lots.lua"),
    script!("6_pictures.lua"),
];

static PROGRESS: Script = script!("progress.lua");

impl Store {
    pub fn is_migrated(&self) -> bool {
        self.settings().migrated_to == FORMAT
    }

    /// Migrates the data, or waits for whoever is doing so. `back_up` runs before anything changes.
    pub async fn migrate<E: From<StoreError>>(
        &self,
        back_up: impl Future<Output = Result<(), E>>,
    ) -> Result<(), E> {
        if self.is_migrated() {
            return Ok(());
        }
        let lock = self.lock(IMPORT).await?;
        let work = async {
            self.reload_settings().await?;
            let settings = self.settings();
            if settings.format == 1 && self.has_a_server().await {
                return Err(StoreError::OldServerRunning.into());
            } else if settings.format < FORMAT {
                back_up.await?;
            }
            Ok::<_, E>(
                self.run_steps(&lock, settings.migrated_to, settings.migration_cursor).await?,
            )
        };
        self.holding(&lock, work).await?;
        self.reload_settings().await?;
        Ok(self.read_clock().await.map(drop)?)
    }

    async fn run_steps(
        &self,
        lock: &Lock,
        mut done: u32,
        mut cursor: u64,
    ) -> Result<(), StoreError> {
        if done == FORMAT {
            return Ok(());
        }
        self.record_progress(lock, done, cursor).await?;
        // An older server may have confirmed the format just before, and have a write on its way.
        sleep(LEASE + TIMEOUT).await;
        while done < FORMAT {
            match self.till(&STEPS[done as usize - 1], cursor).value().await? {
                Some(next) => cursor = next,
                None => (done, cursor) = (done + 1, 0),
            }
            self.record_progress(lock, done, cursor).await?;
        }
        Ok(())
    }

    async fn record_progress(&self, lock: &Lock, done: u32, cursor: u64) -> Result<(), StoreError> {
        let args = (lock.token(), FORMAT, done, cursor);
        self.till(&PROGRESS, args).outcome().await?.map_err(|_| StoreError::LostLock)
    }

    /// A format 1 server checks no format, so it has to be gone. It reads the event stream five
    /// times a second, and Redis counts how long a key has been left alone, in whole seconds.
    /// Where Redis will not say, the first step still stops its orders, stock and credit.
    async fn has_a_server(&self) -> bool {
        let (events, began) = (self.keys.till.events(), Instant::now());
        while began.elapsed() < Duration::from_millis(3500) {
            let mut ask = redis::pipe();
            ask.cmd("OBJECT").arg(("IDLETIME", &events));
            match self.connection.send_beside(&events, ask).await.as_deref() {
                Ok([redis::Value::Int(0 | 1)]) => sleep(Duration::from_millis(100)).await,
                _ => return false,
            }
        }
        true
    }
}
