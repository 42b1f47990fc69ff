//! Everyone's orders: finding them, and seeing them through.

mod api;
mod bulk;
mod history;
mod one;
mod refund;
mod words;

use leptos::prelude::*;
use model::id::OrderId;

use model::order::Order;

use self::api::{Dated, Found, find_orders};
pub use self::api::{ManageOrders, Managed, manage_orders};
use self::bulk::Bulk;
pub use self::one::{page, slips_page};
use super::frame::admin_page;
use super::parts::{Search, Table, cells};
use crate::context::{shell, words};
use crate::order::{PaymentTag, StateTag};
use crate::ui::{Heading, Pager, Segments, escaped, query_text};

pub fn order_link(order: &Order) -> AnyView {
    view! { <a class="title" href=format!("/admin/order?id={}", order.id)>{words().order_number(order.number)}</a> }.into_any()
}

pub fn list_page() -> AnyView {
    admin_page(
        &["q", "filter", "page"],
        find_orders,
        |Found { orders, page, has_more, trouble }| {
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
            let all = orders.iter().map(|dated| dated.order.clone()).collect();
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
                <Bulk all chosen />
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
    cells![
        view! {
            <div class="check">
                <input type="checkbox" aria-label=t.choose_order(order.number) prop:checked=is_chosen on:change=toggle />
                {order_link(&order)}
            </div>
        },
        time,
        order.details.clone().map(|details| view! { <bdi>{details.name}</bdi> }),
        view! {
            <StateTag state=order.state />
            " "
            <PaymentTag order=order.clone() />
            {order.withdrawal.is_some().then(|| view! { " " <span class="tag hot">{t.withdrawn()}</span> })}
        },
        shell.money(order.total),
    ]
}
