use leptos::prelude::*;
use leptos::server_fn::ServerFn;

use model::order::{Action, Order};

use super::api::{Dated, ManageOrders, manage_orders, read_orders};
use crate::admin::frame::admin_page;
use crate::context::{shell, words};
use crate::order::{DetailsList, OrderLines, StateTag};
use crate::ui::{ActionForm, Field, Heading, Reload, announcer};

pub fn page() -> AnyView {
    admin_page(&["id"], read_orders, |mut orders, reload| {
        let (t, Dated { order, time }) = (words(), orders.remove(0));
        let (state, slip) = (order.state, format!("/admin/slips?id={}", order.id));
        view! {
            <Heading title=t.order_number(order.number)>
                <StateTag state />
                <a class="button secondary" href=slip>{t.packing_slips()}</a>
            </Heading>
            <div class="split">
                <div class="stack"><OrderLines order=order.clone() /> <p class="muted">{time}</p></div>
                <div class="stack">
                    <DetailsList order=order.clone() />
                    {state.is_live().then(|| view! { <Actions order reload /> })}
                </div>
            </div>
        }
        .into_any()
    })
}

#[component]
fn Actions(order: Order, reload: Reload) -> impl IntoView {
    let (t, announce, Order { id, paid_at, tracking, credit, total, .. }) =
        (words(), announcer(), order.clone());
    let may_cancel = order.allows(Action::Cancel);
    let button = |action: &'static str, text: &'static str| view! { <button class="secondary" name="action" value=action>{text}</button> };
    let while_placed = order.allows(Action::Track).then(|| {
        view! {
            <Field name="tracking" label=t.tracking_number() value=tracking.unwrap_or_default() optional=true />
            <div class="actions">
                {button("track", t.save())}
                {order.allows(Action::Paid).then(|| button("paid", t.mark_paid()))}
                {order.allows(Action::Unpaid).then(|| button("unpaid", t.mark_unpaid()))}
                {order.allows(Action::Fulfil).then(|| button("fulfil", t.fulfil()))}
            </div>
        }
    });
    view! {
        <ActionForm action=ManageOrders::PATH send=manage_orders then=move |_| _ = (reload.run(), announce(t.saved())) class="panel stack">
            <input type="hidden" name="id" value=id.to_string() />
            {while_placed}
            <details hidden=!may_cancel>
                <summary>{t.cancel_order()}</summary>
                <div class="stack">
                    <p class="muted">{t.cancel_warning()} " " {paid_at.filter(|_| total > 0).map(|_| if credit > 0 { t.credit_goes_back() } else { t.return_the_money() })}</p>
                    {button("cancel", t.yes_cancel())}
                </div>
            </details>
        </ActionForm>
    }
}

/// Printed one to a page, with nothing of the shop's own frame.
pub fn slips_page() -> AnyView {
    admin_page(&["id"], read_orders, |orders, _| {
        let (t, name) = (words(), shell().name);
        let slip = |Dated { order, time }| {
            view! {
                <article class="slip stack">
                    <div class="section-head"><h2>{name.get_value()} " · " {t.order_number(order.number)}</h2> <p>{time}</p></div>
                    <DetailsList order=order.clone() />
                    <OrderLines order />
                </article>
            }
        };
        view! {
            <Heading title=t.packing_slips()>
                <button on:click=|_| _ = window().print()>{t.print()}</button>
            </Heading>
            {orders.into_iter().map(slip).collect_view()}
        }
        .into_any()
    })
}
