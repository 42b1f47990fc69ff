//! Every sale: those that are running, those to come, and those that are over.

use leptos::prelude::*;
use model::sale::Sale;

use super::api::{SalesPage, load_all_sales};
use super::featured::SaleLink;
use crate::context::words;
use crate::ui::{Heading, Pager, address_form, page as loaded};

pub fn page() -> AnyView {
    loaded(address_form(&["page"]), load_all_sales, |SalesPage { sales, page, has_more }| {
        let t = words();
        let section = |title: &'static str, belongs: fn(&Sale) -> bool| {
            let own = sales.iter().filter(|sale| belongs(sale)).cloned();
            let links = Vec::from_iter(
                own.map(|sale| view! { <SaleLink sale=Signal::stored(sale) stays=true /> }),
            );
            (!links.is_empty())
                .then(|| view! { <section class="stack"><h2>{title}</h2> {links}</section> })
        };
        view! {
            <Heading title=t.all_sales() />
            {sales.is_empty().then(|| view! { <p class="muted">{t.nothing_yet()}</p> })}
            {section(t.running_now(), |sale| (sale.opens_at..sale.closes_at).contains(&sale.now))}
            {section(t.phase_upcoming(), |sale| sale.now < sale.opens_at)}
            {section(t.phase_closed(), |sale| sale.now >= sale.closes_at)}
            <Pager path="/sales" page has_more />
        }
        .into_any()
    })
}
