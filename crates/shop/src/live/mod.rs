//! Live updates. Each watched topic has one feed per process, which reads Redis and encodes a frame
//! once however many people watch. A slow watcher skips to the newest frame.

mod feed;
mod read;

use std::collections::{HashMap, HashSet};
use std::future::ready;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use futures::stream::{BoxStream, Stream, StreamExt, unfold};
use model::board::Measure;
use model::id::ShopperId;
use model::lifecycle::State;
use model::live::Topic;
use model::refusal::{Code, Refusal};
use parking_lot::Mutex;
use store::Store;
use store::events::{Event, Kind};
use tokio::time::timeout;

pub use self::feed::Frame;
use self::feed::{Feed, Latest};

/// A little longer than a busy topic takes to send its next frame.
const OUTLINE_WAITS: Duration = Duration::from_millis(300);

/// A topic, and for `me` whose it is.
type Channel = (Topic, Option<ShopperId>);

#[derive(Clone)]
pub struct Hub {
    store: Store,
    /// Apart from the feeds of shoppers and orders, so that an event need not look through those.
    shared: Feeds,
    personal: Feeds,
}

type Feeds = Arc<Mutex<HashMap<Channel, Arc<Feed>>>>;

pub struct Watch {
    /// A frame for each topic that exists, in the order asked for, read after the watch began.
    pub snapshot: Vec<Arc<Frame>>,
    /// Later frames. Ends if Redis cannot be read, so that the watcher knows to reconnect.
    pub changes: BoxStream<'static, Arc<Frame>>,
}

impl Hub {
    pub(crate) fn new(store: Store) -> Self {
        Self { store, shared: Feeds::default(), personal: Feeds::default() }
    }

    pub async fn watch(&self, shopper: &ShopperId, topics: Vec<Topic>) -> Result<Watch, Refusal> {
        let join = |topic| match topic {
            Topic::Me => Feed::join(&self.store, &self.personal, (topic, Some(shopper.clone()))),
            Topic::Order(_) => Feed::join(&self.store, &self.personal, (topic, None)),
            _ => Feed::join(&self.store, &self.shared, (topic, None)),
        };
        let mut streams: Vec<_> = topics.into_iter().map(join).collect();
        let mut snapshot = Vec::new();
        for stream in &mut streams {
            snapshot.extend(stream.next().await.filter(is_there).transpose()?);
        }
        if snapshot.is_empty() {
            return Err(Refusal::not_found("topics"));
        }
        let changes = futures::stream::select_all(streams)
            .filter(|frame| ready(is_there(frame)))
            .scan((), |(), frame| ready(frame.ok()));
        Ok(Watch { snapshot, changes: outlines_in_company(changes.boxed()).boxed() })
    }

    /// Whether any page is open on this server.
    pub fn is_watched(&self) -> bool {
        !self.shared.lock().is_empty()
    }

    /// For changes that append no event, such as to a cart.
    pub fn refresh_shopper(&self, shopper: &ShopperId) {
        if let Some(feed) = self.personal.lock().get(&(Topic::Me, Some(shopper.clone()))) {
            feed.refresh();
        }
    }

    fn refresh_personal(&self, Event { kind, order, sale, shopper }: &Event) {
        shopper.iter().for_each(|shopper| self.refresh_shopper(shopper));
        let feeds = self.personal.lock();
        order
            .clone()
            .and_then(|id| feeds.get(&(Topic::Order(id), None)))
            .inspect(|feed| feed.refresh());
        // What the merchant does to a sale names no shopper, but changes every ticket in it.
        if let (Kind::SaleControlled, Some(sale)) = (kind, sale) {
            feeds
                .values()
                .filter(|feed| feed.mentions(sale.as_str()))
                .for_each(|feed| feed.refresh());
        }
    }

    pub(crate) fn refresh_all(&self) {
        for feeds in [&self.shared, &self.personal] {
            feeds.lock().values().for_each(|feed| feed.refresh());
        }
    }

    /// Refreshes the feeds that these events may have changed.
    pub(crate) fn hear(&self, events: &[Event]) {
        if events.is_empty() {
            return;
        }
        events.iter().for_each(|event| self.refresh_personal(event));
        let sales: HashSet<_> = events.iter().filter_map(|event| event.sale.as_ref()).collect();
        let stays_in_sale = |kind| {
            matches!(kind, Kind::Order(State::Held) | Kind::TicketEntered | Kind::TicketLeft)
        };
        let beyond_holds = !events.iter().all(|event| stays_in_sale(event.kind));
        for ((topic, _), feed) in self.shared.lock().iter() {
            let touched = match topic {
                Topic::Sale(id) | Topic::Counts(id) | Topic::Outline(id) | Topic::Drop(id) => {
                    sales.contains(id)
                }
                Topic::Sales => !sales.is_empty(),
                Topic::Product(_) | Topic::Offer(_) | Topic::Board(Measure::Sales, _) => {
                    beyond_holds
                }
                _ => false,
            };
            if touched {
                feed.refresh();
            }
        }
    }
}

/// With thousands watching, the delay is mostly that of writing to each. So an outline waits a moment
/// for another frame, and the two go in one write.
fn outlines_in_company(frames: BoxStream<'static, Arc<Frame>>) -> impl Stream<Item = Arc<Frame>> {
    unfold(frames.peekable(), |mut frames| async move {
        let frame = frames.next().await?;
        if frame.topic.starts_with("outline:") {
            _ = Box::pin(timeout(OUTLINE_WAITS, Pin::new(&mut frames).peek())).await;
        }
        Some((frame, frames))
    })
}

/// A page whose product was archived still needs its other topics.
fn is_there(frame: &Latest) -> bool {
    !frame.as_ref().is_err_and(|refusal| refusal.code == Code::NotFound)
}
