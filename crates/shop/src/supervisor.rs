//! Keeps background jobs running, whether they fail or panic.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::panic::AssertUnwindSafe;
use std::time::{Duration, Instant};

use futures::FutureExt;
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::Shop;

/// A job that runs this long after a panic has recovered, even if it is one that never returns.
const RECOVERED_AFTER: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(crate) struct Supervisor {
    tasks: TaskTracker,
    stopping: CancellationToken,
    /// Jobs whose last run panicked, with when they count as recovered.
    panicked: Mutex<BTreeMap<&'static str, Instant>>,
}

impl Supervisor {
    pub async fn stop(&self) {
        self.stopping.cancel();
        self.tasks.close();
        self.tasks.wait().await;
    }
}

impl Shop {
    /// Runs a job again and again, `pause_ms` apart. Logs when it starts and stops failing.
    pub fn repeat<Job, Failure: Display>(
        &self,
        name: &'static str,
        pause_ms: u64,
        job: impl Fn(Self) -> Job + Send + Sync + 'static,
    ) where
        Job: Future<Output = Result<(), Failure>> + Send,
    {
        let (shop, pause) = (self.clone(), Duration::from_millis(pause_ms));
        self.spawn(async move {
            let mut failing = false;
            loop {
                let run = async { job(shop.clone()).await.map_err(|failure| failure.to_string()) };
                let result = AssertUnwindSafe(run).catch_unwind().await;
                let (panicked, recovers_at) =
                    (&shop.supervisor.panicked, Instant::now() + pause + RECOVERED_AFTER);
                match result {
                    Ok(_) => panicked.lock().remove(name),
                    Err(_) => panicked.lock().insert(name, recovers_at),
                };
                let result = result.unwrap_or_else(|_| Err("it panicked".into()));
                match &result {
                    Err(error) if !failing => tracing::warn!("{name}: {error}"),
                    Ok(()) if failing => tracing::info!("{name}: working again"),
                    _ => {}
                }
                failing = result.is_err();
                tokio::time::sleep(pause).await;
            }
        });
    }

    /// Runs some work until it ends, or the shop stops.
    pub fn spawn(
        &self,
        work: impl Future<Output = ()> + Send + 'static,
    ) -> tokio::task::AbortHandle {
        let Supervisor { tasks, stopping, .. } = &self.supervisor;
        tasks.spawn(stopping.clone().run_until_cancelled_owned(work)).abort_handle()
    }

    /// The name of a job that has panicked, and not worked since.
    pub fn panicking_worker(&self) -> Option<&'static str> {
        let panicked = self.supervisor.panicked.lock();
        panicked
            .iter()
            .find(|(_, recovers_at)| Instant::now() < **recovers_at)
            .map(|(name, _)| *name)
    }
}
