//! The state that every page shares, and that outlives a change of page. It uses no feature.

use leptos::prelude::*;
use model::Millis;
use model::cart::{Cart, CartChange};
use model::feature::{Feature, Features};
use model::language::Language;
use model::mail::MailMode;
use model::money::{Currency, Money};
use model::notation::DatePattern;
use model::refusal::Refusal;
use model::shopper::Me;
use model::staff::Role;
use serde::{Deserialize, Serialize};

use crate::words::Words;

/// What the server knows before it renders a page. The browser starts from the same values.
#[derive(Clone, Serialize, Deserialize)]
pub struct InitialState {
    /// The shop's. Empty until the merchant has given one.
    pub name: String,
    pub role: Option<Role>,
    pub mail: MailMode,
    pub language: Language,
    pub currency: Currency,
    pub dates: DatePattern,
    pub features: Features,
    pub frame: Frame,
    pub now: Millis,
    pub day_ends_at: Millis,
    pub is_demo: bool,
    pub is_rehearsal: bool,
    pub is_workshop: bool,
    pub me: Me,
    /// What a plain form was told, on the page that it came back to, with that form's action.
    pub refused: Option<(Refusal, String)>,
}

/// What the merchant has put around every page, in the reader's language. A link is its address and its text.
#[derive(Clone, Serialize, Deserialize)]
pub struct Frame {
    pub logo: String,
    pub announcement: String,
    pub menu: Vec<(String, String)>,
    pub footer: Vec<(String, String)>,
    pub contact: Vec<(String, String)>,
    /// The title of that page. Empty without one.
    pub terms: String,
}

#[derive(Clone, Copy)]
pub struct Shell {
    pub words: Words,
    pub name: StoredValue<String>,
    /// `None` for a shopper.
    pub role: Option<Role>,
    pub mail: MailMode,
    pub is_demo: bool,
    pub is_rehearsal: bool,
    pub is_workshop: bool,
    currency: StoredValue<Currency>,
    dates: StoredValue<DatePattern>,
    pub features: Features,
    pub frame: StoredValue<Frame>,
    /// The shop's time, whatever the device's clock says.
    pub now: RwSignal<Millis>,
    pub me: RwSignal<Me>,
    pub cart: CartState,
    pub notice: RwSignal<Option<Notice>>,
    /// Whether a field is showing the notice, so that the bar need not.
    pub is_beside_field: RwSignal<bool>,
    pub refresh: RwSignal<Refresh>,
    /// How many forms are waiting for their replies.
    pub sending: StoredValue<u32>,
    /// False on the server, and in a browser until the WASM has taken over.
    pub is_hydrated: RwSignal<bool>,
}

/// Changes whenever the page is to read its data again.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Refresh {
    count: u32,
    /// Whether it follows something that the shopper did, so that a failure is worth telling.
    pub is_asked: bool,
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
    /// Stays until it is dismissed or the shopper moves on. With the action of the form that got
    /// it, which is empty where the page has no other form with such fields.
    Refused(Refusal, String),
    /// Stays too, but what was asked for was done.
    Warning(String),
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
            role: initial.role,
            mail: initial.mail,
            is_demo: initial.is_demo,
            is_rehearsal: initial.is_rehearsal,
            is_workshop: initial.is_workshop,
            currency: StoredValue::new(initial.currency),
            dates: StoredValue::new(initial.dates),
            features: initial.features,
            frame: StoredValue::new(initial.frame),
            now: RwSignal::new(initial.now),
            me: RwSignal::new(initial.me),
            cart: CartState::default(),
            notice: RwSignal::new(
                initial.refused.map(|(refusal, form)| Notice::Refused(refusal, form)),
            ),
            is_beside_field: RwSignal::new(false),
            refresh: RwSignal::default(),
            sending: StoredValue::new(0),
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

    pub fn has_mail(self) -> bool {
        self.mail != MailMode::Off
    }

    pub fn has(self, feature: Feature) -> bool {
        self.features.has(feature)
    }

    /// `2026-12-25`, with or without a time, as the shop's country writes it.
    pub fn date(self, iso: &str) -> String {
        self.dates.with_value(|dates| dates.format(iso))
    }

    pub fn money(self, amount: Money) -> String {
        self.currency.with_value(|currency| currency.format(amount))
    }

    /// For a form's field.
    pub fn plain_money(self, amount: Money) -> String {
        self.currency.with_value(|currency| currency.plain(amount))
    }

    /// What was typed into a form's field, if it is an amount.
    pub fn typed_money(self, text: &str) -> Option<Money> {
        self.currency.with_value(|currency| currency.parse(text).ok())
    }

    /// Whether the last thing that was sent was refused over this field.
    pub fn was_refused_over(self, field: &str) -> bool {
        matches!(&*self.notice.read(), Some(Notice::Refused(refusal, _)) if refusal.field.as_deref() == Some(field))
    }

    pub fn tell(self, notice: Option<Notice>) {
        self.is_beside_field.set(false);
        self.notice.set(notice);
    }

    pub fn announce(self, good_news: &str) {
        self.tell(Some(Notice::Done(good_news.to_owned())));
    }

    pub fn refuse(self, refusal: Refusal) {
        self.refuse_in("", refusal);
    }

    pub fn refuse_in(self, form: &str, refusal: Refusal) {
        if refusal.outdates_page() {
            self.read_again(false);
        }
        self.tell(Some(Notice::Refused(refusal, form.to_owned())));
    }

    /// After the page has changed something.
    pub fn reload(self) {
        self.read_again(true);
    }

    pub fn read_again(self, is_asked: bool) {
        self.refresh.update(|refresh| *refresh = Refresh { count: refresh.count + 1, is_asked });
    }
}
