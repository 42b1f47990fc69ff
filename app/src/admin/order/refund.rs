//! Giving money back, from an order's page.

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::lifecycle::State;
use model::order::{Order, OrderLine};
use model::payment::{Pay, PaymentStatus};

use super::api::{RefundOrder, refund_order};
use crate::admin::parts::Check;
use crate::context::{shell, words};
use crate::ui::{ActionForm, Field, Input, Once, refusal_of};

/// For a stray payment whose refund has failed, or else for what is left of the order's own.
pub fn form(order: Order) -> Option<AnyView> {
    let (shell, t) = (shell(), words());
    let strays = order.payments.iter().filter(|payment| payment.status == PaymentStatus::Stray);
    let stray =
        strays.map(|stray| (stray.id.clone(), order.owed_for(stray))).find(|(_, owed)| *owed > 0);
    let (payment, left) = stray.unwrap_or((String::new(), order.refundable()));
    if left == 0 {
        return None;
    }
    let way = t.where_a_refund_goes(
        order.paid_with().filter(|_| payment.is_empty()).unwrap_or(Pay::Online),
    );
    let restocking = (payment.is_empty() && order.state.is_sold()).then(|| order.clone());
    // A plain form comes back to the page with its refusal, which must not be folded away.
    let is_open = refusal_of("amount".into()).get_untracked().is_some();
    let done = move |_| {
        shell.reload();
        shell.announce(t.refund_was_made());
    };
    let form = view! {
        <details class="panel confirm refund" open=is_open>
            <summary>{t.refund()}</summary>
            <ActionForm action=RefundOrder::PATH send=refund_order then=done>
                <input type="hidden" name="id" value=order.id.to_string() />
                <input type="hidden" name="payment" value=payment />
                <input type="hidden" name="refunded" value=order.refunded />
                <Field name="amount" label=t.amount_to_refund() value=shell.plain_money(left) input=Input::Amount hint=way required=true />
                {restocking.map(restock_fields)}
                <Once />
                <button class="secondary">{t.yes_refund()}</button>
            </ActionForm>
        </details>
    };
    Some(form.into_any())
}

fn restock_fields(order: Order) -> AnyView {
    let (t, kept) = (words(), |line: &OrderLine| line.quantity - line.restocked);
    let units: i64 = order.lines.iter().map(kept).sum();
    let field = |(number, line): (usize, &OrderLine)| {
        let hint =
            t.of_units(kept(line), format!("{} {}", t.title(&line.label), t.option(&line.label)));
        view! { <Field name=format!("units_{number}") label=t.units_to_restock() input=Input::Count hint optional=true /> }
    };
    let some = (1..).zip(&order.lines).filter(|(_, line)| units > 1 && kept(line) > 0);
    view! {
        {(units > 0).then(|| view! { <Check name="restock" label=t.restock_everything() /> })}
        {some.map(field).collect_view()}
        {(order.state == State::Placed).then(|| view! { <p class="muted">{t.whole_refund_cancels()}</p> })}
    }
    .into_any()
}
