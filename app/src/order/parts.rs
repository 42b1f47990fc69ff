//! The parts of an order that the shopper's pages and the merchant's both show.

use leptos::prelude::*;
use model::catalog::Label;
use model::country;
use model::details::Details;
use model::lifecycle::State;
use model::order::{Order, OrderLine};
use model::quote::Quote;
use model::tax::Rate;

use crate::context::{shell, words};
use crate::ui::Picture;
use crate::words::Words;

#[component]
pub fn StateTag(state: State) -> impl IntoView {
    let is_good = state.is_sold();
    view! { <span class="tag" class:hot={state == State::Held} class:good=is_good>{words().state(state)}</span> }
}

#[component]
pub fn OrderLines(order: Order) -> impl IntoView {
    let is_delivery =
        order.fee > 0 || order.details.as_ref().is_some_and(|details| details.deliver);
    let sums = sums(&order.figures(), order.taxation.is_added, is_delivery);
    view! {
        <ul class="lines">{order.lines.into_iter().map(|line| line_row(line, String::new())).collect_view()}</ul>
        {sums}
    }
}

/// Goods, delivery, tax and total. Tax that is in the prices comes after the total.
pub fn sums(quote: &Quote, is_tax_added: bool, is_delivery: bool) -> AnyView {
    let (shell, t) = (shell(), words());
    let sum = |class: &'static str, name: String, amount| {
        view! { <p class=class><span>{name}</span><span class="price" translate="no">{shell.money(amount)}</span></p> }
    };
    let taxes = |class, name: fn(Words, Rate) -> String| {
        let taxed = quote.taxes.iter().filter(|line| line.rate != Rate::default());
        taxed.map(|line| sum(class, name(t, line.rate), line.tax)).collect_view()
    };
    view! {
        <div class="sums">
            {(is_delivery || quote.goods != quote.total).then(|| sum("sum", t.goods().into(), quote.goods))}
            {is_delivery.then(|| sum("sum", t.delivery().into(), quote.fee))}
            {is_tax_added.then(|| taxes("sum", Words::tax_at))}
            {sum("sum total", if is_delivery { t.total_with_delivery() } else { t.total() }.into(), quote.total)}
            {(!is_tax_added).then(|| taxes("sum muted", Words::includes_tax_at))}
        </div>
    }
    .into_any()
}

/// As on a parcel.
pub fn address_of(details: &Details) -> String {
    format!("{}\n{}", details.address_lines(), country::name(&details.country, words().0))
        .trim()
        .to_owned()
}

/// Nothing for a hold without details, or for an order whose owner has erased their details.
#[component]
pub fn DetailsList(order: Order) -> impl IntoView {
    let (t, payment, details) = (words(), words().payment_of(&order), order.details?);
    let address = address_of(&details);
    let rows = [
        (t.name(), details.name),
        (
            t.how_to_receive(),
            if details.deliver { t.delivery() } else { t.collection() }.to_owned(),
        ),
        (t.phone(), details.phone),
        (t.address(), address),
        (t.delivery_time(), order.delivery_time),
        (t.email(), details.email),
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
