//! Argon2 is slow on purpose. It runs off the request threads, on at most half the cores and behind
//! a bounded queue, so that a wave of sign-ins cannot stall a sale.

use std::net::IpAddr;
use std::sync::Arc;

use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use ipnet::IpNet;
use model::account::Password;
use model::refusal::{Code, Refusal};
use store::network::network_of;
use tokio::sync::Semaphore;

use crate::share::Shares;

/// For each thread. Two full rooms, and some ten seconds of work.
const MAX_WAITING: usize = 256;
const WAIT_WHEN_FULL_MS: i64 = 10_000;

pub(crate) struct Hasher {
    threads: Arc<Semaphore>,
    queue: Semaphore,
    /// Half of the queue.
    shares: Shares<IpNet>,
}

impl Hasher {
    pub fn new(limit_scale: f64) -> Self {
        let threads =
            std::thread::available_parallelism().map_or(1, |cores| (cores.get() / 2).max(1));
        Self {
            threads: Arc::new(Semaphore::new(threads)),
            queue: Semaphore::new(threads * MAX_WAITING),
            shares: Shares::new(threads * MAX_WAITING / 2, limit_scale),
        }
    }

    pub async fn hash(&self, from: IpAddr, password: &Password) -> Result<String, Refusal> {
        let password = password.clone();
        let hash =
            self.run(from, move || Argon2::default().hash_password(password.as_bytes())).await?;
        hash.map(|hash| hash.to_string()).map_err(|_| Code::Unavailable.into())
    }

    pub async fn matches(
        &self,
        from: IpAddr,
        password: &Password,
        hash: &str,
    ) -> Result<bool, Refusal> {
        let (password, hash) = (password.clone(), hash.to_owned());
        self.run(from, move || {
            Argon2::default().verify_password(password.as_bytes(), &*hash).is_ok()
        })
        .await
    }

    async fn run<T: Send + 'static>(
        &self,
        from: IpAddr,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let place = self.shares.take(network_of(from)).zip(self.queue.try_acquire().ok());
        let _place = place.ok_or(Refusal::rate_limited(WAIT_WHEN_FULL_MS))?;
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
        let hasher = Hasher {
            threads: Arc::new(Semaphore::new(2)),
            queue: Semaphore::new(20),
            shares: Shares::new(15, 1.0),
        };
        let work = || {
            let running = RUNNING.fetch_add(1, SeqCst) + 1;
            std::thread::sleep(Duration::from_millis(50));
            RUNNING.fetch_sub(1, SeqCst);
            running
        };
        let results =
            futures::future::join_all((0..25).map(|n| hasher.run([10, 0, 0, n / 18].into(), work)))
                .await;
        assert_eq!(results.iter().flatten().count(), 20);
        assert!(results.iter().flatten().all(|running| *running <= 2));
        assert!(results[15].is_err() && results[18].is_ok(), "one network leaves room for another");
        assert_eq!(results[24], Err(Refusal::rate_limited(WAIT_WHEN_FULL_MS)));
    }
}
