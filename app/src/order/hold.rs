use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use leptos_router::hooks::use_navigate;
use model::form::Form;
use model::order::Order;

use super::api::{CancelOrder, ConfirmOrder, FormDefaults, cancel_order, confirm_order};
use super::{Costs, DetailsFields, Totals, going_on, line_row};
use crate::context::shell;
use crate::ui::{Confirm, Countdown, Sender};

/// A held order, to confirm, pay for or release before its deadline. `pass` is empty for its own shopper.
#[component]
pub fn HoldForm(order: Order, defaults: FormDefaults, pass: String) -> impl IntoView {
    let (shell, sender, navigate, go_on) = (shell(), Sender::new(), use_navigate(), going_on());
    let (t, costs) = (shell.words, Costs::new(&defaults, Signal::stored(order.goods())));
    let confirm = sender.on_submit(move |form| {
        let (go_on, sent_at) = (go_on.clone(), shell.now.get_untracked());
        sender.send(confirm_order(form.clone()), move |order| {
            go_on(&order, &form, sent_at);
            if order.pay_url.is_none() {
                shell.reload();
            }
        });
    });
    let release = sender.on_submit(move |form| {
        let navigate = navigate.clone();
        sender.send(cancel_order(form), move |order| match order.is_from_cart() {
            true => navigate("/cart", Default::default()),
            false => shell.reload(),
        });
    });
    let (heading, clock) = match order.pay_url {
        Some(_) => (t.not_paid_yet(), t.time_to_pay_online()),
        None => (t.you_got_it(), t.time_to_confirm()),
    };
    let pay_url =
        order.pay_url.is_some().then(|| order.page_after(&Form::default().with("pass", &pass), 0));
    let way_out = match order.is_from_cart() {
        true => {
            view! { <button class="quiet" form="release">{t.back_to_cart()}</button> }.into_any()
        }
        false => view! {
            <Confirm text=t.release_hold() warning=t.release_warning()>
                <button class="secondary" form="release">{t.yes_release()}</button>
            </Confirm>
        }
        .into_any(),
    };
    view! {
        <div class="hold-head">
            <h1>{heading}</h1>
            <p>{clock} <Countdown until=order.expires_at.unwrap_or_default() /></p>
            {pay_url.map(|url| view! { <a class="button hot" href=url rel="external">{t.pay_amount(shell.money(order.total))}</a> })}
        </div>
        <form class="split order-form" method="post" action=ConfirmOrder::PATH data-draft="order" on:submit=confirm>
            <input type="hidden" name="order" value=order.id.to_string() />
            <input type="hidden" name="pass" value=pass.clone() />
            <DetailsFields defaults costs />
            <div class="panel stack">
                <ul class="lines compact">{order.lines.into_iter().map(|line| line_row(line, String::new())).collect_view()}</ul>
                <Totals costs />
                {crate::content::terms_link()}
                <button class="hot" aria-busy=sender.busy()>
                    {move || if costs.may_cost() { t.confirm_and_pay() } else { t.confirm_order() }}
                </button>
                {way_out}
            </div>
        </form>
        <form id="release" method="post" action=CancelOrder::PATH on:submit=release>
            <input type="hidden" name="pass" value=pass />
            <input type="hidden" name="order" value=order.id.to_string() />
        </form>
    }
}
