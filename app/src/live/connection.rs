//! The tab's one event stream, with polling for whenever the stream is not delivering.

use std::cell::{Cell, RefCell};
use std::pin::pin;

use futures::StreamExt;
use futures::channel::mpsc;
use futures::future::{AbortHandle, Either, abortable, join, select};
use gloo_events::EventListener;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;
use web_sys::{EventSource, MessageEvent};

use super::turns::{self, Turn};
use super::{deliver, topics};

const POLL_EVERY_MS: u32 = 600;
const POLL_TIMEOUT_MS: u32 = 5000;
/// The clock ticks every five seconds. A stream this quiet is dead, or held back by a proxy.
const SILENCE_MS: u32 = 12_000;
const MAX_WAIT_MS: f64 = 30_000.0;

thread_local! {
    static IS_LOST: Cell<Option<RwSignal<bool>>> = const { Cell::new(None) };
    static RUNNING: RefCell<Option<AbortHandle>> = const { RefCell::new(None) };
}

pub fn start(is_lost: RwSignal<bool>) {
    IS_LOST.set(Some(is_lost));
    // A phone that wakes has a dead stream and no error to show for it, so it starts afresh.
    EventListener::new(&document(), "visibilitychange", |_| reopen_soon()).forget();
    for event in ["online", "pageshow", "focus"] {
        EventListener::new(&window(), event, |_| reopen_soon()).forget();
    }
    EventListener::new(&window(), "pagehide", |_| close()).forget();
    reopen_soon();
}

fn close() {
    if let Some(running) = RUNNING.take() {
        running.abort();
    }
}

/// Waits a moment first, so that all of a new page's topics share one request.
pub fn reopen_soon() {
    close();
    let Some(is_lost) = IS_LOST.get().filter(|_| !document().hidden()) else { return };
    let (run, running) = abortable(async move {
        TimeoutFuture::new(10).await;
        let (topics, is_streaming) = (topics(), Cell::new(false));
        let query =
            format!("?topics={}", String::from(js_sys::encode_uri_component(&topics.join(","))));
        join(stream(&topics, &query, &is_streaming, is_lost), poll(&query, &is_streaming, is_lost))
            .await
    });
    RUNNING.set(Some(running));
    spawn_local(async { _ = run.await });
}

/// Reconnects by itself, with jitter: `EventSource` gives up for good after a 503.
async fn stream(
    topics: &[String],
    query: &str,
    is_streaming: &Cell<bool>,
    is_lost: RwSignal<bool>,
) {
    let mut wait_ms = 1000.0;
    loop {
        let (sender, mut events) = mpsc::unbounded();
        let Some(open) = OpenStream::new(topics, query, &sender) else { return };
        while let Some(event) = within(SILENCE_MS, events.next()).await.flatten() {
            match event {
                Heard::Frame(topic, json) => deliver(&topic, &json),
                Heard::Failure => break,
                Heard::TurnIsOver => return is_streaming.set(false),
            }
            is_streaming.set(true);
            is_lost.set(false);
            wait_ms = 1000.0;
        }
        drop(open);
        is_streaming.set(false);
        TimeoutFuture::new((wait_ms * (0.5 + js_sys::Math::random())) as u32).await;
        wait_ms = MAX_WAIT_MS.min(wait_ms * 2.0);
    }
}

async fn poll(query: &str, is_streaming: &Cell<bool>, is_lost: RwSignal<bool>) {
    let fetch = async || {
        let reply =
            gloo_net::http::Request::get(&format!("/live/poll{query}")).send().await.ok()?;
        crate::json::parse::<Vec<(String, String)>>(&reply.text().await.ok()?).ok()
    };
    loop {
        TimeoutFuture::new(POLL_EVERY_MS).await;
        if is_streaming.get() {
            continue;
        }
        let frames = within(POLL_TIMEOUT_MS, fetch()).await.flatten();
        if !is_streaming.get() {
            is_lost.set(frames.is_none());
            frames.iter().flatten().for_each(|(topic, json)| deliver(topic, json));
        }
    }
}

async fn within<T>(ms: u32, work: impl Future<Output = T>) -> Option<T> {
    match select(pin!(work), TimeoutFuture::new(ms)).await {
        Either::Left((value, _)) => Some(value),
        Either::Right(_) => None,
    }
}

enum Heard {
    Frame(String, String),
    Failure,
    TurnIsOver,
}

/// Closes when dropped.
struct OpenStream {
    source: EventSource,
    _listeners: Vec<EventListener>,
    _turn: Option<Turn>,
}

impl OpenStream {
    fn new(topics: &[String], query: &str, sender: &mpsc::UnboundedSender<Heard>) -> Option<Self> {
        let source = EventSource::new(&format!("/live{query}")).ok()?;
        let listen = |name: String| {
            let sender = sender.clone();
            EventListener::new(&source, name, move |event| {
                let data =
                    event.dyn_ref::<MessageEvent>().and_then(|event| event.data().as_string());
                _ = sender.unbounded_send(
                    data.map_or(Heard::Failure, |json| Heard::Frame(event.type_(), json)),
                );
            })
        };
        let listeners = topics.iter().cloned().chain(["error".to_owned()]).map(listen).collect();
        let sender = sender.clone();
        let turn = turns::take(move || _ = sender.unbounded_send(Heard::TurnIsOver));
        Some(Self { source, _listeners: listeners, _turn: turn })
    }
}

impl Drop for OpenStream {
    fn drop(&mut self) {
        self.source.close();
    }
}
