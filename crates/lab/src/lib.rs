//! The workshop's experiments and exercises, on connections and keys of their own.
//!
//! Each experiment is a module with one `run`. Nothing here knows of Leptos, Axum or the words on
//! a page.

mod error;
pub mod exercise;
mod fairness;
mod limiters;
mod packets;
mod queues;
mod race;
mod sampled;
mod sandbox;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use model::lab::{Experiment, Findings, Setup, Trial};
use model::refusal::Refusal;
use parking_lot::Mutex;
use store::Address;
use tokio::sync::Semaphore;
use tokio::time::timeout;

pub use crate::error::Error;
use crate::sandbox::Sandbox;

const MAX_RUN: Duration = Duration::from_secs(20);
/// What a second caller is told to wait. Most runs are over by then.
const DEFAULT_RUN_MS: i64 = 3000;

/// Runs one experiment at a time, and remembers the latest of each. Cheap to clone.
#[derive(Clone)]
pub struct Lab {
    address: Arc<Address>,
    prefix: Arc<str>,
    turn: Arc<Semaphore>,
    running: Arc<Mutex<Option<Setup>>>,
    latest: Arc<Mutex<HashMap<Experiment, Findings>>>,
}

impl Lab {
    /// Connects to nothing until a run begins.
    pub fn new(address: &Address, prefix: &str) -> Self {
        Self {
            address: Arc::new(address.clone()),
            prefix: prefix.into(),
            turn: Arc::new(Semaphore::new(1)),
            running: Arc::default(),
            latest: Arc::default(),
        }
    }

    /// One run would spoil another's timings. So whoever asks for the run that is under way shares
    /// it, as a class does, and whoever asks for another is refused.
    pub async fn run(&self, setup: Setup) -> Result<Result<Findings, Refusal>, Error> {
        let Ok(turn) = self.turn.clone().try_acquire_owned() else {
            let is_same = *self.running.lock() == Some(setup);
            if is_same {
                drop(self.turn.acquire().await);
            }
            let shared = self.latest(setup.experiment).filter(|_| is_same);
            return Ok(shared.ok_or(Refusal::rate_limited(DEFAULT_RUN_MS)));
        };
        *self.running.lock() = Some(setup);
        // In a task of its own, a run finishes and tidies up even if its caller has left.
        let lab = self.clone();
        let task = tokio::spawn(async move {
            let findings = lab.conduct(setup.bounded()).await;
            drop(turn);
            findings
        });
        task.await?.map(Ok)
    }

    pub fn latest(&self, experiment: Experiment) -> Option<Findings> {
        self.latest.lock().get(&experiment).cloned()
    }

    /// Also what a run that is under way finds.
    pub async fn forget(&self) {
        let _turn = self.turn.acquire().await;
        self.latest.lock().clear();
    }

    async fn conduct(&self, setup: Setup) -> Result<Findings, Error> {
        let sandbox = Sandbox::new(&self.address, &self.prefix)?;
        let trials = timeout(MAX_RUN, trials(&sandbox, setup)).await;
        let commands = sandbox.samples.lock().clone();
        sandbox.clear().await;
        let findings = Findings { setup, trials: trials.map_err(|_| Error::TimedOut)??, commands };
        self.latest.lock().insert(setup.experiment, findings.clone());
        Ok(findings)
    }
}

async fn trials(sandbox: &Sandbox, setup: Setup) -> redis::RedisResult<Vec<Trial>> {
    match setup.experiment {
        Experiment::Race => race::run(sandbox, setup).await,
        Experiment::Limiters => limiters::run(sandbox).await,
        Experiment::Packets => packets::run(sandbox).await,
        Experiment::Queues => queues::run(sandbox).await,
        Experiment::Fairness => fairness::run(sandbox, setup).await,
    }
}
