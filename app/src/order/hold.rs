use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use leptos_router::NavigateOptions;
use leptos_router::hooks::use_navigate;
use model::order::Order;

use super::api::{CancelOrder, ConfirmOrder, FormDefaults, cancel_order, confirm_order};
use super::{DetailsFields, Totals, line_row};
use crate::context::shell;
use crate::ui::{Confirm, Countdown, Sender};

/// A held order, to confirm or release before its deadline.
#[component]
pub fn HoldForm(order: Order, defaults: FormDefaults) -> impl IntoView {
    let (shell, sender, navigate) = (shell(), Sender::new(), use_navigate());
    let (t, quote) = (shell.words, Signal::stored(order.quote(defaults.fee)));
    let confirm = sender.on_submit(move |form| {
        let (navigate, sent_at) = (navigate.clone(), shell.now.get_untracked());
        sender.send(confirm_order(form.clone()), move |order| {
            let path = order.path_after(order.repeated_by(&form, sent_at));
            navigate(&path, NavigateOptions { replace: true, ..Default::default() });
            shell.reload();
        });
    });
    let release =
        sender.on_submit(move |form| sender.send(cancel_order(form), move |_| shell.reload()));
    view! {
        <div class="hold-head">
            <h1>{t.you_got_it()}</h1>
            <p>{t.time_to_confirm()} <Countdown until=order.expires_at.unwrap_or_default() /></p>
        </div>
        <form class="split order-form" method="post" action=ConfirmOrder::PATH data-draft="order" on:submit=confirm>
            <input type="hidden" name="order" value=order.id.to_string() />
            <DetailsFields defaults />
            <div class="panel stack">
                <ul class="lines compact">{order.lines.into_iter().map(|line| line_row(line, String::new())).collect_view()}</ul>
                <Totals quote />
                <button class="hot" aria-busy=sender.busy()>{t.confirm_order()}</button>
                <Confirm text=t.release_hold() warning=t.release_warning()>
                    <button class="secondary" form="release">{t.yes_release()}</button>
                </Confirm>
            </div>
        </form>
        <form id="release" method="post" action=CancelOrder::PATH on:submit=release>
            <input type="hidden" name="order" value=order.id.to_string() />
        </form>
    }
}
