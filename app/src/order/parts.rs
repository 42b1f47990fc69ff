//! The parts of an order that the shopper's pages and the merchant's both show.

use leptos::prelude::*;
use model::catalog::Label;
use model::lifecycle::State;
use model::order::{Order, OrderLine};

use crate::context::{shell, words};
use crate::ui::Picture;

#[component]
pub fn StateTag(state: State) -> impl IntoView {
    let is_good = state.is_sold();
    view! { <span class="tag" class:hot={state == State::Held} class:good=is_good>{words().state(state)}</span> }
}

#[component]
pub fn OrderLines(order: Order) -> impl IntoView {
    let (shell, t) = (shell(), words());
    let sum = move |class: &'static str, name: &'static str, amount| {
        view! { <p class=class><span>{name}</span><span class="price">{shell.money(amount)}</span></p> }
    };
    view! {
        <ul class="lines">{order.lines.into_iter().map(|line| line_row(line, String::new())).collect_view()}</ul>
        {(order.fee > 0).then(|| sum("sum", t.delivery(), order.fee))}
        {sum("sum total", t.total(), order.total)}
    }
}

/// Nothing for a hold, or for an order whose owner has erased their details.
#[component]
pub fn DetailsList(order: Order) -> impl IntoView {
    let (t, details) = (words(), order.details?);
    let payment = match (order.credit, order.paid_at) {
        (1.., _) if order.state == State::Cancelled => t.credit_went_back(),
        (1.., _) => t.paid_from_wallet(),
        (_, Some(_)) => t.paid(),
        (_, None) => t.unpaid(),
    };
    let rows = [
        (t.name(), details.name),
        (
            t.how_to_receive(),
            if details.deliver { t.delivery() } else { t.collection() }.to_owned(),
        ),
        (t.phone(), details.phone),
        (t.address(), details.address),
        (t.note(), details.note),
        (t.payment(), payment.to_owned()),
        (t.tracking_number(), order.tracking.unwrap_or_default()),
    ];
    let row = |(name, value): (&'static str, String)| view! { <div><dt>{name}</dt><dd><bdi>{value}</bdi></dd></div> };
    Some(
        view! { <dl class="panel facts">{rows.into_iter().filter(|(_, value)| !value.is_empty()).map(row).collect_view()}</dl> },
    )
}

#[component]
pub fn LineTitle(label: Label) -> impl IntoView {
    let t = words();
    view! {
        <a class="title" href=label.handle.path()>{t.title(&label)}</a>
        {(!label.option.is_empty()).then(|| view! { <span class="option">{t.option(&label)}</span> })}
    }
}

pub fn line_row(
    OrderLine { quantity, price, label, sku, .. }: OrderLine,
    warning: String,
) -> AnyView {
    let shell = shell();
    view! {
        <li class="line">
            <Picture label=label.clone() />
            <div>
                <LineTitle label />
                <p class="muted">{format!("{quantity} × {}", shell.money(price))}</p>
                {(!sku.is_empty()).then(|| view! { <p class="muted"><code>{sku}</code></p> })}
                {(!warning.is_empty()).then(|| view! { <p class="error">{warning}</p> })}
            </div>
            <span class="price">{shell.money(price * quantity)}</span>
        </li>
    }
    .into_any()
}
