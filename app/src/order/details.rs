//! The fields and sums that checking out and confirming a hold share.

use leptos::prelude::*;
use model::money::Money;
use model::order::Pay;
use model::quote::Quote;
use model::settings::Handover;

use super::FormDefaults;
use crate::context::shell;
use crate::ui::{Field, Input};

#[component]
pub fn DetailsFields(defaults: FormDefaults) -> impl IntoView {
    let (shell, FormDefaults { details, fee, handover, balance }) = (shell(), defaults);
    let deliver = handover == Handover::Delivery || (handover == Handover::Both && details.deliver);
    let t = shell.words;
    let way = move |is_delivery: bool, text: &'static str| {
        let cost = if is_delivery && fee > 0 { shell.money(fee) } else { t.free().to_owned() };
        view! {
            <label class="chip">
                <input
                    type="radio"
                    name="deliver"
                    value=is_delivery.to_string()
                    checked={deliver == is_delivery}
                />
                <span>{text} <small>{cost}</small></span>
            </label>
        }
    };
    view! {
        <div class="stack">
            <input type="hidden" name="fee" value=fee />
            <Field name="name" label=t.name() value=details.name autocomplete="name" required=true />
            <fieldset class="chips wide">
                <legend>{t.how_to_receive()}</legend>
                {(handover != Handover::Delivery).then(|| way(false, t.collection()))}
                {(handover != Handover::Collection).then(|| way(true, t.delivery()))}
            </fieldset>
            <Field name="phone" label=t.phone() value=details.phone input=Input::Phone autocomplete="tel" optional=true />
            <Field name="address" label=t.address() value=details.address input=Input::Paragraph autocomplete="street-address" />
            <Field name="note" label=t.note() value=details.note input=Input::Paragraph optional=true />
            {ways_to_pay(balance, details.pay)}
            <p class="muted for-later">{t.pay_later_hint()}</p>
        </div>
    }
}

fn ways_to_pay(balance: Money, chosen: Pay) -> AnyView {
    let (shell, t) = (shell(), shell().words);
    if balance == 0 {
        return view! { <input type="hidden" name="pay" value="later" /> }.into_any();
    }
    view! {
        <fieldset class="chips wide">
            <legend>{t.payment()}</legend>
            <label class="chip"><input type="radio" name="pay" value="later" checked={chosen == Pay::Later} /><span>{t.pay_later()}</span></label>
            <label class="chip">
                <input type="radio" name="pay" value="wallet" checked={chosen == Pay::Wallet} />
                <span>{t.wallet()} <small>{shell.money(balance)}</small></span>
            </label>
        </fieldset>
    }
    .into_any()
}

/// Both totals are always there. The stylesheet shows the one that goes with the checked button, so
/// the total is right without JavaScript too.
#[component]
pub fn Totals(quote: Signal<Quote>) -> impl IntoView {
    let shell = shell();
    let t = shell.words;
    view! {
        <p class="sum total for-collection">
            <span>{t.total()}</span>
            <span class="price" translate="no">{move || shell.money(quote.get().goods)}</span>
        </p>
        <p class="sum total for-delivery">
            <span>{t.total_with_delivery()}</span>
            <span class="price" translate="no">{move || shell.money(quote.get().total)}</span>
        </p>
    }
}
