//! The form that checking out and confirming a hold share.

use leptos::prelude::*;
use leptos_router::NavigateOptions;
use leptos_router::hooks::use_navigate;
use model::Millis;
use model::details::Details;
use model::form::Form;
use model::order::Order;
use model::payment::Pay;
use model::quote::Goods;
use model::settings::Handover;
use model::zone::Costing;

use super::FormDefaults;
use super::address::AddressFields;
use super::parts::sums;
use crate::context::shell;
use crate::ui::{Field, FieldMessage, Input, replace_address};

/// What an order would cost each way, as its goods and its country change.
#[derive(Clone, Copy)]
pub struct Costs {
    pub country: RwSignal<String>,
    collected: Memo<Option<Costing>>,
    /// `None` without a country that the shop delivers to.
    pub delivered: Memo<Option<Costing>>,
}

impl Costs {
    pub fn new(defaults: &FormDefaults, goods: Signal<Goods>) -> Self {
        let tariff = StoredValue::new(defaults.tariff.clone());
        let has_zones = !defaults.tariff.zones.is_empty();
        let country =
            RwSignal::new(if has_zones { defaults.details.country.clone() } else { String::new() });
        Self {
            country,
            collected: Memo::new(move |_| tariff.read_value().cost(goods.get(), None).ok()),
            delivered: Memo::new(move |_| {
                tariff.read_value().cost(goods.get(), Some(&country.read())).ok()
            }),
        }
    }

    /// Whether the last button has to say that it obliges the shopper to pay.
    pub fn may_cost(self) -> bool {
        [self.collected, self.delivered]
            .iter()
            .any(|way| way.read().as_ref().is_none_or(|c| c.quote.total > 0))
    }
}

#[component]
pub fn DetailsFields(defaults: FormDefaults, costs: Costs) -> impl IntoView {
    let (shell, ways) = (shell(), ways_to_pay(&defaults));
    let FormDefaults { details, tariff, handover, needs_email, .. } = defaults;
    let deliver = handover == Handover::Delivery || (handover == Handover::Both && details.deliver);
    let (t, Details { name, email, phone, note, .. }) = (shell.words, details.clone());
    let way = move |is_delivery: bool, text: &'static str| {
        let fee =
            move || if is_delivery { Some(costs.delivered.get()?.quote.fee) } else { Some(0) };
        let cost =
            move || fee().map(|fee| if fee > 0 { shell.money(fee) } else { t.free().to_owned() });
        view! {
            <label class="chip">
                <input type="radio" name="deliver" value=is_delivery.to_string() checked={deliver == is_delivery} />
                <span>{text} <small>{cost}</small></span>
            </label>
        }
    };
    view! {
        <div class="stack">
            <input type="hidden" name="typed" value="true" />
            <fieldset class="chips wide">
                <legend>{t.how_to_receive()}</legend>
                {(handover != Handover::Delivery).then(|| way(false, t.collection()))}
                {(handover != Handover::Collection).then(|| way(true, t.delivery()))}
            </fieldset>
            <AddressFields details costs has_zones={!tariff.zones.is_empty()}>
                <Field name="name" label=t.name() value=name autocomplete="name" required=true />
            </AddressFields>
            <Field name="email" label=t.email() value=email input=Input::Email autocomplete="email" required=needs_email optional={!needs_email} />
            <Field name="phone" label=t.phone() value=phone input=Input::Phone autocomplete="tel" optional=true />
            <Field name="note" label=t.note() value=note input=Input::Paragraph optional=true />
            {ways}
        </div>
    }
    .into_any()
}

fn ways_to_pay(FormDefaults { ways, balance, details, is_pretend, .. }: &FormDefaults) -> AnyView {
    let (shell, t) = (shell(), shell().words);
    let usable = |way: &Pay| *way != Pay::Wallet || *balance > 0 || ways.len() == 1;
    let ways: Vec<_> = ways.iter().copied().filter(usable).collect();
    let chosen = if ways.contains(&details.pay) { details.pay } else { ways[0] };
    let chip = |way: &Pay| {
        let (text, small) = match way {
            Pay::Online => {
                (t.pay_now(), if *is_pretend { t.pretend() } else { t.card_and_more() }.to_owned())
            }
            Pay::Later => (t.pay_later(), String::new()),
            Pay::Wallet => (t.wallet(), shell.money(*balance)),
        };
        view! {
            <label class="chip">
                <input type="radio" name="pay" value=way.as_str() checked={chosen == *way} />
                <span>{text} <small>{small}</small></span>
            </label>
        }
    };
    view! {
        <fieldset class="chips wide"><legend>{t.payment()}</legend> {ways.iter().map(chip).collect_view()}</fieldset>
        <FieldMessage name="pay" label=t.payment() />
        {ways.contains(&Pay::Later).then(|| view! { <p class="muted for-later">{t.pay_later_hint()}</p> })}
        {ways.contains(&Pay::Online).then(|| view! { <p class="muted for-online">{t.pay_now_hint()}</p> })}
    }
    .into_any()
}

/// Both totals are always there, and both are sent. The stylesheet shows the one that goes with the
/// checked button, so the total is right without JavaScript too.
#[component]
pub fn Totals(costs: Costs) -> impl IntoView {
    let t = shell().words;
    let way = move |class: &'static str, name: &'static str, costing: Memo<Option<Costing>>| {
        let is_delivery = name != "due";
        let shown = move || match costing.get() {
            Some(Costing { quote, taxation, .. }) => sums(&quote, taxation.is_added, is_delivery),
            None => view! { <p class="muted">{t.total_needs_a_country()}</p> }.into_any(),
        };
        view! {
            <div class=class>
                <input type="hidden" name=name value=move || costing.get().map_or(0, |costing| costing.quote.total) />
                {shown}
            </div>
        }
    };
    view! {
        {way("for-collection", "due", costs.collected)}
        {way("for-delivery", "due_with_delivery", costs.delivered)}
        <input type="hidden" name="country_seen" value=costs.country />
    }
    .into_any()
}

/// Goes on from an order form: to the payment page, or else to the order's. Back from the payment
/// page then leads to the order, since the form has been used.
pub fn going_on() -> impl Fn(&Order, &Form, Millis) + Clone + 'static {
    let navigate = use_navigate();
    move |order, form, sent_at| {
        let next = order.page_after(form, sent_at);
        if order.pay_url.is_none() {
            return navigate(&next, NavigateOptions { replace: true, ..Default::default() });
        } else if form.text("pass").is_none_or(str::is_empty) {
            replace_address(&order.id.path());
        }
        _ = location().assign(&next);
    }
}
