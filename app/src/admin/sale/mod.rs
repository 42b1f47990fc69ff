//! Scheduling sales, and running them.

mod api;
mod drop;
mod entrants;
mod schedule;
mod terms;
mod watch;
mod words;

use leptos::prelude::*;
use model::sale::{Phase, Sale};

use self::api::{SalesPage, load_sales};
pub use self::drop::page as drop_page;
pub use self::entrants::page as entrants_page;
pub use self::schedule::page as schedule_page;
pub use self::watch::page;
use super::frame::admin_page;
use super::parts::{Table, cells};
use super::picker::ProductPicker;
use crate::context::words;
use crate::ui::{Heading, Pager, Picture};

pub fn list_page() -> AnyView {
    admin_page(&["page"], load_sales, |SalesPage { candidates, sales, page, has_more }| {
        let t = words();
        let headings = vec![
            t.product(),
            t.status(),
            t.opens(),
            t.units(),
            t.units_held(),
            t.units_sold_title(),
        ];
        view! {
            <Heading title=t.sales()><a class="button" href="/admin/drop">{t.schedule_a_drop()}</a></Heading>
            <form class="panel stack wide-form" action="/admin/schedule" hidden=candidates.is_empty()>
                <ProductPicker name="handle".into() first=candidates.clone() />
                <button>{t.schedule_a_sale()}</button>
            </form>
            <Table label=t.sales() headings numeric=3 rows=sales.into_iter().map(row).collect() />
            <Pager path="/admin/sales" page has_more />
        }
        .into_any()
    })
}

fn row((sale, opens): (Sale, String)) -> Vec<AnyView> {
    let (t, phase, title) = (words(), sale.phase(sale.now), words().title(&sale.label));
    cells![
        view! { <a class="title with-picture" href=format!("/admin/sale?sale={}", sale.id)><Picture label=sale.label /> {title}</a> },
        view! { <span class="tag" class:hot={phase == Phase::Open}>{t.phase(sale.mode, phase)}</span> },
        opens,
        sale.stock,
        sale.held,
        sale.sold,
    ]
}
