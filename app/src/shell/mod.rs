//! What surrounds every page.

mod api;
mod layout;
mod notice;
mod words;

use gloo_timers::callback::Interval;
use leptos::prelude::*;
use model::Millis;
use model::live::{Tick, Topic};

pub use self::layout::Layout;
use crate::context::{InitialState, Shell};
use crate::live;

impl Shell {
    pub fn provide() {
        let initial = SharedValue::new(expect_context::<InitialState>).into_inner();
        let (rendered_at, shell) = (initial.now, Shell::new(initial));
        provide_context(shell);
        live::watch(Topic::Me, move |me| shell.me.set(me));
        shell.keep_time(rendered_at);
    }

    /// The device's clock only measures how long it is since the shop last said the time.
    fn keep_time(self, rendered_at: Millis) {
        let device_now = || js_sys::Date::now() as Millis;
        let offset = StoredValue::new(0);
        self.once_hydrated(move || {
            offset.set_value(rendered_at - device_now());
            Interval::new(100, move || self.now.set(device_now() + offset.get_value())).forget();
        });
        live::watch(Topic::Clock, move |Tick { now }| offset.set_value(now - device_now()));
    }
}
