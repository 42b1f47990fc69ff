//! The queue of jobs: a sorted set, by when each is due. Scripts add to it with `lua/job.lua`.

use std::time::Duration;

use model::Millis;
use model::job::{FailingJob, Job, JobHealth};
use serde::Deserialize;

use crate::script::{Script, script};
use crate::{Store, StoreError};

static TAKE: Script = script!("take.lua");
static FINISH: Script = script!("finish.lua");

const FAILING_SHOWN: usize = 10;

#[derive(Debug, Deserialize)]
pub struct Lease {
    pub job: String,
    ends_at: Millis,
}

/// How long until a job is to run again, if it is. Or why it failed.
pub type JobResult = Result<Option<Millis>, String>;

impl Store {
    pub async fn enqueue(&self, job: &Job) -> Result<(), StoreError> {
        let member = (self.keys.till.jobs(), "LT", self.now(), job.to_string());
        self.write(redis::cmd("ZADD").arg(member)).await
    }

    pub async fn take_jobs(&self, count: usize, lease: Duration) -> Result<Vec<Lease>, StoreError> {
        self.till(&TAKE, (count, lease.as_millis() as u64)).list().await
    }

    pub async fn finish_job(&self, lease: &Lease, result: &JobResult) -> Result<(), StoreError> {
        let wait = result.clone().ok().flatten().map(|ms| ms.to_string()).unwrap_or_default();
        let error = result.as_ref().err().map_or("", String::as_str);
        self.till(&FINISH, (&lease.job, lease.ends_at, wait, error)).value().await
    }

    pub async fn job_health(&self) -> Result<JobHealth, StoreError> {
        let waiting = self.connection.send(redis::cmd("ZCARD").arg(self.keys.till.jobs())).await?;
        let mut failing = self.failing_jobs().await?;
        failing.sort_by_key(|job| job.since);
        let failing_count = failing.len();
        failing.truncate(FAILING_SHOWN);
        Ok(JobHealth { waiting, failing_count, failing })
    }

    /// Cuts short the waits of those that have been failing.
    pub async fn retry_jobs(&self) -> Result<(), StoreError> {
        for some in self.failing_jobs().await?.chunks(500) {
            let members: Vec<_> = some.iter().map(|job| (self.now(), &job.id)).collect();
            self.write::<()>(redis::cmd("ZADD").arg((self.keys.till.jobs(), "XX", "LT", members)))
                .await?;
        }
        Ok(())
    }

    async fn failing_jobs(&self) -> Result<Vec<FailingJob>, StoreError> {
        let stored = self.connection.scan("HSCAN", &self.keys.till.job_failures()).await?;
        Ok(stored.values().map(|json| serde_json::from_str(json)).collect::<Result<_, _>>()?)
    }
}
