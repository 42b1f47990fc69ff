//! Holds an answer back until replicas have what it tells of.
//!
//! `WAIT` blocks its connection, and counts only that connection's writes. So these calls have a
//! connection of their own, and go in batches: the calls, one more write, and one `WAIT` for all.
//! Waiting afterwards on another connection would be simpler, but a failover in between would have
//! the new primary vouch for a write that it never saw.

use redis::{Cmd, Value};
use tokio::sync::{mpsc, oneshot};

use crate::connection::Connection;

use crate::{Store, StoreError};

/// Less than the connection's own timeout, so that the connection is free again when a caller gives up.
const WAIT_MS: u64 = 1000;
const BATCH: usize = 256;
const MAX_QUEUED: usize = 4096;
/// A repeat writes nothing, so without this its `WAIT` would have nothing to wait for. It is a
/// script so that it runs when memory is full, as confirming and cancelling do.
const MARK: &str = "#!lua flags=allow-oom\nreturn redis.call('INCR', KEYS[1])";

/// The sender is dropped if the replicas do not confirm.
type Request = (Cmd, oneshot::Sender<Value>);

#[derive(Clone)]
pub(crate) struct Replicated(mpsc::Sender<Request>);

impl Store {
    /// From now on orders are acknowledged only once `count` replicas have them.
    pub async fn with_replicas(self, count: u8) -> Result<Self, StoreError> {
        if count == 0 {
            return Ok(self);
        }
        let (connection, (queue, requests)) =
            (Connection::open(&self.address).await?, mpsc::channel(MAX_QUEUED));
        tokio::spawn(send_batches(connection, self.keys.till.replica_mark(), count, requests));
        Ok(Self { replicated: Connection::Replicated(Replicated(queue)), ..self })
    }
}

impl Replicated {
    pub async fn send(&self, command: &Cmd) -> Result<Value, StoreError> {
        let (answer, reply) = oneshot::channel();
        self.0.send((command.clone(), answer)).await.map_err(|_| StoreError::NotReplicated)?;
        reply.await.map_err(|_| StoreError::NotReplicated)
    }
}

/// Ends when the last clone of the store is dropped.
async fn send_batches(
    connection: Connection,
    mark: String,
    count: u8,
    mut requests: mpsc::Receiver<Request>,
) {
    let mut batch = Vec::new();
    while requests.recv_many(&mut batch, BATCH).await > 0 {
        let (mut pipeline, mut answers) = (redis::pipe(), Vec::new());
        for (command, answer) in batch.drain(..).filter(|(_, answer)| !answer.is_closed()) {
            pipeline.add_command(command);
            answers.push(answer);
        }
        pipeline.cmd("EVAL").arg((MARK, 1, &mark)).cmd("WAIT").arg((count, WAIT_MS));
        if let Ok(replies) = connection.send_beside(&mark, pipeline).await
            && let [.., Value::Int(_), Value::Int(confirmed)] = replies[..]
            && confirmed >= count.into()
        {
            answers.into_iter().zip(replies).for_each(|(answer, reply)| _ = answer.send(reply));
        }
    }
}
