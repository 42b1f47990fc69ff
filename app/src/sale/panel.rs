//! What the shopper can do about a sale, given where they stand in it.

use leptos::prelude::*;
use model::lifecycle::State;
use model::sale::{Entry, Phase, Sale};
use model::shopper::{Fate, Me, Participation};

use super::claim::ClaimForm;
use super::hero::phase_of;
use crate::account::sign_in_link;
use crate::context::shell;
use crate::ui::Sender;
use crate::waiting_list::TicketPanel;

#[derive(Clone, PartialEq)]
pub enum Step {
    /// With the path of the order.
    Confirm(String),
    SeeOrder(String),
    Wait,
    SignIn,
    Verify,
    Claim,
    NoMoreTries,
    Removed,
}

pub fn step(sale: &Sale, participation: Option<&Participation>, me: &Me, phase: Phase) -> Step {
    match participation.and_then(|participation| participation.order.as_ref()) {
        Some(order) if order.state == State::Held => Step::Confirm(order.id.path()),
        Some(order) if order.state.is_live() => Step::SeeOrder(order.id.path()),
        _ if participation.and_then(Participation::waiting_ticket).is_some() => Step::Wait,
        _ if matches!(phase, Phase::Closed | Phase::Withdrawn) => Step::Claim,
        _ if sale.entry == Entry::Account && !me.has_account => Step::SignIn,
        _ if participation.is_some_and(|participation| participation.is_removed) => Step::Removed,
        _ if sale.entry == Entry::Email
            && !me.has_email
            && !participation.is_some_and(|own| own.is_invited) =>
        {
            Step::Verify
        }
        _ if participation.is_some_and(|participation| !participation.may_try) => Step::NoMoreTries,
        _ => Step::Claim,
    }
}

#[component]
pub fn SalePanel(sale: Signal<Sale>) -> impl IntoView {
    let (shell, phase, id) = (shell(), phase_of(sale), sale.read_untracked().id.clone());
    let t = shell.words;
    shell.once_hydrated(prepare_to_buy);
    // Outlives the form, which the news of a win may replace before the claim's own reply arrives.
    let sender = Sender::new();
    let reminder = format!("/email?about=sale.{id}");
    let participation = Memo::new(move |_| shell.me.read().participation_in(&id).cloned());
    let ticket = Memo::new(move |_| participation.get()?.ticket);
    let step = Memo::new(move |_| {
        step(&sale.read(), participation.get().as_ref(), &shell.me.read(), phase.get())
    });

    let past = move || match (ticket.get(), participation.get()?.order) {
        (Some(ticket), _) if matches!(ticket.fate, Fate::Lapsed | Fate::Lost) => {
            Some(t.fate(&ticket))
        }
        (None, Some(order)) if order.state == State::Expired => {
            Some(t.your_hold_lapsed().to_owned())
        }
        _ => None,
    };
    let onward =
        move |text: &'static str, class: &'static str, href: String, action: &'static str| {
            view! { <p class="outcome">{text}</p> <a class=class href=href>{action}</a> }.into_any()
        };
    let content = move || {
        let Sale { id, list_hold_seconds, .. } = sale.get_untracked();
        match step.get() {
            Step::Confirm(href) => onward(t.you_hold_it(), "button hot", href, t.confirm_order()),
            Step::SeeOrder(href) => onward(t.you_bought_it(), "button", href, t.see_order()),
            Step::SignIn => onward(
                t.accounts_only(),
                "button",
                sign_in_link(&id.path()),
                t.sign_in_or_register(),
            ),
            Step::Verify => onward(
                t.mailboxes_only(),
                "button",
                format!("/email?next={}", id.path()),
                t.verify_your_address(),
            ),
            Step::Removed => view! { <p class="outcome">{t.entry_was_removed()}</p> }.into_any(),
            Step::Wait => {
                view! { <TicketPanel sale=id ticket hold_seconds=list_hold_seconds /> }.into_any()
            }
            Step::Claim => view! { <ClaimForm sale participation sender /> }.into_any(),
            Step::NoMoreTries => view! { <p class="muted">{t.no_more_tries()}</p> }.into_any(),
        }
    };
    view! {
        <div class="stack">
            {move || past().map(|text| view! { <p class="outcome">{text}</p> })}
            {content}
            {move || (shell.has_mail() && phase.get() == Phase::Upcoming && step.get() != Step::Wait).then(|| view! { <a href=reminder.clone()>{t.remind_me()}</a> })}
        </div>
    }
}

/// Puts the order page's code in the browser's cache, so that a winner does not spend their hold on
/// it. Leptos's own preloading would panic if the network failed.
pub fn prepare_to_buy() {
    let urls = document().body().and_then(|body| body.get_attribute("data-buying"));
    for url in urls.unwrap_or_default().split(' ').map(str::to_owned) {
        leptos::task::spawn_local(async move {
            if let Ok(reply) = gloo_net::http::Request::get(&url).send().await {
                _ = reply.binary().await;
            }
        });
    }
}
