use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::id::OrderId;
use model::lifecycle::{Actor, State};
use model::order::{Duplicate, Order};
use model::payment::Pay;
use model::settings::Instructions;

use super::api::{CancelOrder, cancel_order};
use super::{DetailsList, MoneyPanel, OrderLines, PaymentTag, StateTag};
use crate::context::{shell, words};
use crate::ui::{Confirm, Countdown, Sender};

#[component]
pub fn Receipt(
    order: Order,
    own: bool,
    placed: String,
    origin: String,
    payment: Instructions,
    /// Whether the page has said already that the order is not new.
    is_repeat: bool,
) -> impl IntoView {
    let (t, link) = (words(), origin + &order.link());
    let summary = match (order.state, order.cancelled_by) {
        (State::Placed, _) if is_repeat => t.is_placed(),
        (State::Placed, _) if order.paid_with() == Some(Pay::Online) => t.thank_you_paid(),
        (State::Placed, _) => t.thank_you(),
        (State::Fulfilled, _) => t.was_fulfilled(),
        (State::Held, _) if order.awaits_payment() => t.awaiting_payment(),
        (State::Held, _) => t.awaiting_confirmation(),
        (State::Expired, _) if order.is_from_cart() => t.went_back_to_cart(),
        (State::Expired, _) => t.hold_lapsed(),
        (State::Cancelled, _) if let Some(duplicate) = order.given_up_for => match duplicate {
            Duplicate::Claim => t.given_up_for_a_claim(),
            Duplicate::Ticket => t.given_up_for_a_ticket(),
        },
        (State::Cancelled, Some(Actor::Deadline)) => t.was_not_paid(),
        (State::Cancelled, Some(Actor::Merchant)) => t.was_cancelled_by_shop(),
        (State::Cancelled, _) => t.was_cancelled(),
    };
    let is_due = order.is_unpaid();
    let can_cancel = own && order.may_become(State::Cancelled, Actor::Shopper);
    let key = if own { String::new() } else { order.key.clone() };
    let pay_url = order
        .pay_url
        .clone()
        .map(|url| if url.starts_with('/') { format!("{url}?key={key}") } else { url });
    let withdrawal = match &order.withdrawal {
        Some(_) => Some(view! { <p class="muted">{t.withdrawal_was_received()}</p> }.into_any()),
        None => order.state.is_sold().then(|| {
            let href =
                format!("/withdraw?order={}{}{key}", order.id, if own { "" } else { "&key=" });
            view! { <a href=href>{t.withdraw_here()}</a> }.into_any()
        }),
    };
    let (id, sale, state) = (order.id.clone(), order.sale.clone(), order.state);
    view! {
        <div class="section-head">
            <h1>{t.order_number(order.number)}</h1>
            <div class="actions"><StateTag state /> <PaymentTag order=order.clone() /></div>
        </div>
        <p class="lead" role="status">{summary}</p>
        {pay_url.map(|url| view! { <a class="button hot" href=url rel="external">{t.pay_amount(shell().money(order.total))}</a> })}
        {is_due.then(|| how_to_pay(&order, payment))}
        <div class="split">
            <div class="stack">
                <OrderLines order=order.clone() />
                <p class="muted">{placed}</p>
                {sale.map(|sale| view! { <a href=sale.path()>{t.back_to_sale()}</a> })}
            </div>
            <div class="stack">
                <DetailsList order=order.clone() />
                <MoneyPanel order key />
                <div class="panel stack secret">
                    <h2>{t.secret_link()}</h2>
                    <p class="muted">{t.secret_link_hint()} " " {(!shell().has_mail()).then(|| t.shop_sends_no_mail())}</p>
                    <a href=link.clone()>{link.clone()}</a>
                </div>
                {can_cancel.then(|| view! { <CancelForm id /> })}
                {withdrawal}
            </div>
        </div>
    }
    .into_any()
}

fn how_to_pay(order: &Order, Instructions { text, picture }: Instructions) -> AnyView {
    let t = words();
    let text = match &order.details {
        _ if !text.is_empty() || !picture.is_empty() => text,
        Some(details) if details.deliver => t.pay_on_delivery().into(),
        _ => t.pay_on_collection().into(),
    };
    view! {
        <div class="panel how-to-pay">
            <div class="stack">
                <h2>{t.how_to_pay()}</h2>
                <p>{text}</p>
                {order.pay_by.map(|until| view! { <p class="sale-clock"><span>{t.time_to_pay()}</span><Countdown until /></p> })}
            </div>
            {(!picture.is_empty()).then(|| view! { <img src=picture alt=t.payment_picture() /> })}
        </div>
    }
    .into_any()
}

#[component]
fn CancelForm(id: OrderId) -> impl IntoView {
    let (shell, t, sender) = (shell(), words(), Sender::new());
    let cancel =
        sender.on_submit(move |form| sender.send(cancel_order(form), move |_| shell.reload()));
    view! {
        <form method="post" action=CancelOrder::PATH on:submit=cancel>
            <input type="hidden" name="order" value=id.to_string() />
            <Confirm text=t.cancel_order() warning=t.cancel_warning()>
                <button class="secondary" aria-busy=sender.busy()>{t.yes_cancel()}</button>
            </Confirm>
        </form>
    }
}
