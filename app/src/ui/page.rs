//! A page's three states: loading, loaded and refused.

use futures::future::BoxFuture;
use leptos::prelude::*;
use leptos::tachys::html::InertElement;
use model::form::Form;
use model::refusal::{Code, Refusal};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::context::words;
use crate::error::ApiError;
use crate::workarounds::{address_parts, set_title};

/// The named parts of the page's path and query, as a form for its server function.
pub fn address_form(names: &'static [&'static str]) -> impl Fn() -> Form + Send + Sync + 'static {
    let address = address_parts(names);
    move || address.read().form.clone()
}

/// Loads a page's data, and again whenever `source` changes.
pub fn page<T, Load>(
    source: impl Fn() -> Form + Send + Sync + 'static,
    load: fn(Form) -> Load,
    show: impl Fn(T) -> AnyView + Send + Sync + 'static,
) -> AnyView
where
    T: Clone + Serialize + DeserializeOwned + Send + Sync + 'static,
    Load: Future<Output = Result<T, ApiError>> + Send + 'static,
{
    page_or(source, load, show, refused_page)
}

/// Loads the page's data again, after it has changed something.
#[derive(Clone, Copy, Default)]
pub struct Reload(RwSignal<u32>);

impl Reload {
    pub fn run(self) {
        *self.0.write() += 1;
    }

    /// A page's `source`, which now also changes at each `run`.
    pub fn with(self, source: impl Fn() -> Form + Send + Sync) -> impl Fn() -> Form + Send + Sync {
        move || source().with("revision", self.0.get())
    }
}

/// The same with its own view of a refusal.
pub fn page_or<T, Load>(
    source: impl Fn() -> Form + Send + Sync + 'static,
    load: fn(Form) -> Load,
    show: impl Fn(T) -> AnyView + Send + Sync + 'static,
    refused: fn(&Refusal) -> AnyView,
) -> AnyView
where
    T: Clone + Serialize + DeserializeOwned + Send + Sync + 'static,
    Load: Future<Output = Result<T, ApiError>> + Send + 'static,
{
    let data = Resource::new(source, load);
    let view = move |loaded: Result<T, ApiError>| {
        untrack(|| loaded.map_or_else(|ApiError(refusal)| refused(&refusal), &show))
    };
    if cfg!(feature = "ssr") {
        return rendered_once(Box::pin(async move { view(data.await) }));
    }
    suspended(Box::new(move || data.get().map(&view)))
}

fn suspended(content: Box<dyn Fn() -> Option<AnyView> + Send + Sync>) -> AnyView {
    let t = words();
    view! { <Transition fallback=move || view! { <p class="loading">{t.loading()}</p> }>{content}</Transition> }
        .into_any()
}

/// The same HTML as `suspended`, whose `<Transition>` would build the page twice and walk it thrice.
fn rendered_once(content: BoxFuture<'static, AnyView>) -> AnyView {
    // The browser's `<Transition>` takes an id, and later data is found by counting on from it.
    _ = Owner::current_shared_context().map(|context| context.next_id());
    Suspend::new(async { InertElement::new(content.await.to_html()) }).into_any()
}

pub fn refused_page(refusal: &Refusal) -> AnyView {
    let (t, is_outage) = (words(), refusal.code == Code::Unavailable);
    set_status(if is_outage { refusal.code } else { Code::NotFound });
    let (heading, text) = if is_outage {
        (t.be_right_back(), t.unavailable())
    } else {
        (t.nothing_here(), t.not_found())
    };
    let (href, action) =
        if is_outage { ("", t.try_again()) } else { ("/products", t.browse_products()) };
    set_title(heading);
    view! {
        <section class="empty">
            <h1>{heading}</h1>
            <p>{text}</p>
            <a class="button" href=href rel="external">{action}</a>
        </section>
    }
    .into_any()
}

pub fn set_status(code: Code) {
    #[cfg(feature = "ssr")]
    if let Some(response) = use_context::<leptos_axum::ResponseOptions>() {
        response.set_status(code.http_status().try_into().unwrap_or_default());
    }
    _ = code;
}

/// Stands in for a list with nothing on it.
#[component]
pub fn Empty(icon: &'static str, text: &'static str) -> impl IntoView {
    view! {
        <div class=format!("empty icon-{icon}")>
            <p>{text}</p>
            <a class="button" href="/products">{words().browse_products()}</a>
        </div>
    }
}

/// For a value in a query.
pub fn escaped(text: &str) -> String {
    percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC).to_string()
}
