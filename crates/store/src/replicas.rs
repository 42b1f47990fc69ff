//! Holds an answer back until replicas have what it tells of.
//!
//! `WAIT` blocks its connection, and counts only that connection's writes. So these calls have a
//! connection of their own, and go in batches: the calls, one more write, and one `WAIT` for all.
//! Waiting afterwards on another connection would be simpler, but a failover in between would have
//! the new primary vouch for a write that it never saw.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{Arc, Weak};
use std::time::Duration;

use redis::{Cmd, InfoDict, Value};
use tokio::sync::{mpsc, oneshot};

use crate::connection::Connection;

use crate::{Store, StoreError};

/// Less than the connection's own timeout, so that the connection is free again when a caller gives up.
const WAIT_MS: u64 = 1000;
const COUNT_EVERY: Duration = Duration::from_secs(1);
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
    /// From now on orders are acknowledged only once `count` replicas have them. Without a count it
    /// is the most that the till has been seen to have, since one that is cut off may yet take over.
    pub async fn with_replicas(self, count: Option<u8>) -> Result<Self, StoreError> {
        if count == Some(0) {
            return Ok(self);
        }
        let (connection, (queue, requests)) =
            (Connection::open(&self.address).await?, mpsc::channel(MAX_QUEUED));
        let (mark, needed) =
            (self.keys.till.replica_mark(), Arc::new(AtomicU8::new(count.unwrap_or(0))));
        if count.is_none() {
            count_replicas(&self.connection, &mark, &needed).await;
            tokio::spawn(keep_counting(
                self.connection.clone(),
                mark.clone(),
                Arc::downgrade(&needed),
            ));
        }
        tokio::spawn(send_batches(connection, mark, needed, requests));
        Ok(Self { replicated: Connection::Replicated(Replicated(queue)), ..self })
    }
}

/// The host and port of each. `INFO replication` has lines such as `slave0:ip=…,port=…,state=online`.
pub(crate) fn online_replicas(info: &InfoDict) -> Vec<(String, u16)> {
    let address = |line: String| {
        let field = |name| line.split(',').find_map(|pair| pair.strip_prefix(name));
        field("state=").filter(|state| *state == "online")?;
        Some((field("ip=")?.to_owned(), field("port=")?.parse().ok()?))
    };
    (0..u8::MAX)
        .map_while(|number| info.get(&format!("slave{number}")))
        .filter_map(address)
        .collect()
}

async fn count_replicas(connection: &Connection, key: &str, needed: &AtomicU8) {
    let Ok(info) = connection.info_beside(key, "replication").await else { return };
    let online = online_replicas(&info).len() as u8;
    if needed.fetch_max(online, Relaxed) < online {
        tracing::info!("Redis has replicas, so each order now waits for {online} (--replicas)");
    }
}

async fn keep_counting(connection: Connection, key: String, needed: Weak<AtomicU8>) {
    while let Some(needed) = needed.upgrade() {
        count_replicas(&connection, &key, &needed).await;
        drop(needed);
        tokio::time::sleep(COUNT_EVERY).await;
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
    needed: Arc<AtomicU8>,
    mut requests: mpsc::Receiver<Request>,
) {
    let mut batch = Vec::new();
    while requests.recv_many(&mut batch, BATCH).await > 0 {
        let (mut pipeline, mut answers) = (redis::pipe(), Vec::new());
        for (command, answer) in batch.drain(..).filter(|(_, answer)| !answer.is_closed()) {
            pipeline.add_command(command);
            answers.push(answer);
        }
        let count = needed.load(Relaxed);
        pipeline.cmd("EVAL").arg((MARK, 1, &mark)).cmd("WAIT").arg((count, WAIT_MS));
        if let Ok(replies) = connection.send_beside(&mark, pipeline).await
            && let [.., Value::Int(_), Value::Int(confirmed)] = replies[..]
            && confirmed >= count.into()
        {
            answers.into_iter().zip(replies).for_each(|(answer, reply)| _ = answer.send(reply));
        }
    }
}
