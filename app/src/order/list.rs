use leptos::prelude::*;
use model::order::Order;

use super::api::{OrdersPage, load_orders};
use super::{PaymentTag, StateTag};
use crate::context::{shell, words};
use crate::shopper::NicknameForm;
use crate::ui::{Empty, Pager, Picture, address_form, page};
use crate::waiting_list::MyTickets;
use crate::workarounds::set_title;

pub fn list_page() -> AnyView {
    page(
        address_form(&["page"]),
        load_orders,
        |OrdersPage { orders, page, has_more, shopper_number }| {
            let t = words();
            set_title(t.my_orders());
            let list = match orders.is_empty() {
                true => view! { <Empty icon="receipt" text=t.no_orders() /> }.into_any(),
                false => {
                    view! { <ul class="lines">{orders.into_iter().map(row).collect_view()}</ul> }
                        .into_any()
                }
            };
            view! {
                <h1>{t.my_orders()}</h1>
                <div class="split">
                    <div><MyTickets /> {list} <Pager path="/orders" page has_more /></div>
                    <NicknameForm number=shopper_number />
                </div>
            }
            .into_any()
        },
    )
}

fn row((order, made): (Order, String)) -> AnyView {
    let (shell, t) = (shell(), words());
    let titles: Vec<_> = order.lines.iter().map(|line| t.title(&line.label)).collect();
    view! {
        <li class="line order-row">
            {order.lines.first().map(|line| view! { <Picture label=line.label.clone() /> })}
            <div>
                <a class="title" href=order.link()>{t.order_number(order.number)}</a>
                <p class="clipped">{titles.join(" · ")}</p>
                <p class="muted">{made}</p>
            </div>
            <div class="aside">
                <span class="price">{shell.money(order.total)}</span>
                <StateTag state=order.state />
                <PaymentTag order=order.clone() />
            </div>
        </li>
    }
    .into_any()
}
