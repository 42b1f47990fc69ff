//! The state that every page shares, and that outlives a change of page. It uses no feature.

use leptos::prelude::*;
use model::Millis;
use model::cart::{Cart, CartChange};
use model::language::Language;
use model::money::{Currency, Money};
use model::refusal::Refusal;
use model::shopper::Me;
use serde::{Deserialize, Serialize};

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

#[derive(Clone, Copy, Default)]
pub struct CartState {
    pub confirmed: RwSignal<Option<Cart>>,
    /// The first is being sent.
    pub waiting: RwSignal<Vec<CartChange>>,
    /// What the badge shows while changes wait.
    pub expected_units: RwSignal<i64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// Stays until it is dismissed or the shopper moves on.
    Refused(Refusal),
    /// Goes by itself.
    Done(String),
}

pub fn shell() -> Shell {
    expect_context()
}

/// The reader's words.
pub fn words() -> Words {
    shell().words
}

impl Shell {
    pub fn new(initial: InitialState) -> Self {
        Self {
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
        }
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

    pub fn refuse(self, refusal: Refusal) {
        self.notice.set(Some(Notice::Refused(refusal)));
    }
}
