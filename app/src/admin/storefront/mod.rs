//! How the shop looks and what is in it: its brand, pages, collections and features.

mod api;
mod brand;
mod collections;
mod features;
mod pages;
mod words;

use leptos::prelude::*;

pub use self::brand::page as brand_page;
pub use self::collections::{list_page as collections_page, page as collection_page};
pub use self::features::page as features_page;
pub use self::pages::{list_page as pages_page, page as content_page};
use crate::context::words;
use crate::ui::{Confirm, Heading, Segments};

fn heading(chosen: &'static str) -> AnyView {
    let t = words();
    let choices = vec![
        ("brand", t.brand()),
        ("pages", t.own_pages()),
        ("collections", t.collections()),
        ("features", t.features()),
    ];
    view! { <Heading title=t.storefront()><Segments label=t.storefront() href="/admin/".into() chosen=chosen.into() choices /></Heading> }.into_any()
}

/// What is saved here is around every page, so the next one is loaded whole.
fn load_whole(path: &str) {
    _ = location().assign(path);
}

fn remove_button(warning: &'static str) -> AnyView {
    let t = words();
    view! {
        <Confirm text=t.remove() warning>
            <button class="secondary" name="removed" value="true" formnovalidate>{t.yes_remove_it()}</button>
        </Confirm>
    }
    .into_any()
}
