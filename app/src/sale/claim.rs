//! The sale's one button. It claims units where there are some, and otherwise takes a ticket.

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use leptos_router::hooks::use_navigate;
use model::sale::{Entry, Mode, Phase, Sale, SaleVariant};
use model::shopper::Participation;

use super::api::{ClaimUnits, claim_units};
use super::hero::phase_of;
use crate::context::shell;
use crate::ui::{Choice, Choices, Field, Sender, address_form, on_submit};
use crate::waiting_list::{EnterSale, enter_sale};

#[derive(Clone, Copy, PartialEq)]
enum Offer {
    NotYet,
    Paused,
    Claim,
    Draw,
    WaitingList,
    Nothing,
}

#[component]
pub fn ClaimForm(
    sale: Signal<Sale>,
    participation: Memo<Option<Participation>>,
    sender: Sender,
) -> impl IntoView {
    let (shell, phase, navigate) = (shell(), phase_of(sale), use_navigate());
    let (t, Sale { id, limit, variants, mode, entry, list_hold_seconds, .. }) =
        (shell.words, sale.get_untracked());
    let chosen =
        RwSignal::new(variants.iter().position(|variant| variant.available > 0).unwrap_or(0));
    let offer = Memo::new(move |_| match phase.get() {
        Phase::Upcoming if mode == Mode::Draw => Offer::Draw,
        // Without JavaScript nothing could enable the button later, so it stays usable and the till answers.
        Phase::Upcoming if shell.is_hydrated.get() => Offer::NotYet,
        Phase::Upcoming | Phase::Open if sale.read().variants[chosen.get()].available > 0 => {
            Offer::Claim
        }
        Phase::Paused => Offer::Paused,
        Phase::Closed => Offer::Nothing,
        _ => Offer::WaitingList,
    });
    let takes_ticket = move || matches!(offer.get(), Offer::Draw | Offer::WaitingList);
    let text = move || match offer.get() {
        Offer::NotYet => t.opens_by_itself(),
        Offer::Paused => t.phase_paused(),
        Offer::Claim => t.claim_now(),
        Offer::Draw => t.enter_the_draw(),
        Offer::WaitingList => t.join_the_list(),
        Offer::Nothing => t.phase_closed(),
    };
    let submit = on_submit(move |form| match navigate.clone() {
        _ if untrack(takes_ticket) => sender.send(enter_sale(form), move |_| shell.reload_me()),
        navigate => {
            sender.send(claim_units(form), move |order| navigate(&order.link(), Default::default()))
        }
    });
    let needs_code =
        entry == Entry::Invitation && !participation.get_untracked().is_some_and(|s| s.is_invited);
    let code = untrack(address_form(&["code"])).text("code").unwrap_or_default().to_owned();
    // Without JavaScript the button cannot follow the choice of variant, so there are two.
    let is_partly_gone = variants.iter().any(|variant| variant.available == 0);
    let has_second_button =
        move || is_partly_gone && !shell.is_hydrated.get() && offer.get() == Offer::Claim;
    view! {
        <form class="stack" method="post" action=move || if takes_ticket() { EnterSale::PATH } else { ClaimUnits::PATH } on:submit=submit>
            <input type="hidden" name="sale" value=id.to_string() />
            <Choices name="variant" legend=t.choose_one() choices=choices(sale) chosen />
            {needs_code.then(|| view! { <Field name="code" label=t.invitation_code() value=code required=true /> })}
            <div class="buy">
                {(limit > 1).then(|| view! {
                    <input type="number" name="quantity" aria-label=t.quantity() value="1" min="1" max=limit required />
                })}
                <button
                    class:hot=move || phase.get() == Phase::Open && offer.get() == Offer::Claim
                    disabled=move || matches!(offer.get(), Offer::NotYet | Offer::Paused | Offer::Nothing)
                    aria-busy=sender.busy()
                >
                    {text}
                </button>
            </div>
            {move || has_second_button().then(|| view! { <button class="secondary" formaction=EnterSale::PATH>{t.join_the_list()}</button> })}
            <p class="muted" hidden=move || !takes_ticket() && !has_second_button()>{t.list_hold_hint(t.duration(list_hold_seconds))}</p>
        </form>
    }
}

fn choices(sale: Signal<Sale>) -> Vec<Choice> {
    let (shell, variants) = (shell(), sale.read_untracked().variants.clone());
    let prices_differ = variants.iter().any(|variant| variant.price != variants[0].price);
    let choice = |(position, variant): (usize, &SaleVariant)| {
        let option = shell.words.pick(&variant.option, &variant.option_zh);
        Choice {
            value: variant.id.to_string(),
            text: if prices_differ {
                format!("{option} · {}", shell.money(variant.price))
            } else {
                option
            },
            is_sold_out: Signal::derive(move || sale.read().variants[position].available == 0),
        }
    };
    variants.iter().enumerate().map(choice).collect()
}
