//! One topic's reader, and the stream that each of its watchers gets.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use bytes::Bytes;
use futures::FutureExt;
use futures::stream::{BoxStream, StreamExt};
use model::live::Topic;
use model::refusal::{Code, Refusal};
use store::Store;
use tokio::sync::{Notify, watch};
use tokio::time::sleep;

use super::read::{Reading, read};
use super::{Channel, Feeds};

/// At most four frames a second, however busy the topic is.
const PACE: Duration = Duration::from_millis(250);

/// The longer a sale's list of winners, the less often a watcher is sent it.
const OUTLINE_PACE_PER_BYTE: Duration = Duration::from_millis(3);
const OUTLINE_FREE_BYTES: usize = 1000;

#[derive(Debug, PartialEq, Eq)]
pub struct Frame {
    pub topic: String,
    /// The same as the matching API reply.
    pub json: String,
    /// The two as a server-sent event.
    pub event: Bytes,
}

pub(super) type Latest = Result<Arc<Frame>, Refusal>;

pub(super) struct Feed {
    /// With when its reading began.
    latest: watch::Sender<Option<(Instant, Latest)>>,
    wanted: Notify,
    has_newcomer: AtomicBool,
}

impl Feed {
    /// Starts the channel's feed if nobody was watching it.
    pub fn join(store: &Store, feeds: &Feeds, channel: Channel) -> BoxStream<'static, Latest> {
        let (joined_at, is_outline) = (Instant::now(), matches!(channel.0, Topic::Outline(_)));
        let frames_since = |since, latest| frames_since(since, latest, is_outline);
        let mut running = feeds.lock();
        if let Some(feed) = running.get(&channel) {
            let latest = feed.latest.subscribe();
            feed.has_newcomer.store(true, SeqCst);
            feed.refresh();
            return frames_since(joined_at, latest);
        }
        let (sender, latest) = watch::channel(None);
        let feed =
            Arc::new(Self { latest: sender, wanted: Notify::new(), has_newcomer: false.into() });
        running.insert(channel.clone(), feed.clone());
        tokio::spawn(feed.run(store.clone(), feeds.clone(), channel));
        frames_since(joined_at, latest)
    }

    pub fn refresh(&self) {
        self.wanted.notify_one();
    }

    pub fn mentions(&self, id: &str) -> bool {
        matches!(&*self.latest.borrow(), Some((_, Ok(frame))) if frame.json.contains(id))
    }

    async fn run(self: Arc<Self>, store: Store, feeds: Feeds, channel: Channel) {
        loop {
            let (has_newcomer, began) = (self.has_newcomer.swap(false, SeqCst), Instant::now());
            // Boxed, so that an idle feed does not carry the largest read's state.
            let read = AssertUnwindSafe(Box::pin(read(&store, &channel))).catch_unwind().await;
            let read = read.ok().and_then(Result::ok).unwrap_or(Err(Code::Unavailable.into()));
            let good_for = read.as_ref().map_or(PACE, |reading| reading.good_for);
            let frame = read.map(|Reading { json, .. }| {
                let event = format!("event: {}\ndata: {json}\n\n", channel.0).into();
                Arc::new(Frame { topic: channel.0.to_string(), json, event })
            });
            self.latest.send_if_modified(|latest| {
                let changed = latest.as_ref().is_none_or(|(_, before)| *before != frame);
                *latest = Some((began, frame));
                changed || has_newcomer
            });

            sleep(PACE).await;
            tokio::select! {
                () = self.wanted.notified() => {}
                () = sleep(good_for.saturating_sub(PACE)) => {}
                () = self.latest.closed() => {}
            }
            let mut running = feeds.lock();
            if self.latest.is_closed() {
                running.remove(&channel);
                return;
            }
        }
    }
}

/// Each distinct frame whose reading began after `since`.
fn frames_since(
    since: Instant,
    latest: watch::Receiver<Option<(Instant, Latest)>>,
    is_outline: bool,
) -> BoxStream<'static, Latest> {
    let next = move |(mut latest, sent): (watch::Receiver<_>, Option<Latest>)| async move {
        if let Some(Ok(frame)) = sent.as_ref().filter(|_| is_outline) {
            Box::pin(sleep(
                OUTLINE_PACE_PER_BYTE * frame.event.len().saturating_sub(OUTLINE_FREE_BYTES) as u32,
            ))
            .await;
        }
        let is_news = |latest: &Option<(Instant, Latest)>| {
            latest
                .as_ref()
                .is_some_and(|(began, frame)| *began >= since && Some(frame) != sent.as_ref())
        };
        let (_, frame) = latest.wait_for(is_news).await.ok()?.clone()?;
        Some((frame.clone(), (latest, Some(frame))))
    };
    futures::stream::unfold((latest, None), next).boxed()
}
