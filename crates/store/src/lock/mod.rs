//! Locks, so that one process at a time imports, or rebuilds boards. A lock lapses soon after its
//! holder dies. Whatever must not be written after that checks the token in the same script.

use std::time::Duration;

use tokio::time::sleep;

use crate::fence::even_when_full;
use crate::script::{Script, script};
use crate::{Store, StoreError, random_token};

static RENEW: Script = script!("renew.lua");

const LASTS: Duration = Duration::from_secs(10);
const ASK_EVERY: Duration = Duration::from_millis(50);

pub const BOARDS: &str = "boards";
pub const IMPORT: &str = "import";
pub const PICTURES: &str = "pictures";

#[derive(Clone)]
pub struct Lock {
    name: &'static str,
    token: String,
}

impl Lock {
    pub(crate) fn token(&self) -> &str {
        &self.token
    }
}

impl Store {
    /// Waits until the lock is free.
    pub async fn lock(&self, name: &'static str) -> Result<Lock, StoreError> {
        let token = random_token();
        let take = (self.keys.till.lock(name), &token, "NX", "PX", LASTS.as_millis() as u64);
        while !self.connection.send::<bool>(&even_when_full("SET", &take)).await? {
            sleep(ASK_EVERY).await;
        }
        Ok(Lock { name, token })
    }

    /// Keeps the lock while `work` runs, and then releases it. Stops the work if it is lost.
    pub async fn holding<T, E: From<StoreError>>(
        &self,
        lock: &Lock,
        work: impl Future<Output = Result<T, E>>,
    ) -> Result<T, E> {
        let keep = async {
            loop {
                sleep(LASTS / 4).await;
                if !self.renew(lock, LASTS).await? {
                    return Err(StoreError::LostLock.into());
                }
            }
        };
        let result = tokio::select! {
            result = work => result,
            lost = keep => lost,
        };
        // If this fails, the lock lapses by itself.
        _ = self.renew(lock, Duration::ZERO).await;
        result
    }

    /// For a copy of a shop, in which nobody is at work.
    pub async fn clear_locks(&self) -> Result<(), StoreError> {
        self.connection
            .send(
                redis::cmd("DEL")
                    .arg(&[BOARDS, IMPORT, PICTURES].map(|name| self.keys.till.lock(name))),
            )
            .await
    }

    async fn renew(&self, lock: &Lock, lasts: Duration) -> Result<bool, StoreError> {
        self.till(&RENEW, (lock.name, &lock.token, lasts.as_millis() as u64)).value().await
    }
}
