use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::form::Form;
use model::order::Order;
use model::refusal::Code;

use super::api::{
    CancelOrder, ConfirmOrder, FormDefaults, cancel_order, confirm_order, load_order,
};
use super::{DetailsFields, Totals, line_row};
use crate::context::words;
use crate::ui::{Countdown, Sender, on_submit};

/// A held order, to confirm or release before its deadline.
#[component]
pub fn HoldForm(order: Order, defaults: FormDefaults, reload: Callback<()>) -> impl IntoView {
    let (t, sender, fee) = (words(), Sender::new(), RwSignal::new(defaults.fee));
    let confirm = on_submit(move |form: Form| {
        let request = async move {
            let address = Form::default().with("id", form.text("order").unwrap_or_default());
            let reply = confirm_order(form).await;
            if reply.as_ref().is_err_and(|error| error.0.code == Code::PriceChanged)
                && let Some(fresh) = load_order(address).await.ok().and_then(|page| page.defaults)
            {
                fee.try_set(fresh.fee);
            }
            reply
        };
        sender.send(request, move |_| reload.run(()));
    });
    let held = order.clone();
    let quote = Signal::derive(move || held.quote(fee.get()));
    let release = on_submit(move |form| sender.send(cancel_order(form), move |_| reload.run(())));
    view! {
        <div class="hold-head">
            <h1>{t.you_got_it()}</h1>
            <p>{t.time_to_confirm()} <Countdown until=order.expires_at.unwrap_or_default() /></p>
        </div>
        <form class="split order-form" method="post" action=ConfirmOrder::PATH on:submit=confirm>
            <input type="hidden" name="order" value=order.id.to_string() />
            <DetailsFields defaults fee />
            <div class="panel stack">
                <ul class="lines compact">{order.lines.into_iter().map(|line| line_row(line, None)).collect_view()}</ul>
                <Totals quote />
                <button class="hot" aria-busy=sender.busy()>{t.confirm_order()}</button>
                <button class="quiet" form="release">{t.release_hold()}</button>
            </div>
        </form>
        <form id="release" method="post" action=CancelOrder::PATH on:submit=release>
            <input type="hidden" name="order" value=order.id.to_string() />
        </form>
    }
}
