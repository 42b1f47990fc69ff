//! Keeps a page up to date. Components say which topics they want, and one connection serves all.

mod connection;
mod turns;

use std::cell::RefCell;
use std::rc::Rc;

use leptos::prelude::*;
use model::live::Topic;
use serde::de::DeserializeOwned;

use crate::context::{shell, words};

struct Watcher {
    topic: String,
    hear: Box<dyn Fn(&str)>,
}

thread_local! {
    /// A watcher leaves when its component drops it.
    static WATCHERS: RefCell<Vec<std::rc::Weak<Watcher>>> = RefCell::default();
}

fn watchers() -> Vec<Rc<Watcher>> {
    WATCHERS.with_borrow_mut(|watchers| {
        watchers.retain(|watcher| watcher.strong_count() > 0);
        watchers.iter().filter_map(std::rc::Weak::upgrade).collect()
    })
}

fn topics() -> Vec<String> {
    let mut topics = Vec::new();
    for watcher in watchers() {
        if !topics.contains(&watcher.topic) {
            topics.push(watcher.topic.clone());
        }
    }
    topics
}

fn deliver(topic: &str, json: &str) {
    watchers()
        .iter()
        .filter(|watcher| watcher.topic == topic)
        .for_each(|watcher| (watcher.hear)(json));
}

/// Calls `hear` with each frame of a topic, for as long as the calling component lives.
pub fn watch<T: DeserializeOwned>(topic: Topic, hear: impl Fn(T) + 'static) {
    if cfg!(feature = "hydrate") {
        let hear = move |json: &str| crate::json::parse(json).into_iter().for_each(&hear);
        register(Watcher { topic: topic.to_string(), hear: Box::new(hear) });
    }
}

fn register(watcher: Watcher) {
    let watcher = Rc::new(watcher);
    WATCHERS.with_borrow_mut(|watchers| watchers.push(Rc::downgrade(&watcher)));
    StoredValue::new_local(watcher);
    connection::reopen_soon();
    on_cleanup(connection::reopen_soon);
}

/// A value that starts as the page loaded it, and then follows a topic.
pub fn following<T: DeserializeOwned + Send + Sync + 'static>(
    topic: Topic,
    first: T,
) -> RwSignal<T> {
    let value = RwSignal::new(first);
    watch(topic, move |latest| value.set(latest));
    value
}

/// Runs the connection, and says so quietly while it is down.
#[component]
pub fn LiveStatus() -> impl IntoView {
    let (t, is_lost) = (words(), RwSignal::new(false));
    shell().once_hydrated(move || connection::start(is_lost));
    let shown = Memo::new(move |_| is_lost.get());
    view! { <p class="live-status" role="status">{move || shown.get().then(|| t.reconnecting())}</p> }
}
