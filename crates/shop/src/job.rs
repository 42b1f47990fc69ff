//! Runs the jobs that the till has queued. Each has a task and a time limit of its own, so one that
//! is stuck holds up no other.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use model::job::Job;
use store::StoreError;
use store::job::{JobResult, Lease};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::Shop;

const MAX_RUNNING: usize = 32;
const TIMEOUT: Duration = Duration::from_secs(10);
/// So a job that a dead server had taken waits this long.
const LEASE: Duration = Duration::from_secs(12);

impl Shop {
    pub(crate) fn start_jobs(&self) {
        let places = Arc::new(Semaphore::new(MAX_RUNNING));
        self.repeat("running jobs", 200, move |shop| {
            let places = places.clone();
            async move {
                for lease in shop.store.take_jobs(places.available_permits(), LEASE).await? {
                    let (place, runner) = (places.clone().acquire_owned().await, shop.clone());
                    shop.spawn(async move {
                        runner.run_leased(&lease).await;
                        drop(place);
                    });
                }
                Ok::<_, StoreError>(())
            }
        });
    }

    async fn run_leased(&self, lease: &Lease) {
        let result =
            match timeout(TIMEOUT, AssertUnwindSafe(self.run(&lease.job)).catch_unwind()).await {
                Ok(Ok(result)) => result,
                Ok(Err(_)) => Err("it panicked".into()),
                Err(_) => Err("it took too long".into()),
            };
        if let Err(error) = &result {
            tracing::warn!("job {}: {error}", lease.job);
        }
        // If this fails, the lease ends by itself.
        _ = self.store.finish_job(lease, &result).await;
    }

    async fn run(&self, id: &str) -> JobResult {
        let job = Job::parse(id).ok_or("this Stampede does not know the job")?;
        let work = async {
            let order = self.store.any_orders(std::slice::from_ref(job.order())).await?.pop();
            match (&job, order) {
                (Job::Payment(_), Some(order)) => self.follow_payment(&order).await,
                (Job::Refund(_), Some(order)) => self.send_refunds(order).await,
                (_, None) => Ok(None),
            }
        };
        work.await.map_err(|error| error.to_string())
    }
}
