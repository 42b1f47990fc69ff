//! The catalog as the merchant sees it.

mod api;
#[cfg(feature = "ssr")]
mod fields;
mod form;
mod stock;
mod variants;
mod words;

use leptos::prelude::*;
use model::catalog::{Card, Status};

use self::api::{Found, find_products};
pub use self::form::page;
use super::frame::admin_page;
use super::parts::{Search, Table, cells};
use crate::context::{shell, words};
use crate::ui::{Heading, Pager, Picture, Segments, escaped, query_text};

pub fn list_page() -> AnyView {
    admin_page(&["q", "status", "page"], find_products, |Found { total, page, items, has_more }| {
        let (t, text, status) = (words(), query_text(&["q"]), query_text(&["status"]));
        let href = format!("/admin/products?q={}&status=", escaped(&text));
        let statuses = [Status::Published, Status::Unlisted, Status::Draft, Status::Archived]
            .map(|status| (status.as_str(), t.status_name(status)));
        let choices = [("", t.current())].into_iter().chain(statuses).collect();
        let headings = vec![t.product(), t.status(), t.price(), t.stock(), t.flash_sale()];
        view! {
            <Heading title=t.products()>
                <a class="button secondary" href="/api/admin/export?what=catalog" download="">{t.export_csv()}</a>
                <a class="button" href="/admin/product">{t.new_product()}</a>
            </Heading>
            <div class="section-head">
                <Search label=t.search_products() text keep=("status", status.clone()) />
                <Segments label=t.status() href=href.clone() chosen=status.clone() choices />
            </div>
            <Table label=t.products() headings numeric=3 rows=items.into_iter().map(row).collect() />
            <p class="muted">{t.in_all(total)}</p>
            <Pager path=href + &escaped(&status) page has_more />
        }
        .into_any()
    })
}

fn row(
    Card { handle, label, status, lowest_price, highest_price, available, .. }: Card,
) -> Vec<AnyView> {
    let (shell, t, handle) = (shell(), words(), escaped(handle.as_str()));
    let lowest = shell.money(lowest_price);
    let can_go_on_sale = status.is_for_sale() && available > 0;
    cells![
        view! {
            <a class="title with-picture" href=format!("/admin/product?handle={handle}")>
                <Picture label=label.clone() /> {t.title(&label)}
            </a>
        },
        view! { <span class="tag" class:good={status == Status::Published}>{t.status_name(status)}</span> },
        if lowest_price < highest_price { t.from_price(lowest) } else { lowest },
        if available >= model::catalog::MAX_STOCK {
            t.not_counted().into()
        } else {
            available.to_string()
        },
        can_go_on_sale.then(
            || view! { <a href=format!("/admin/schedule?handle={handle}")>{t.schedule()}</a> }
        ),
    ]
}
