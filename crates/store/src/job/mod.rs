//! Queues of jobs: each a sorted set, by when its jobs are due. Scripts add to them with `lua/job.lua`.

use std::time::Duration;

use model::Millis;
use model::id::ReceiverId;
use model::job::{FailingJob, Job, JobHealth};
use serde::Deserialize;

use crate::script::{Script, script};
use crate::{Store, StoreError};

static TAKE: Script = script!("take.lua");
static FINISH: Script = script!("finish.lua");
static RETRY: Script = script!("retry.lua");

const FAILING_SHOWN: usize = 10;
const MAIL_AND_WEBHOOKS_ARE_TRIED_FOR_MS: Millis = 3 * 24 * 3_600_000;

/// Jobs that can hold each other up. No lane holds up another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    Main,
    Mail,
    Webhook(ReceiverId),
}

impl Lane {
    /// The most urgent first.
    pub(crate) fn queues(&self) -> Vec<String> {
        match self {
            Self::Main => vec!["main".into()],
            Self::Mail => ["mail-urgent", "mail-normal", "mail-bulk"].map(String::from).into(),
            Self::Webhook(receiver) => vec![format!("webhook-{receiver}")],
        }
    }
}

#[derive(Debug, Deserialize)]
pub struct Lease {
    queue: String,
    pub job: String,
    ends_at: Millis,
    /// Since it fell due, or first failed.
    waited_ms: Millis,
    /// `None` unless it has failed.
    pub last_error: Option<String>,
}

impl Lease {
    /// For a mail or a webhook. Money is never given up on.
    pub fn is_too_old(&self) -> bool {
        self.waited_ms > MAIL_AND_WEBHOOKS_ARE_TRIED_FOR_MS
    }
}

/// How long until a job is to run again, if it is. Or why it failed.
pub type JobResult = Result<Option<Millis>, String>;

impl Store {
    pub async fn enqueue(&self, job: &Job) -> Result<(), StoreError> {
        let member = (self.keys.till.jobs("main"), "LT", self.now(), job.to_string());
        self.write(redis::cmd("ZADD").arg(member)).await
    }

    pub async fn lanes(&self) -> Result<Vec<Lane>, StoreError> {
        let receivers =
            self.receivers().await?.into_iter().map(|receiver| Lane::Webhook(receiver.id));
        Ok([Lane::Main, Lane::Mail].into_iter().chain(receivers).collect())
    }

    pub async fn take_jobs(
        &self,
        lane: &Lane,
        count: usize,
        lease: Duration,
    ) -> Result<Vec<Lease>, StoreError> {
        let per_minute =
            if *lane == Lane::Mail { self.settings().policy.mail.mails_per_minute } else { 0 };
        self.till(&TAKE, (count, lease.as_millis() as u64, per_minute, lane.queues())).list().await
    }

    pub async fn finish_job(&self, lease: &Lease, result: &JobResult) -> Result<(), StoreError> {
        let wait = result.clone().ok().flatten().map(|ms| ms.to_string()).unwrap_or_default();
        let error = result.as_ref().err().map_or("", String::as_str);
        self.till(&FINISH, (&lease.job, lease.ends_at, wait, error, &lease.queue)).value().await
    }

    pub async fn job_health(&self) -> Result<JobHealth, StoreError> {
        let (till, mut health) = (&self.keys.till, JobHealth::default());
        let count = async |command, key: String| {
            Ok::<_, StoreError>(
                self.connection
                    .send::<Option<usize>>(redis::cmd(command).arg(key))
                    .await?
                    .unwrap_or(0),
            )
        };
        for queue in self.lanes().await?.iter().flat_map(Lane::queues) {
            health.waiting += count("ZCARD", till.jobs(&queue)).await?;
            health.failing_count += count("HLEN", till.job_failures(&queue)).await?;
            let some = (till.job_failures(&queue), FAILING_SHOWN, "WITHVALUES");
            let some: Vec<(String, String)> =
                self.connection.send(redis::cmd("HRANDFIELD").arg(some)).await?;
            for (_, json) in some {
                health.failing.push(serde_json::from_str::<FailingJob>(&json)?);
            }
        }
        health.dropped = count("GET", till.jobs_dropped()).await?;
        health.failing.sort_by_key(|job| job.since);
        Ok(health)
    }

    /// Cuts short the waits of those that have been failing.
    pub async fn retry_jobs(&self) -> Result<(), StoreError> {
        let till = &self.keys.till;
        for queue in self.lanes().await?.iter().flat_map(Lane::queues) {
            let failing = Vec::from_iter(
                self.connection.scan("HSCAN", &till.job_failures(&queue)).await?.into_keys(),
            );
            for some in failing.chunks(500) {
                self.till(&RETRY, (&queue, some)).value::<()>().await?;
            }
        }
        Ok(())
    }
}
