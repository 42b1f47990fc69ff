//! The product list and the product page.

mod api;
mod card;
mod product;
mod words;

use leptos::prelude::*;
use model::catalog::{Listing, PAGE_SIZE};

pub use self::card::{CardGrid, RecentViews};
pub use self::product::product_page;
use crate::ui::{Pager, address_form, page};
use crate::words::words;
use crate::workarounds::set_title;

pub fn list_page() -> AnyView {
    page(address_form(&["page"]), api::list_products, |listing: Listing| {
        let t = words();
        set_title(t.products());
        view! {
            <div class="section-head">
                <h1>{t.products()}</h1>
                <span class="muted">{t.in_all(listing.total)}</span>
            </div>
            <CardGrid cards=listing.items />
            <Pager path="/products" page=listing.page has_more={listing.page * PAGE_SIZE < listing.total} />
        }
        .into_any()
    })
}
