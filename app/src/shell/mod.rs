//! What surrounds every page, and the state that outlives a change of page.

mod api;
mod layout;
mod notice;
mod words;

use gloo_timers::callback::Interval;
use leptos::prelude::*;
use model::Millis;
use model::language::Language;
use model::live::{Tick, Topic};
use model::money::{Currency, Money};
use model::refusal::Refusal;
use model::shopper::Me;
use serde::{Deserialize, Serialize};

pub use self::layout::Layout;
pub use self::notice::Notice;
use crate::cart::CartState;
use crate::live;
use crate::words::Words;

/// What the server knows before it renders a page. The browser starts from the same values.
#[derive(Clone, Serialize, Deserialize)]
pub struct InitialState {
    /// The shop's. Empty until the merchant has given one.
    pub name: String,
    pub is_admin: bool,
    pub language: Language,
    pub currency: Currency,
    pub now: Millis,
    pub is_demo: bool,
    pub is_rehearsal: bool,
    pub is_workshop: bool,
    pub me: Me,
    /// What a plain form was told, on the page that it came back to.
    pub refusal: Option<Refusal>,
}

#[derive(Clone, Copy)]
pub struct Shell {
    pub words: Words,
    pub name: StoredValue<String>,
    pub is_admin: bool,
    pub is_demo: bool,
    pub is_rehearsal: bool,
    pub is_workshop: bool,
    currency: StoredValue<Currency>,
    /// The shop's time, whatever the device's clock says.
    pub now: RwSignal<Millis>,
    pub me: RwSignal<Me>,
    pub cart: CartState,
    pub notice: RwSignal<Option<Notice>>,
    /// False on the server, and in a browser until the WASM has taken over.
    pub is_hydrated: RwSignal<bool>,
}

pub fn shell() -> Shell {
    expect_context()
}

impl Shell {
    pub fn provide() {
        let initial = SharedValue::new(expect_context::<InitialState>).into_inner();
        let shell = Self {
            words: Words(initial.language),
            name: StoredValue::new(if initial.name.is_empty() {
                "Stampede".into()
            } else {
                initial.name
            }),
            is_admin: initial.is_admin,
            is_demo: initial.is_demo,
            is_rehearsal: initial.is_rehearsal,
            is_workshop: initial.is_workshop,
            currency: StoredValue::new(initial.currency),
            now: RwSignal::new(initial.now),
            me: RwSignal::new(initial.me),
            cart: CartState::default(),
            notice: RwSignal::new(initial.refusal.map(Notice::Refused)),
            is_hydrated: RwSignal::new(false),
        };
        provide_context(shell);
        live::watch(Topic::Me, move |me| shell.me.set(me));
        shell.keep_time(initial.now);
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

    /// Until then nothing may change, or the page would not match what the server sent.
    pub fn once_hydrated(self, start: impl Fn() + 'static) {
        Effect::new(move || {
            if self.is_hydrated.get() {
                untrack(&start);
            }
        });
    }

    pub fn money(self, amount: Money) -> String {
        self.currency.with_value(|currency| currency.format(amount))
    }

    /// For a form's field.
    pub fn plain_money(self, amount: Money) -> String {
        self.currency.with_value(|currency| currency.plain(amount))
    }

    /// After a change of the shopper's own, without waiting for the live stream to tell of it.
    pub fn reload_me(self) {
        leptos::task::spawn_local(async move {
            if let Ok(me) = crate::shopper::read_me().await {
                self.me.set(me);
            }
        });
    }

    pub fn refuse(self, refusal: Refusal) {
        self.notice.set(Some(Notice::Refused(refusal)));
    }
}
