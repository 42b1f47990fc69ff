//! A page's three states: loading, loaded and refused.

use std::sync::atomic::AtomicBool;

use futures::future::BoxFuture;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::tachys::html::InertElement;
use leptos::task::spawn_local;
use model::form::Form;
use model::refusal::{Code, Refusal};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::context::{Refresh, shell, words};
use crate::error::ApiError;
use crate::json::JsonCodec;
use crate::workarounds::{afresh, set_title};

/// Loads a page's data, and again whenever `source` or [`Shell::refresh`] changes.
///
/// [`Shell::refresh`]: crate::context::Shell::refresh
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
    let (shell, address) = (shell(), Signal::derive(source));
    let data = Resource::new_with_options(move || address.get(), load, false);
    let read_again = move |refresh: &Refresh, _: Option<&_>, _: Option<()>| {
        let (refresh, asked_at) = (*refresh, address.get_untracked());
        spawn_local(async move {
            let mut loaded = load(asked_at.clone()).await;
            // News of what a form did can outrun its reply, which would then find the form gone.
            if !refresh.is_asked && shell.sending.get_value() > 0 {
                while shell.sending.get_value() > 0 {
                    TimeoutFuture::new(100).await;
                }
                loaded = load(asked_at.clone()).await;
            }
            match loaded {
                _ if shell.refresh.get_untracked() != refresh
                    || address.try_get_untracked() != Some(asked_at) => {}
                // What is on the page is worth more than word of an outage.
                Err(ApiError(refusal)) if refusal.code == Code::Unavailable => {
                    refresh.is_asked.then(|| shell.refuse(refusal));
                }
                loaded => data.set(Some(loaded)),
            }
        });
    };
    Effect::watch(move || shell.refresh.get(), read_again, false);
    shown(data, show, refused)
}

/// For a page that follows its subject by a live topic, and so is never read again.
pub fn live_page<T, Load>(
    source: impl Fn() -> Form + Send + Sync + 'static,
    load: fn(Form) -> Load,
    show: impl Fn(T) -> AnyView + Send + Sync + 'static,
) -> AnyView
where
    T: Clone + Serialize + DeserializeOwned + Send + Sync + 'static,
    Load: Future<Output = Result<T, ApiError>> + Send + 'static,
{
    shown(Resource::new_with_options(source, load, false), show, refused_page)
}

fn shown<T: Clone + Send + Sync + 'static>(
    data: Resource<Result<T, ApiError>, JsonCodec>,
    show: impl Fn(T) -> AnyView + Send + Sync + 'static,
    refused: fn(&Refusal) -> AnyView,
) -> AnyView {
    let view = move |loaded: Result<T, ApiError>| {
        untrack(|| loaded.map_or_else(|ApiError(refusal)| refused(&refusal), &show))
    };
    if cfg!(feature = "ssr") {
        return rendered_once(Box::pin(async move { view(data.await) }));
    }
    suspended(Box::new(move || data.get().map(&view)))
}

fn suspended(content: Box<dyn Fn() -> Option<AnyView> + Send + Sync>) -> AnyView {
    let (t, is_left) = (words(), AtomicBool::new(false));
    let content = move || Some(afresh(&is_left, content()?));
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
