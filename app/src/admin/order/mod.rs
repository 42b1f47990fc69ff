//! Everyone's orders: finding them, and seeing them through.

mod api;
mod one;
mod words;

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::id::OrderId;

use model::order::Order;

use self::api::{Dated, Found, ManageOrders, Managed, find_orders, manage_orders};
pub use self::one::{page, slips_page};
use super::frame::admin_page;
use super::parts::{Search, Table, cells, query_text};
use crate::context::{shell, words};
use crate::order::StateTag;
use crate::ui::{ActionForm, Heading, Pager, Reload, Segments, announcer, escaped};

pub fn order_link(order: &Order) -> AnyView {
    view! { <a class="title" href=format!("/admin/order?id={}", order.id)>{words().order_number(order.number)}</a> }.into_any()
}

pub fn list_page() -> AnyView {
    admin_page(
        &["q", "filter", "page"],
        find_orders,
        |Found { orders, page, has_more, trouble }, reload| {
            let (t, text, filter) = (words(), query_text(&["q"]), query_text(&["filter"]));
            let href = format!("/admin/orders?q={}&filter=", escaped(&text));
            let choices = vec![
                ("", t.all()),
                ("unpaid", t.unpaid()),
                ("unfulfilled", t.to_fulfil()),
                ("fulfilled", t.state_fulfilled()),
                ("cancelled", t.state_cancelled()),
            ];
            let chosen = RwSignal::new(Vec::new());
            let all = orders.iter().map(|dated| dated.order.id.clone()).collect();
            let headings = vec![t.order(), t.time_placed(), t.name(), t.status(), t.total()];
            view! {
            <Heading title=t.orders()>
                <a class="button secondary" href="/api/admin/export?what=orders" download="">{t.export_csv()}</a>
            </Heading>
            <div class="section-head">
                <Search label=t.search_orders() text keep=("filter", filter.clone()) />
                <Segments label=t.status() href=href.clone() chosen=filter.clone() choices />
            </div>
            {trouble.map(|trouble| view! { <p class="verdict">{t.ledger_status(&trouble)} " " {t.only_the_latest()}</p> })}
            <Bulk all chosen reload />
            <Table label=t.orders() headings numeric=1 rows=orders.into_iter().map(|dated| row(dated, chosen)).collect() />
            <Pager path=href + &escaped(&filter) page has_more />
        }
        .into_any()
        },
    )
}

fn row(Dated { order, time }: Dated, chosen: RwSignal<Vec<OrderId>>) -> Vec<AnyView> {
    let (shell, t, id) = (shell(), words(), StoredValue::new(order.id.clone()));
    let is_chosen = move || chosen.read().contains(&id.read_value());
    let toggle = move |_| match is_chosen() {
        true => chosen.write().retain(|other| *other != id.get_value()),
        false => chosen.write().push(id.get_value()),
    };
    let (is_paid, has_payment) = (order.paid_at.is_some(), order.state.is_sold());
    cells![
        view! {
            <div class="check">
                <input type="checkbox" aria-label=t.choose_order(order.number) prop:checked=is_chosen on:change=toggle />
                {order_link(&order)}
            </div>
        },
        time,
        order.details.map(|details| details.name),
        view! {
            <StateTag state=order.state />
            " "
            {(has_payment || is_paid).then(|| view! { <span class="tag" class:good=is_paid>{if is_paid { t.paid() } else { t.unpaid() }}</span> })}
        },
        shell.money(order.total),
    ]
}

#[component]
fn Bulk(all: Vec<OrderId>, chosen: RwSignal<Vec<OrderId>>, reload: Reload) -> impl IntoView {
    let (t, announce, count) = (words(), announcer(), all.len());
    let ids = move || chosen.read().iter().map(OrderId::as_str).collect::<Vec<_>>().join(",");
    let (has_none, has_all) =
        (move || chosen.read().is_empty(), move || count > 0 && chosen.read().len() == count);
    let toggle = move |_| chosen.set(if has_all() { Vec::new() } else { all.clone() });
    let done = move |Managed { done, refused }| {
        announce(&if refused.is_empty() {
            t.orders_changed(done.len())
        } else {
            t.some_changed(done.len(), refused.len())
        });
        reload.run();
    };
    view! {
        <ActionForm action=ManageOrders::PATH send=manage_orders then=done class="actions">
            <label class="check"><input type="checkbox" prop:checked=has_all on:change=toggle /> {t.choose_all()}</label>
            <input type="hidden" name="id" value=ids />
            <button class="secondary" name="action" value="paid" disabled=has_none>{t.mark_paid()}</button>
            <button class="secondary" name="action" value="fulfil" disabled=has_none>{t.fulfil()}</button>
            <a class="button secondary" hidden=has_none href=move || format!("/admin/slips?id={}", ids())>{t.packing_slips()}</a>
        </ActionForm>
    }
}
