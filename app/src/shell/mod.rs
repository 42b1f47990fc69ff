//! What surrounds every page.

mod api;
#[cfg(feature = "ssr")]
mod frame;
mod layout;
mod notice;
mod words;

use gloo_events::EventListener;
use gloo_timers::callback::Interval;
use leptos::prelude::*;
use model::Millis;
use model::live::{Tick, Topic};

pub use self::layout::Layout;
use crate::context::{InitialState, Shell};
use crate::live;

impl Shell {
    pub fn provide() {
        let initial = SharedValue::<_, crate::json::JsonCodec>::new_with_encoding(
            expect_context::<InitialState>,
        )
        .into_inner();
        let rendered = Tick { now: initial.now, day_ends_at: initial.day_ends_at };
        let shell = Shell::new(initial);
        provide_context(shell);
        live::watch(Topic::Me, move |me| shell.me.set(me));
        shell.keep_time(rendered);
        shell.once_hydrated(move || {
            EventListener::new(&document(), "visibilitychange", move |_| shell.catch_up()).forget();
            EventListener::new(&window(), "online", move |_| shell.catch_up()).forget();
        });
    }

    /// Reads the page again, unless someone is filling it in: see `drafts.js`.
    fn catch_up(self) {
        if !document().hidden() && document().query_selector("main [data-edited]") == Ok(None) {
            self.read_again(false);
        }
    }

    /// The device's clock only measures how long it is since the shop last said the time.
    fn keep_time(self, rendered: Tick) {
        let device_now = || js_sys::Date::now() as Millis;
        let (offset, midnight) = (StoredValue::new(0), StoredValue::new(rendered.day_ends_at));
        self.once_hydrated(move || {
            offset.set_value(rendered.now - device_now());
            Interval::new(100, move || self.now.set(device_now() + offset.get_value())).forget();
        });
        live::watch(Topic::Clock, move |Tick { now, day_ends_at }| {
            offset.set_value(now - device_now());
            if midnight.get_value() != day_ends_at {
                midnight.set_value(day_ends_at);
                self.catch_up();
            }
        });
    }
}
