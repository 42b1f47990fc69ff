//! The sale's one button. It claims units where there are some, and otherwise takes a ticket.

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use leptos_router::hooks::use_navigate;
use model::sale::{Claim, Entry, Mode, Phase, Sale, SaleVariant};
use model::shopper::Participation;

use super::api::{ClaimUnits, claim_units};
use super::hero::phase_of;
use crate::context::shell;
use crate::ui::{Choice, Choices, Field, FieldMessage, Sender, query_text};
use crate::waiting_list::{EnterSale, enter_sale};

#[derive(Clone, Copy, PartialEq)]
enum Offer {
    NotYet,
    Paused,
    Claim,
    Draw,
    WaitingList,
    Withdrawn,
    Nothing,
}

#[component]
pub fn ClaimForm(
    sale: Signal<Sale>,
    participation: Memo<Option<Participation>>,
    sender: Sender,
) -> impl IntoView {
    let (shell, phase, navigate) = (shell(), phase_of(sale), use_navigate());
    let (t, Sale { id, limit, mode, entry, list_hold_seconds, .. }) =
        (shell.words, sale.get_untracked());
    let choice = move |variant: &SaleVariant| Choice {
        id: variant.id.to_string(),
        option: t.pick(&variant.option, &variant.option_zh),
        price: variant.price,
        available: variant.available,
    };
    let choices = Memo::new(move |_| sale.read().offered().map(choice).collect::<Vec<_>>());
    let chosen = RwSignal::new(Choice::first(&choices.read_untracked()));
    let available =
        move || Some(choices.read().iter().find(|choice| choice.id == *chosen.read())?.available);
    let offer = Memo::new(move |_| match (phase.get(), available()) {
        (Phase::Closed, _) => Offer::Nothing,
        (_, None) => Offer::Withdrawn,
        (Phase::Upcoming, _) if mode == Mode::Draw => Offer::Draw,
        // Without JavaScript nothing could enable the button later, so it stays usable and the till answers.
        (Phase::Upcoming, _) if shell.is_hydrated.get() => Offer::NotYet,
        (Phase::Upcoming | Phase::Open, Some(1..)) => Offer::Claim,
        (Phase::Paused, _) => Offer::Paused,
        _ => Offer::WaitingList,
    });
    let takes_ticket = move || matches!(offer.get(), Offer::Draw | Offer::WaitingList);
    let text = move || match offer.get() {
        Offer::NotYet => t.opens_by_itself(),
        Offer::Paused => t.phase_paused(),
        Offer::Claim => t.claim_now(),
        Offer::Draw => t.enter_the_draw(),
        Offer::WaitingList => t.join_the_list(),
        Offer::Withdrawn => t.phase_withdrawn(),
        Offer::Nothing => t.phase_closed(),
    };
    let submit = sender.on_submit(move |form| {
        if untrack(takes_ticket) || form.text("wait").is_some() {
            return sender.send(enter_sale(form), move |_| shell.reload_me());
        }
        let (navigate, claim) = (navigate.clone(), Claim::parse(&form));
        sender.send(claim_units(form), move |order| {
            let repeat = claim.ok().and_then(|claim| claim.repeat_of(&order));
            navigate(&order.path_after(repeat), Default::default());
        });
    });
    let needs_code =
        entry == Entry::Invitation && !participation.get_untracked().is_some_and(|s| s.is_invited);
    let code = query_text(&["code"]);
    // Without JavaScript the button cannot follow the choice of variant, so there are two.
    let is_partly_gone = choices.read_untracked().iter().any(|choice| choice.available == 0);
    // So there are for someone whose network has had its share.
    let is_past_share =
        Memo::new(move |was| was == Some(&true) || shell.was_refused_over("network"));
    let has_second_button = move || {
        (is_past_share.get() || is_partly_gone && !shell.is_hydrated.get())
            && offer.get() == Offer::Claim
    };
    view! {
        <form class="stack" method="post" action=move || if takes_ticket() { EnterSale::PATH } else { ClaimUnits::PATH } data-draft=needs_code.then(|| id.path()) on:submit=submit>
            <input type="hidden" name="sale" value=id.to_string() />
            <Choices choices chosen />
            {needs_code.then(|| view! { <Field name="code" label=t.invitation_code() value=code required=true /> })}
            <div class="buy">
                {(limit > 1).then(|| view! {
                    <input type="number" id="quantity" name="quantity" aria-label=t.quantity() value="1" min="1" max=limit required />
                })}
                <button
                    class:hot=move || phase.get() == Phase::Open && offer.get() == Offer::Claim
                    disabled=move || matches!(offer.get(), Offer::NotYet | Offer::Paused | Offer::Withdrawn | Offer::Nothing)
                    data-eager=move || offer.get() == Offer::Claim
                    aria-busy=sender.busy()
                >
                    {text}
                </button>
            </div>
            <FieldMessage name="quantity" label=t.quantity() />
            {move || has_second_button().then(|| view! { <button class="secondary" name="wait" value="true" formaction=EnterSale::PATH>{t.join_the_list()}</button> })}
            <p class="muted" hidden=move || !takes_ticket() && !has_second_button()>{t.list_hold_hint(t.duration(list_hold_seconds))}</p>
        </form>
    }
}
