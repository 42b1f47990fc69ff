use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::catalog::Label;
use model::id::OrderId;
use model::order::{Details, Line, Order, State};

use super::api::{CancelOrder, cancel_order};
use crate::shell::shell;
use crate::ui::{Picture, Sender, on_submit};
use crate::words::words;

#[component]
pub fn Receipt(
    order: Order,
    own: bool,
    placed: String,
    origin: String,
    reload: Callback<()>,
) -> impl IntoView {
    let (shell, t, link) = (shell(), words(), origin + &order.link());
    let summary = match order.state {
        State::Placed => t.thank_you(),
        State::Held => t.awaiting_confirmation(),
        State::Expired => t.hold_lapsed(),
        State::Cancelled => t.was_cancelled(),
    };
    let sum = move |class: &'static str, name: &'static str, amount| {
        view! { <p class=class><span>{name}</span><span class="price">{shell.money(amount)}</span></p> }
    };
    view! {
        <div class="section-head">
            <h1>{t.order_number(order.number)}</h1>
            <StateTag state=order.state />
        </div>
        <p class="lead" role="status">{summary}</p>
        <div class="split">
            <div class="stack">
                <ul class="lines">{order.lines.into_iter().map(|line| line_row(line, None)).collect_view()}</ul>
                {(order.fee > 0).then(|| sum("sum", t.delivery(), order.fee))}
                {sum("sum total", t.total(), order.total)}
                <p class="muted">{placed}</p>
                {order.sale.map(|sale| view! { <a href=sale.path()>{t.back_to_sale()}</a> })}
            </div>
            <div class="stack">
                {order.details.map(|details| view! { <DetailsList details /> })}
                <div class="panel stack secret">
                    <h2>{t.secret_link()}</h2>
                    <p class="muted">{t.secret_link_hint()}</p>
                    <a href=link.clone()>{link.clone()}</a>
                </div>
                {(own && order.state == State::Placed).then(|| view! { <CancelForm id=order.id reload /> })}
            </div>
        </div>
    }
}

#[component]
pub fn StateTag(state: State) -> impl IntoView {
    view! { <span class="tag" class:hot={state == State::Held} class:good={state == State::Placed}>{words().state(state)}</span> }
}

#[component]
fn DetailsList(details: Details) -> impl IntoView {
    let t = words();
    let (way, payment) = match details.deliver {
        true => (t.delivery(), t.pay_on_delivery()),
        false => (t.collection(), t.pay_on_collection()),
    };
    let rows = [
        (t.name(), details.name),
        (t.how_to_receive(), way.to_owned()),
        (t.phone(), details.phone),
        (t.address(), details.address),
        (t.note(), details.note),
        (t.payment(), payment.to_owned()),
    ];
    let row = |(name, value): (&'static str, String)| view! { <div><dt>{name}</dt><dd>{value}</dd></div> };
    view! {
        <div class="panel stack">
            <h2>{t.your_details()}</h2>
            <dl class="facts">{rows.into_iter().filter(|(_, value)| !value.is_empty()).map(row).collect_view()}</dl>
        </div>
    }
}

#[component]
fn CancelForm(id: OrderId, reload: Callback<()>) -> impl IntoView {
    let (t, sender) = (words(), Sender::new());
    let cancel = on_submit(move |form| sender.send(cancel_order(form), move |_| reload.run(())));
    view! {
        <details>
            <summary>{t.cancel_order()}</summary>
            <form class="stack" method="post" action=CancelOrder::PATH on:submit=cancel>
                <input type="hidden" name="order" value=id.to_string() />
                <p class="muted">{t.cancel_warning()}</p>
                <button class="secondary" aria-busy=sender.busy()>{t.yes_cancel()}</button>
            </form>
        </details>
    }
}

#[component]
pub fn LineTitle(label: Label) -> impl IntoView {
    let t = words();
    view! {
        <a class="title" href=label.handle.path()>{t.title(&label)}</a>
        {(!label.option.is_empty()).then(|| view! { <span class="option">{t.option(&label)}</span> })}
    }
}

pub fn line_row(Line { quantity, price, label, .. }: Line, warning: Option<String>) -> AnyView {
    let shell = shell();
    view! {
        <li class="line">
            <Picture label=label.clone() />
            <div>
                <LineTitle label />
                <p class="muted">{format!("{quantity} × {}", shell.money(price))}</p>
                <p class="error">{warning}</p>
            </div>
            <span class="price">{shell.money(price * quantity)}</span>
        </li>
    }
    .into_any()
}
