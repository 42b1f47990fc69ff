//! The page's own address.

use leptos::prelude::*;
use model::form::Form;

use crate::workarounds::address_parts;

/// The named parts of the page's path and query, as a form for its server function.
pub fn address_form(names: &'static [&'static str]) -> impl Fn() -> Form + Send + Sync + 'static {
    let address = address_parts(names);
    move || address.read().form.clone()
}

/// One part of the page's query, as it is now.
pub fn query_text(name: &'static [&'static str; 1]) -> String {
    untrack(address_form(name)).text(name[0]).unwrap_or_default().to_owned()
}

/// Changes the address bar and the history's entry, and nothing else.
pub fn replace_address(address: &str) {
    if let Ok(history) = window().history() {
        _ = history.replace_state_with_url(&history.state().unwrap_or_default(), "", Some(address));
    }
}

/// For a value in a query.
pub fn escaped(text: &str) -> String {
    percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC).to_string()
}
