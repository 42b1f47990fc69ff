//! Prize draws: what is left in each, the odds that follow from that, and what the shopper has drawn.

mod api;
mod words;

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::catalog::Label;
use model::credit::Audience;
use model::lifecycle::State;
use model::live::Topic;
use model::money::Money;
use model::prize::{Drawn, Pool, Prize};
use model::shopper::Claimed;

use self::api::{DrawPrize, Prizes, draw_prize, read_prizes};
use crate::account::sign_in_link;
use crate::context::{Shell, shell, words};
use crate::live::following;
use crate::member::member_page;
use crate::order::StateTag;
use crate::ui::{ActionForm, Countdown, Heading};

pub fn page() -> AnyView {
    member_page(&[], |_| read_prizes(), show)
}

fn show(Prizes { pools, tickets, drawn, times, orders, op }: Prizes) -> AnyView {
    let (shell, t) = (shell(), words());
    let none =
        pools.is_empty().then(|| view! { <p class="empty icon-gift">{t.no_prize_draw()}</p> });
    let row = |(drawn, time): (Drawn, String)| {
        view! {
            <li>
                <p>{name(shell, drawn.credit, &drawn.label)} <small class="option">{time}</small></p>
                {orders.iter().find(|order| Some(&order.id) == drawn.order.as_ref()).map(won)}
            </li>
        }
    };
    view! {
        <Heading title=t.prize_draws() />
        <div class="split">
            <div class="stack">{none} {pools.into_iter().map(|pool| draw_form(pool, tickets, op.clone())).collect_view()}</div>
            <div class="panel stack">
                <p class="figure"><b translate="no">{tickets}</b> " " {if tickets == 1 { t.ticket_left() } else { t.tickets_left() }}</p>
                {shell.has(model::feature::Feature::Checkins).then(|| view! { <a class="muted" href="/checkin">{t.earns_a_ticket()}</a> })}
                <ul class="rows spread">{drawn.into_iter().zip(times).map(row).collect_view()}</ul>
            </div>
        </div>
    }
    .into_any()
}

fn won(Claimed { id, state, expires_at, .. }: &Claimed) -> AnyView {
    let (t, deadline) = (words(), expires_at.filter(|_| *state == State::Held));
    view! {
        <div class="aside">
            <StateTag state=*state />
            {deadline.map(|until| view! { <small>{t.time_to_confirm()} " " <Countdown until /></small> })}
            <a href=id.path()>{t.collect_it()}</a>
        </div>
    }
    .into_any()
}

fn draw_form(first: Pool, tickets: i64, op: String) -> AnyView {
    let (shell, t, pool) =
        (shell(), words(), following(Topic::Pool(first.id.clone()), first.clone()));
    let is_over =
        Memo::new(move |_| pool.with(|pool| pool.is_over || shell.now.get() >= pool.ends_at));
    let tell = move |Drawn { credit, label, .. }| {
        shell.announce(&if credit == 0 && label.is_none() {
            t.no_luck().into()
        } else {
            t.you_won(name(shell, credit, &label))
        });
        shell.reload();
    };
    let button = match first.entry == Audience::Account && !shell.me.read_untracked().has_account {
        true => {
            view! { <a class="button" href=sign_in_link("/prizes")>{t.sign_in_or_register()}</a> }
                .into_any()
        }
        false => {
            let is_shut = move || tickets == 0 || is_over.get() || pool.read().left() == 0;
            view! { <button disabled=is_shut>{t.use_a_ticket()}</button> }.into_any()
        }
    };
    view! {
        <ActionForm action=DrawPrize::PATH send=draw_prize then=tell class="panel stack">
            <div class="section-head">
                <h2>{title(&first)}</h2>
                <p class="muted" hidden=is_over>{t.closes_in()} " " <Countdown until=first.ends_at /></p>
                <p class="outcome" hidden=move || !is_over.get()>{t.pool_is_over()}</p>
            </div>
            {move || odds(shell, pool.get())}
            <input type="hidden" name="pool" value=first.id.to_string() />
            <input type="hidden" name="op" value=op />
            {button}
        </ActionForm>
    }
    .into_any()
}

pub fn title(pool: &Pool) -> String {
    if pool.title.is_empty() { words().prize_draw().into() } else { pool.title.clone() }
}

pub fn odds(shell: Shell, pool: Pool) -> AnyView {
    let (t, all) = (shell.words, pool.left().max(1));
    let row = |Prize { count, left, credit, label, .. }| {
        // In hundredths of a percent, rounded.
        let chance = (left * 10_000 + all / 2) / all;
        view! {
            <tr>
                <th scope="row">{name(shell, credit, &label)}</th>
                <td class="number">{format!("{left} / {count}")}</td>
                <td class="number">{format!("{}.{:02}%", chance / 100, chance % 100)}</td>
            </tr>
        }
    };
    view! {
        <div class="table odds">
            <table>
                <thead><tr><th>{t.prize()}</th><th class="number">{t.still_in_it()}</th><th class="number">{t.odds_now()}</th></tr></thead>
                <tbody translate="no">{pool.prizes.into_iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

fn name(shell: Shell, credit: Money, label: &Option<Label>) -> String {
    let t = shell.words;
    match (label, credit) {
        (Some(label), _) => format!("{} {}", t.title(label), t.option(label)).trim_end().into(),
        (None, 0) => t.blank().into(),
        (None, _) => t.in_credit(shell.money(credit)),
    }
}
