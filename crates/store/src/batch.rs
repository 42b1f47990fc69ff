//! Sends the calls of one script that arrive together as one. Redis runs them one after another, just
//! as it would have, but starts the script once. A call that comes alone waits for nothing.

use std::sync::Arc;

use redis::ToRedisArgs;
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;
use tokio::time::timeout;

use crate::connection::{MAX_CALLS_IN_FLIGHT, TIMEOUT};
use crate::script::{Reply, Script};
use crate::{Store, StoreError};

/// About three milliseconds of Redis's time.
const MAX_BATCH: usize = 32;
/// One that Redis is running, and one that is waiting behind it.
const BATCHES_AT_ONCE: usize = 2;

struct Waiting {
    store: Store,
    args: Vec<Vec<u8>>,
    answer: oneshot::Sender<Result<Reply, StoreError>>,
}

pub(crate) struct Batches {
    script: &'static Script,
    queue: mpsc::Sender<Waiting>,
}

impl Batches {
    pub fn of(script: &'static Script) -> Self {
        let (queue, waiting) = mpsc::channel(MAX_CALLS_IN_FLIGHT);
        tokio::spawn(gather(script, waiting));
        Self { script, queue }
    }

    /// For a till script that moves goods.
    pub async fn call(&self, store: &Store, args: impl ToRedisArgs) -> Result<Reply, StoreError> {
        if store.student().is_some() {
            return store.till_replicated(self.script, args).reply().await;
        }
        let (answer, reply) = oneshot::channel();
        let waiting = Waiting { store: store.clone(), args: args.to_redis_args(), answer };
        self.queue.try_send(waiting).map_err(|_| StoreError::TimedOut)?;
        timeout(TIMEOUT, reply).await.ok().and_then(Result::ok).ok_or(StoreError::TimedOut)?
    }
}

/// Each batch costs a sync, so only a full one is sent while Redis has another.
async fn gather(script: &'static Script, mut waiting: mpsc::Receiver<Waiting>) {
    let (mut batch, mut sent) = (Vec::new(), JoinSet::new());
    loop {
        let room = MAX_BATCH - batch.len();
        tokio::select! {
            count = waiting.recv_many(&mut batch, room), if room > 0 => if count == 0 { return },
            Some(_) = sent.join_next() => {}
        }
        batch.retain(|call| !call.answer.is_closed());
        let may_be_out = if batch.len() == MAX_BATCH { BATCHES_AT_ONCE } else { 1 };
        if !batch.is_empty() && sent.len() < may_be_out {
            sent.spawn(send(script, std::mem::take(&mut batch)));
        }
    }
}

async fn send(script: &'static Script, batch: Vec<Waiting>) {
    let Some(first) = batch.first() else { return };
    let args: Vec<_> = batch.iter().map(|call| &call.args).collect();
    match first.store.till_replicated(script, args).replies().await {
        Ok(replies) => {
            batch.into_iter().zip(replies).for_each(|(call, reply)| _ = call.answer.send(Ok(reply)))
        }
        Err(error) => {
            let error = Arc::new(error);
            batch
                .into_iter()
                .for_each(|call| _ = call.answer.send(Err(StoreError::shared(&error))));
        }
    }
}
