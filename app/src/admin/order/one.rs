use leptos::prelude::*;
use leptos::server_fn::ServerFn;

use model::order::{Action, Order};
use model::staff::Permission;
use model::withdrawal::Withdrawal;

use super::api::{AdminOrder, Dated, ManageOrders, load_admin_order, manage_orders, read_orders};
use crate::admin::frame::admin_page;
use crate::context::{shell, words};
use crate::order::{DetailsList, MoneyPanel, OrderLines, PaymentTag, StateTag, follow_order};
use crate::ui::{ActionForm, Confirm, Field, Heading};

pub fn page() -> AnyView {
    admin_page(
        &["id"],
        load_admin_order,
        |AdminOrder { revision, order: Dated { order, time }, history }| {
            let (t, state, slip) = (words(), order.state, format!("/admin/slips?id={}", order.id));
            let may_act = shell().role.is_some_and(|role| role.may(Permission::ManageOrders));
            follow_order(&order.id, revision);
            let payment = view! { <PaymentTag order=order.clone() /> };
            view! {
                <Heading title=t.order_number(order.number)>
                    <StateTag state />
                    {payment}
                    {state.is_sold().then(|| view! { <a class="button secondary" href=slip>{t.packing_slips()}</a> })}
                </Heading>
                {order.awaits_erasure.then(|| view! { <p class="verdict">{t.details_will_be_erased()}</p> })}
                {order.withdrawal.clone().map(withdrawal)}
                <div class="split">
                    <div class="stack"><OrderLines order=order.clone() /> <p class="muted">{time}</p></div>
                    <div class="stack">
                        <DetailsList order=order.clone() />
                        <MoneyPanel order=order.clone() />
                        {(may_act && state.is_live()).then(|| actions(order.clone()))}
                        {super::refund::form(order).filter(|_| may_act)}
                    </div>
                </div>
                {super::history::panel(history)}
            }
            .into_any()
        },
    )
}

fn withdrawal(Withdrawal { at, name, email, note }: Withdrawal) -> AnyView {
    let t = words();
    view! {
        <div class="verdict withdrawal">
            <p>{t.buyer_withdrew((shell().now.get_untracked() - at) / 86_400_000)}</p>
            <p><bdi>{name}</bdi> " " <bdi>{email}</bdi></p>
            <p><bdi>{note}</bdi></p>
        </div>
    }
    .into_any()
}

fn actions(order: Order) -> AnyView {
    let (shell, t) = (shell(), words());
    let button = |action: &'static str, text: &'static str| view! { <button class="secondary" name="action" value=action>{text}</button> };
    let money =
        order.paid_with().filter(|_| order.refundable() > 0).map(|way| t.where_a_refund_goes(way));
    let fulfil_warning = match order.is_unpaid() {
        true => t.fulfil_unpaid_warning(),
        false if order.refunded > 0 => t.fulfil_refunded_warning(),
        false => t.fulfil_warning(),
    };
    view! {
        <ActionForm action=ManageOrders::PATH send=manage_orders then=move |_| _ = (shell.reload(), shell.announce(t.saved())) class="panel stack" edits=true>
            <input type="hidden" name="id" value=order.id.to_string() />
            {order.allows(Action::Track).then(|| view! {
                <Field name="tracking" label=t.tracking_number() value=order.tracking.clone().unwrap_or_default() optional=true />
                <div class="actions">
                    {button("track", t.save())}
                    {order.allows(Action::Paid).then(|| button("paid", t.mark_paid()))}
                    {order.allows(Action::Unpaid).then(|| button("unpaid", t.mark_unpaid()))}
                </div>
            })}
            {order.allows(Action::Fulfil).then(|| view! {
                <Confirm text=t.fulfil() warning=fulfil_warning>{button("fulfil", t.yes_fulfil())}</Confirm>
            })}
            {order.allows(Action::Cancel).then(|| view! {
                <Confirm text=t.cancel_order() warning=t.cancel_warning()>
                    <p class="muted">{money}</p>
                    {button("cancel", t.yes_cancel())}
                </Confirm>
            })}
        </ActionForm>
    }
    .into_any()
}

/// Printed one to a page, with nothing of the shop's own frame.
pub fn slips_page() -> AnyView {
    admin_page(&["id"], read_orders, |orders| {
        let (t, name) = (words(), shell().name);
        let (to_pack, others): (Vec<_>, Vec<_>) =
            orders.into_iter().partition(|dated| dated.order.state.is_sold());
        let left_out = |Dated { order, .. }| view! { <p class="verdict unprinted">{t.has_no_slip(order.number, t.state(order.state))}</p> };
        let slip = |Dated { order, time }| {
            view! {
                <article class="slip stack">
                    <div class="section-head"><h2><bdi>{name.get_value()}</bdi> " · " {t.order_number(order.number)}</h2> <p>{time}</p></div>
                    <DetailsList order=order.clone() />
                    <OrderLines order />
                </article>
            }
        };
        view! {
            <div class="unprinted">
                <Heading title=t.packing_slips()>
                    <button on:click=|_| _ = window().print()>{t.print()}</button>
                </Heading>
            </div>
            {others.into_iter().map(left_out).collect_view()}
            {to_pack.into_iter().map(slip).collect_view()}
        }
        .into_any()
    })
}
