//! What the shopper can do about a sale, given where they stand in it.

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use leptos_router::hooks::use_navigate;
use model::order::State;
use model::sale::{Phase, Sale, SaleVariant};

use super::api::{ClaimUnits, claim_units};
use super::hero::phase_of;
use crate::shell::shell;
use crate::ui::{Choice, Choices, Sender, on_submit};

#[component]
pub fn ClaimPanel(sale: Signal<Sale>) -> impl IntoView {
    let (shell, id) = (shell(), sale.read_untracked().id.clone());
    let t = shell.words;
    shell.once_hydrated(crate::routes::prepare_to_buy);
    // Outlives the form, which the news of a win may replace before the claim's own reply arrives.
    let sender = Sender::new();
    let mine = Memo::new(move |_| shell.me.read().standing_in(&id)?.order.clone());
    let outcome =
        move |text: &'static str, class: &'static str, href: String, action: &'static str| {
            view! { <p class="outcome">{text}</p> <a class=class href=href>{action}</a> }.into_any()
        };
    let content = move || {
        match mine.get().map(|order| (order.state, order.id.path())) {
        Some((State::Held, href)) => outcome(t.you_hold_it(), "button hot", href, t.confirm_order()),
        Some((State::Placed, href)) => outcome(t.you_bought_it(), "button", href, t.see_order()),
        ended => view! {
            {matches!(ended, Some((State::Expired, _))).then(|| view! { <p class="outcome">{t.your_hold_lapsed()}</p> })}
            <ClaimForm sale sender />
        }
        .into_any(),
    }
    };
    view! { <div class="stack">{content}</div> }
}

#[component]
fn ClaimForm(sale: Signal<Sale>, sender: Sender) -> impl IntoView {
    let (shell, phase, navigate) = (shell(), phase_of(sale), use_navigate());
    let (t, Sale { id, limit, variants, .. }) = (shell.words, sale.get_untracked());
    let chosen =
        RwSignal::new(variants.iter().position(|variant| variant.available > 0).unwrap_or(0));
    let is_gone = move |position: usize| sale.read().variants[position].available == 0;
    let prices_differ = variants.iter().any(|variant| variant.price != variants[0].price);
    let choice = |(position, variant): (usize, &SaleVariant)| {
        let option = t.pick(&variant.option, &variant.option_zh);
        Choice {
            value: variant.id.to_string(),
            text: if prices_differ {
                format!("{option} · {}", shell.money(variant.price))
            } else {
                option
            },
            is_sold_out: Signal::derive(move || is_gone(position)),
        }
    };
    let choices = variants.iter().enumerate().map(choice).collect();
    let is_open = move || phase.get() == Phase::Open && !is_gone(chosen.get());
    // Without JavaScript nothing could enable the button later, so it stays usable and the till answers.
    let is_disabled =
        move || phase.get() == Phase::Closed || (shell.is_hydrated.get() && !is_open());
    let text = move || match phase.get() {
        Phase::Upcoming if shell.is_hydrated.get() => t.opens_by_itself(),
        Phase::Upcoming => t.claim_now(),
        Phase::Open if is_open() => t.claim_now(),
        Phase::AllHeld => t.may_come_back(),
        Phase::Open | Phase::SoldOut => t.out_of_stock(),
        Phase::Closed => t.phase_closed(),
    };
    let claim = on_submit(move |form| {
        let navigate = navigate.clone();
        sender.send(claim_units(form), move |order| navigate(&order.link(), Default::default()));
    });
    view! {
        <form class="stack" method="post" action=ClaimUnits::PATH on:submit=claim>
            <input type="hidden" name="sale" value=id.to_string() />
            <Choices name="variant" legend=t.choose_one() choices chosen />
            <div class="buy">
                {(limit > 1).then(|| view! {
                    <input type="number" name="quantity" aria-label=t.quantity() value="1" min="1" max=limit required />
                })}
                <button class:hot=is_open disabled=is_disabled aria-busy=sender.busy()>{text}</button>
            </div>
        </form>
    }
}
