//! Queues: a worker dies with a job in its hands, and a second worker carries on.

use model::lab::{Figure, Method, Series, SeriesKind, Trial};
use redis::{AsyncCommands, RedisResult, cmd};

use crate::sandbox::{KEEP_SECONDS, Redis, Sandbox};

const JOBS: i64 = 12;
/// The first worker finishes this many, and dies during the next.
const JOBS_BEFORE_DYING: usize = 4;
/// How long a worker blocks before it decides that no more jobs are coming.
const BLOCK_MS: i64 = 100;
/// A job that has been held for this long is taken to be abandoned.
const ABANDONED_MS: i64 = BLOCK_MS / 2;
const GROUP: &str = "workers";

/// A stream entry: its id, and its one field with the job's number.
type Entry = (String, (String, i64));

struct Job {
    number: i64,
    /// What a stream wants back once the job is done. A list has already forgotten the job.
    receipt: Option<String>,
}

struct Queue {
    method: Method,
    jobs: String,
    done: String,
}

pub async fn run(sandbox: &Sandbox) -> RedisResult<Vec<Trial>> {
    let mut trials = Vec::new();
    for method in [Method::ListQueue, Method::ListStack, Method::Stream] {
        let queue = Queue { method, jobs: sandbox.key("jobs"), done: sandbox.key("done") };
        let (mut first, mut second) = (sandbox.connect().await?, sandbox.connect().await?);
        queue.fill(&mut first).await?;

        queue.work(&mut first, "first", JOBS_BEFORE_DYING).await?;
        let unfinished = queue.take(&mut first, "first").await?;
        // To Redis, this is all that a worker's death looks like.
        drop((first, unfinished));

        queue.work(&mut second, "second", JOBS as usize).await?;
        let done: Vec<i64> = second.lrange(&queue.done, 0, -1).await?;
        trials.push(trial(method, &done));
    }
    Ok(trials)
}

impl Queue {
    async fn fill(&self, redis: &mut Redis) -> RedisResult<()> {
        let mut writes = redis::pipe();
        if self.method == Method::Stream {
            for number in 1..=JOBS {
                writes.cmd("XADD").arg((&self.jobs, "*", "job", number));
            }
            writes.cmd("XGROUP").arg(("CREATE", &self.jobs, GROUP, 0));
        } else {
            writes.rpush(&self.jobs, Vec::from_iter(1..=JOBS));
        }
        writes.expire(&self.jobs, KEEP_SECONDS).atomic().exec_async(redis).await
    }

    async fn work(&self, redis: &mut Redis, worker: &str, max_jobs: usize) -> RedisResult<()> {
        for _ in 0..max_jobs {
            let Some(job) = self.take(redis, worker).await? else { break };
            let mut finish = redis::pipe();
            finish.rpush(&self.done, job.number).expire(&self.done, KEEP_SECONDS);
            if let Some(id) = job.receipt {
                finish.cmd("XACK").arg((&self.jobs, GROUP, id));
            }
            finish.atomic().exec_async(redis).await?;
        }
        Ok(())
    }

    async fn take(&self, redis: &mut Redis, worker: &str) -> RedisResult<Option<Job>> {
        match self.method {
            Method::ListQueue => pop(redis, "BLPOP", &self.jobs).await,
            Method::ListStack => pop(redis, "BRPOP", &self.jobs).await,
            Method::Stream => read(redis, worker, &self.jobs).await,
            other => unreachable!("{other:?} is not a queue"),
        }
    }
}

/// From here on the job exists only in the worker's memory.
async fn pop(redis: &mut Redis, command: &str, list: &str) -> RedisResult<Option<Job>> {
    let block_seconds = BLOCK_MS as f64 / 1000.0;
    let popped: Option<(String, i64)> =
        cmd(command).arg((list, block_seconds)).query_async(redis).await?;
    Ok(popped.map(|(_, number)| Job { number, receipt: None }))
}

/// A job stays pending until `XACK`, so a worker with nothing new to do can claim a stale one.
async fn read(redis: &mut Redis, worker: &str, stream: &str) -> RedisResult<Option<Job>> {
    let new = ("GROUP", GROUP, worker, "COUNT", 1, "BLOCK", BLOCK_MS, "STREAMS", stream, ">");
    let streams: Vec<(String, Vec<Entry>)> = cmd("XREADGROUP").arg(new).query_async(redis).await?;
    let mut entry = streams.into_iter().next().and_then(|(_, mut entries)| entries.pop());
    if entry.is_none() {
        let stale = (stream, GROUP, worker, ABANDONED_MS, 0, "COUNT", 1);
        let (_cursor, mut claimed, _deleted): (String, Vec<Entry>, Vec<String>) =
            cmd("XAUTOCLAIM").arg(stale).query_async(redis).await?;
        entry = claimed.pop();
    }
    Ok(entry.map(|(id, (_, number))| Job { number, receipt: Some(id) }))
}

fn trial(method: Method, done: &[i64]) -> Trial {
    let place = |job| done.iter().position(|one| *one == job).map_or(0, |index| index as i64 + 1);
    let bars: Vec<_> = (1..=JOBS).map(place).collect();
    let lost = bars.iter().filter(|place| **place == 0).count() as i64;
    let figures = vec![(Figure::Done, done.len() as i64), (Figure::Lost, lost)];
    let series = vec![Series { kind: SeriesKind::FinishByJob, bars }];
    Trial { method, figures, series, winners: Vec::new() }
}
