//! The merchant's pages, in a WASM chunk that shoppers never load. Every server function here
//! checks the caller's permission for itself.

mod dashboard;
mod frame;
mod import;
mod key;
mod mail;
mod money;
mod order;
mod parts;
mod picker;
mod pictures;
mod product;
mod reward;
mod sale;
mod server;
mod settings;
mod shopper;
mod storefront;
mod webhook;
mod words;

use leptos::prelude::*;
use leptos_router::hooks::use_params_map;
use model::refusal::Code;

pub use self::dashboard::audit;
pub use self::frame::sign_in_at;
use crate::ui::refused_page;

/// `/admin/NAME`. Whatever else a page needs is in its query.
pub fn page() -> AnyView {
    let path = use_params_map();
    let name = Memo::new(move |_| path.read().get("section").unwrap_or_default());
    let named = |name: &str| match name {
        "" => dashboard::page(),
        "products" => product::list_page(),
        "product" => product::page(),
        "import" => import::page(),
        "sales" => sale::list_page(),
        "schedule" => sale::schedule_page(),
        "sale" => sale::page(),
        "drop" => sale::drop_page(),
        "entrants" => sale::entrants_page(),
        "orders" => order::list_page(),
        "order" => order::page(),
        "slips" => order::slips_page(),
        "rewards" => reward::page(),
        "shoppers" => shopper::page(),
        "money" => money::page(),
        "zone" => money::zone_page(),
        "settings" => settings::page(),
        "brand" => storefront::brand_page(),
        "pages" => storefront::pages_page(),
        "content" => storefront::content_page(),
        "collections" => storefront::collections_page(),
        "collection" => storefront::collection_page(),
        "features" => storefront::features_page(),
        "server" => server::page(),
        "mail" => mail::page(),
        "webhooks" => webhook::page(),
        "keys" => key::page(),
        _ => refused_page(&Code::NotFound.into()),
    };
    view! {
        <frame::Nav name />
        {move || name.with(|name| untrack(|| named(name)))}
    }
    .into_any()
}
