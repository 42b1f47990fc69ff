//! Runs the jobs that the till has queued. Each lane has places of its own, and each job a task and
//! a time limit, so one that is stuck holds up no other.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use model::Millis;
use model::job::Job;
use parking_lot::Mutex;
use store::StoreError;
use store::job::{Lane, Lease};
use tokio::sync::{OnceCell, Semaphore};
use tokio::task::AbortHandle;
use tokio::time::{sleep, timeout};

use crate::{Error, Shop};

/// A lease outlasts its job's time limit by this much.
const LEASE_MARGIN: Duration = Duration::from_secs(2);
const IDLE_PAUSE: Duration = Duration::from_millis(200);

struct Runner {
    lane: Lane,
    places: Arc<Semaphore>,
    timeout: Duration,
    /// For a receiver's lane.
    client: OnceCell<::webhook::Client>,
}

impl Runner {
    fn new(lane: Lane) -> Self {
        let (places, seconds) = match lane {
            Lane::Main => (32, 10),
            // Mail providers allow only a few connections at once.
            Lane::Mail => (4, 25),
            Lane::Webhook(_) => (4, 20),
        };
        let (places, timeout) = (Arc::new(Semaphore::new(places)), Duration::from_secs(seconds));
        Self { lane, places, timeout, client: OnceCell::new() }
    }
}

impl Shop {
    /// Keeps a runner going for each lane, as receivers come and go.
    pub(crate) fn start_jobs(&self) {
        let running = Arc::new(Mutex::new(HashMap::<Lane, AbortHandle>::new()));
        self.repeat("running jobs", 500, move |shop| {
            let running = running.clone();
            async move {
                let mut lanes = shop.store.lanes().await?;
                lanes.retain(|lane| *lane != Lane::Mail || shop.handles_mail());
                let mut running = running.lock();
                running
                    .extract_if(|lane, task| task.is_finished() || !lanes.contains(lane))
                    .for_each(|(_, task)| task.abort());
                for lane in lanes {
                    let start =
                        || shop.spawn(shop.clone().run_lane(Arc::new(Runner::new(lane.clone()))));
                    running.entry(lane.clone()).or_insert_with(start);
                }
                Ok::<_, StoreError>(())
            }
        });
    }

    /// Leases no more than it can start at once, so an urgent job never finds others in its way.
    async fn run_lane(self, runner: Arc<Runner>) {
        loop {
            drop(runner.places.acquire().await);
            let (free, lasts) = (runner.places.available_permits(), runner.timeout + LEASE_MARGIN);
            let leases = self.store.take_jobs(&runner.lane, free, lasts).await.unwrap_or_default();
            let is_idle = leases.len() < free;
            for lease in leases {
                let (shop, runner) = (self.clone(), runner.clone());
                let place = runner.places.clone().acquire_owned().await;
                self.spawn(async move {
                    shop.run_leased(&runner, &lease).await;
                    drop(place);
                });
            }
            if is_idle {
                sleep(IDLE_PAUSE).await;
            }
        }
    }

    async fn run_leased(&self, runner: &Runner, lease: &Lease) {
        let work = async {
            match &runner.lane {
                Lane::Main => self.run(&lease.job).await,
                Lane::Mail => self.send_mail(lease).await.map(|()| None),
                Lane::Webhook(receiver) => {
                    self.deliver(receiver, &runner.client, lease).await.map(|()| None)
                }
            }
        };
        let result = match timeout(runner.timeout, AssertUnwindSafe(work).catch_unwind()).await {
            Ok(Ok(result)) => result.map_err(|error| error.to_string()),
            Ok(Err(_)) => Err("it panicked".into()),
            Err(_) => Err("it took too long".into()),
        };
        if let Err(error) = &result
            && lease.last_error.as_ref() != Some(error)
        {
            tracing::warn!("job {}: {error}", lease.job);
        }
        // If this fails, the lease ends by itself.
        _ = self.store.finish_job(lease, &result).await;
    }

    /// Gives how long until the job is to run again, if it is.
    async fn run(&self, id: &str) -> Result<Option<Millis>, Error> {
        let order = async |id| {
            Ok::<_, Error>(self.store.stored_order(id).await?.map(|stored| stored.order))
        };
        match &Job::parse(id).ok_or(Error::UnknownJob)? {
            Job::Payment(id) if let Some(order) = order(id).await? => {
                self.follow_payment(&order).await
            }
            Job::Refund(id) if let Some(order) = order(id).await? => self.send_refunds(order).await,
            Job::Card(id) if let Some(order) = order(id).await? => {
                self.note_card(&order).await.map(|()| None)
            }
            Job::Payment(_) | Job::Refund(_) | Job::Card(_) => Ok(None),
            Job::Publish(id) => match self.store.sale(id).await? {
                Ok(sale) if sale.now < sale.opens_at => Ok(Some(sale.opens_at - sale.now)),
                Ok(sale) if !sale.is_called_off() => {
                    Ok(self.store.publish_drafts(id).await.map(|()| None)?)
                }
                _ => Ok(None),
            },
            Job::Remind(reminder) => Ok(self.queue_reminders(reminder).await?),
            Job::DrawResults(sale) => Ok(self.queue_draw_results(sale).await.map(|()| None)?),
        }
    }
}
