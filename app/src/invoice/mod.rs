//! An invoice or a credit note, as a page to print. All of it comes from the order, and none from
//! today's settings, so it never changes.

mod api;
mod words;

use leptos::prelude::*;
use model::invoice::Invoice;
use model::order::{Order, OrderLine};
use model::quote::TaxLine;

use crate::context::{shell, words};
use crate::order::address_of;
use crate::ui::{address_form, page as loaded};
use crate::workarounds::set_title;

pub fn page() -> AnyView {
    loaded(address_form(&["id", "key", "number"]), api::load_invoice, |(order, number)| {
        order.invoice.as_ref().map(|invoice| paper(&order, invoice, &number)).into_any()
    })
}

fn paper(order: &Order, invoice: &Invoice, number: &str) -> AnyView {
    let (shell, t, Invoice { seller, buyer, .. }) = (shell(), words(), invoice);
    let (title, date, total, taxes, items) = match order.credit_note(number) {
        Some((note, taxes)) => {
            let what =
                view! { <p>{t.credits_invoice(&invoice.number, shell.date(&invoice.date))}</p> };
            (t.credit_note_number(number), &note.date, note.amount, taxes, what.into_any())
        }
        None => {
            (t.invoice_number(number), &invoice.date, order.total, order.tax_lines(), items(order))
        }
    };
    set_title(&title);
    let party = |role: &'static str, lines: [String; 3]| {
        let lines = lines.into_iter().filter(|line| !line.is_empty());
        view! { <div><h2>{role}</h2> {lines.map(|line| view! { <p><bdi>{line}</bdi></p> }).collect_view()}</div> }
    };
    let tax_number = Some(&seller.tax_number).filter(|n| !n.is_empty()).map(|n| t.tax_number_is(n));
    let by_rate = |TaxLine { rate, net, tax }: &TaxLine| {
        row(format!("{rate}%"), [*net, *tax, net + tax].map(|amount| shell.money(amount)).into())
    };
    let by_rate = table(
        [t.tax_rate(), t.net(), t.tax(), t.gross()].into(),
        taxes.iter().map(by_rate).collect(),
    );
    let exemption = if order.taxation.is_exempt { t.small_business_note() } else { "" };
    let notes = [exemption, &order.taxation.note, &seller.note].map(str::to_owned);
    view! {
        <article class="paper stack">
            <div class="section-head">
                <h1>{title}</h1>
                <button class="secondary unprinted" on:click=|_| _ = window().print()>{t.print()}</button>
            </div>
            <p>{t.dated(shell.date(date))} " · " {t.order_number(order.number)}</p>
            <div class="parties">
                {party(t.seller(), [seller.name.clone(), seller.address.clone(), tax_number.unwrap_or_default()])}
                {party(t.buyer(), [buyer.name.clone(), address_of(buyer), String::new()])}
            </div>
            {items}
            {(!order.taxation.is_exempt).then_some(by_rate)}
            <p class="sum total"><span>{t.total()}</span><span class="price">{shell.money(total)}</span></p>
            {notes.into_iter().filter(|note| !note.is_empty()).map(|note| view! { <p>{note}</p> }).collect_view()}
        </article>
    }
    .into_any()
}

fn items(order: &Order) -> AnyView {
    let (shell, t) = (shell(), words());
    let item = |OrderLine { label, quantity, price, tax, .. }: &OrderLine| {
        let rate =
            (!order.taxes.is_empty()).then(|| format!(" ({}%)", order.taxation.rates.of(*tax)));
        let name = t.title_and_option(label);
        let figures =
            vec![quantity.to_string(), shell.money(*price), shell.money(price * quantity)];
        row(name + &rate.unwrap_or_default(), figures)
    };
    let mut rows: Vec<_> = order.lines.iter().map(item).collect();
    if order.fee > 0 {
        rows.push(row(
            t.delivery().into(),
            vec![String::new(), String::new(), shell.money(order.fee)],
        ));
    }
    let amount = if order.taxation.is_added { t.net() } else { t.amount_of_line() };
    table(vec![t.item(), t.quantity(), t.unit_price(), amount], rows)
}

fn row(name: String, figures: Vec<String>) -> AnyView {
    let cell = |text| view! { <td class="number">{text}</td> };
    view! { <tr><td>{name}</td> {figures.into_iter().map(cell).collect_view()}</tr> }.into_any()
}

fn table(headings: Vec<&'static str>, rows: Vec<AnyView>) -> AnyView {
    let heading = |(index, text)| view! { <th scope="col" class:number={index > 0}>{text}</th> };
    view! {
        <div class="table">
            <table>
                <thead><tr>{headings.into_iter().enumerate().map(heading).collect_view()}</tr></thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
    }
    .into_any()
}
