//! What has happened to an order's money, as its buyer and the merchant both see it.

use leptos::prelude::*;
use model::order::Order;
use model::payment::{DisputeStatus, PaymentStatus, Refund, RefundStatus};

use crate::context::{shell, words};

/// Nothing for an order that nobody has paid or has to.
#[component]
pub fn PaymentTag(order: Order) -> impl IntoView {
    let t = words();
    let disputes = order.payments.iter().filter_map(|payment| payment.dispute.as_ref());
    let (text, is_good) =
        match disputes.map(|dispute| dispute.status).find(|s| *s != DisputeStatus::Won) {
            Some(_) => (t.disputed(), false),
            None if order.is_unpaid() => (t.unpaid(), false),
            None if order.paid_with().is_none() => return None,
            None if order
                .refunds
                .iter()
                .any(|r| !r.is_of_stray && r.status == RefundStatus::Pending) =>
            {
                (t.refund_pending(), false)
            }
            None if order.refunded == order.total => (t.refunded(), false),
            None if order.refunded > 0 => (t.partly_refunded(), true),
            None => (t.paid(), true),
        };
    Some(view! { <span class="tag" class:good=is_good>{text}</span> })
}

/// Refunds, disputes and papers. `key` opens the papers for someone who is not the order's owner.
#[component]
pub fn MoneyPanel(order: Order, #[prop(optional)] key: String) -> impl IntoView {
    let (shell, t) = (shell(), words());
    let mut events = Vec::new();
    for payment in &order.payments {
        if payment.status == PaymentStatus::Stray {
            events.push(t.stray_payment(shell.money(payment.amount)));
        }
        events.extend(payment.dispute.iter().map(|dispute| match dispute.status {
            DisputeStatus::Open => t.dispute_is_open(shell.money(dispute.amount)),
            DisputeStatus::Won => t.dispute_was_won(shell.money(dispute.amount)),
            DisputeStatus::Lost => t.dispute_was_lost(shell.money(dispute.amount)),
        }));
    }
    let refund = |Refund { amount, status, failure, .. }: &Refund| match status {
        RefundStatus::Pending => t.refund_is_on_its_way(shell.money(*amount)),
        RefundStatus::Succeeded => t.was_refunded(shell.money(*amount)),
        RefundStatus::Failed if shell.role.is_some() => {
            format!("{} {failure}", t.refund_failed(shell.money(*amount)))
        }
        RefundStatus::Failed => t.refund_failed(shell.money(*amount)),
    };
    events.extend(order.refunds.iter().map(refund));

    let key = if key.is_empty() { key } else { format!("&key={key}") };
    let link = |number: &str, text: String| {
        view! { <li><a href=format!("{}/invoice?number={number}{key}", order.id.path())>{text}</a></li> }
    };
    let invoice = order
        .invoice
        .iter()
        .map(|invoice| link(&invoice.number, t.invoice_number(&invoice.number)));
    let notes = order
        .credit_notes
        .iter()
        .map(|note| link(&note.number, t.credit_note_number(&note.number)));
    let papers: Vec<_> = invoice.chain(notes).collect();
    (!events.is_empty() || !papers.is_empty()).then(|| {
        view! {
            <ul class="panel money">
                {events.into_iter().map(|text| view! { <li>{text}</li> }).collect_view()}
                {papers}
            </ul>
        }
        .into_any()
    })
}
