//! Argon2 is slow on purpose. It runs off the request threads, on at most half the cores and behind
//! a bounded queue, so that a wave of sign-ins cannot stall a sale.

use std::sync::Arc;

use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use model::account::Password;
use model::refusal::{Code, Refusal};
use tokio::sync::Semaphore;

/// For each thread. More than a full room, and some ten seconds of work.
const MAX_WAITING: usize = 256;
const WAIT_WHEN_FULL_MS: i64 = 10_000;

pub(crate) struct Hasher {
    threads: Arc<Semaphore>,
    queue: Semaphore,
}

impl Default for Hasher {
    fn default() -> Self {
        let threads =
            std::thread::available_parallelism().map_or(1, |cores| (cores.get() / 2).max(1));
        Self {
            threads: Arc::new(Semaphore::new(threads)),
            queue: Semaphore::new(threads * MAX_WAITING),
        }
    }
}

impl Hasher {
    pub async fn hash(&self, password: &Password) -> Result<String, Refusal> {
        let password = password.clone();
        let hash = self.run(move || Argon2::default().hash_password(password.as_bytes())).await?;
        hash.map(|hash| hash.to_string()).map_err(|_| Code::Unavailable.into())
    }

    pub async fn matches(&self, password: &Password, hash: &str) -> Result<bool, Refusal> {
        let (password, hash) = (password.clone(), hash.to_owned());
        self.run(move || Argon2::default().verify_password(password.as_bytes(), &*hash).is_ok())
            .await
    }

    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let _place =
            self.queue.try_acquire().map_err(|_| Refusal::rate_limited(WAIT_WHEN_FULL_MS))?;
        let thread = self.threads.clone().acquire_owned().await;
        // The permit goes with the work, which runs on even if its caller hangs up.
        let done = tokio::task::spawn_blocking(move || (work(), drop(thread)).0).await;
        done.map_err(|_| Code::Unavailable.into())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
    use std::time::Duration;

    use super::*;

    #[tokio::test]
    async fn a_wave_takes_its_turns_and_what_does_not_fit_is_refused() {
        static RUNNING: AtomicUsize = AtomicUsize::new(0);
        let hasher = Hasher { threads: Arc::new(Semaphore::new(2)), queue: Semaphore::new(20) };
        let work = || {
            let running = RUNNING.fetch_add(1, SeqCst) + 1;
            std::thread::sleep(Duration::from_millis(50));
            RUNNING.fetch_sub(1, SeqCst);
            running
        };
        let results = futures::future::join_all((0..25).map(|_| hasher.run(work))).await;
        assert_eq!(results.iter().flatten().count(), 20);
        assert!(results.iter().flatten().all(|running| *running <= 2));
        assert_eq!(results[24], Err(Refusal::rate_limited(WAIT_WHEN_FULL_MS)));
    }
}
