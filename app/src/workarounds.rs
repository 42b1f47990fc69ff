//! Ways around faults in Leptos 0.8. The browser tests in `safety`, `shell`, `merchant` and `leaks` cover them.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use leptos::either::Either;
use leptos::prelude::*;
use leptos_router::hooks::{use_location, use_params_map};
use model::form::Form;

/// Names the page. The server's `<Title>` does not escape its text.
pub fn set_title(page: &str) {
    let text = format!("{page} · {}", crate::context::shell().name.get_value());
    #[cfg(feature = "ssr")]
    {
        let text = html_escape::encode_text(&text).into_owned();
        _ = view! { <leptos_meta::Title text /> };
    }
    #[cfg(not(feature = "ssr"))]
    document().set_title(&text);
}

/// For a `<textarea>`'s `inner_html`. The server does not escape its children.
pub fn textarea_content(text: &str) -> String {
    html_escape::encode_text(text).into_owned()
}

/// Leptos patches a view of the same type in place, so what was typed or chosen in the old one would
/// stay in the new. Taking turns at two types makes it build each afresh.
pub fn afresh(is_left: &AtomicBool, view: AnyView) -> Either<AnyView, AnyView> {
    if is_left.fetch_not(Relaxed) { Either::Left(view) } else { Either::Right(view) }
}

/// Tells the server which lazy function a page came from, so that it can have the browser fetch its
/// files along with the main WASM. Leptos does this itself, but after an await, where it finds no
/// context or another request's.
#[derive(Clone, Default)]
pub struct PageChunk(pub std::sync::Arc<std::sync::OnceLock<&'static str>>);

pub fn preload_chunk(name: &'static str) {
    if cfg!(feature = "ssr") {
        _ = expect_context::<PageChunk>().0.set(name);
    }
}

#[derive(Clone, PartialEq)]
pub struct AddressParts {
    pub form: Form,
    path: String,
    in_path: Vec<Option<String>>,
}

/// The named parts of the path and the query. `use_query_map` keeps the old query when a link leads
/// to another path of the same route. The router's own query is right, but it also changes under a
/// page that is being left, so it is ignored while the path is no longer that page's.
pub fn address_parts(names: &'static [&'static str]) -> Memo<AddressParts> {
    let (params, location) = (use_params_map(), use_location());
    Memo::new(move |before: Option<&AddressParts>| {
        let (path, query) = (location.pathname.get(), location.query.get());
        let in_path: Vec<_> = names.iter().map(|name| params.read().get(name)).collect();
        if let Some(before) =
            before.filter(|before| before.path != path && before.in_path == in_path)
        {
            return before.clone();
        }
        let value = |(name, own): (&&'static str, &Option<String>)| {
            Some((*name, own.clone().or_else(|| query.get(name))?))
        };
        AddressParts { form: names.iter().zip(&in_path).filter_map(value).collect(), path, in_path }
    })
}
