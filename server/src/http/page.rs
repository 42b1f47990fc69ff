//! Renders a page, whole, so that it is complete without JavaScript and has a true status.

use std::sync::Arc;

use app::Session;
use app::caller::Caller;
use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{Html, IntoResponse, Redirect, Response};
use leptos::nonce::Nonce;
use leptos::prelude::provide_context;
use model::refusal::{Code, Refusal};
use model::shopper::Me;
use store::Fault;
use store::settings::Demo;

use super::caller::{identify, is_https, language, query};
use super::cookies::personalize;
use super::{Shared, Site, document, refusal, security};

pub async fn render(State(site): Shared, request: Parts) -> Response {
    let (nonce, language, is_https) = (Nonce::new(), language(&request), is_https(&site, &request));
    let mut response = shop_page(&site, request, &nonce).await.unwrap_or_else(|refused| {
        refusal::with_status(
            &refused,
            Html(document::wait(&site.assets, language, &refused, &nonce)),
        )
    });
    security::guard_page(response.headers_mut(), &nonce, is_https);
    response
}

async fn shop_page(site: &Arc<Site>, request: Parts, nonce: &Nonce) -> Result<Response, Refusal> {
    let caller = identify(site, &request).await?;
    if request.uri.path() == "/admin"
        && let Some(token) = query(&request).text("token")
    {
        return Ok(personalize(site, &caller, sign_in_as_admin(site, &caller, token)));
    }
    site.shop.see(&caller.who);
    let session = session(&caller, &request).await.map_err(|_| Code::Unavailable)?;
    // A render that is dropped half way leaks, so it has a task that outlives the connection.
    let page =
        tokio::spawn(whole_page(site.clone(), (caller.clone(), session, nonce.clone()), request));
    let page = page.await.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response());
    Ok(personalize(site, &caller, page))
}

/// Redirects either way, so that the token does not stay in the address bar.
fn sign_in_as_admin(site: &Site, caller: &Caller, token: &str) -> Response {
    if !site.admin_token.matches(token) {
        return Redirect::to(&refusal::add_to_address("/admin", &Code::SignInRequired.into()))
            .into_response();
    }
    _ = caller.wishes.is_admin.set(true);
    Redirect::to("/admin").into_response()
}

async fn session(caller: &Caller, request: &Parts) -> Result<Session, Fault> {
    let (store, shopper) = (caller.store(), caller.shopper());
    let me = if caller.who.is_new { Me::newcomer(shopper) } else { store.me(shopper).await? };
    let settings = store.settings();
    Ok(Session {
        name: settings.policy.name.clone(),
        is_admin: caller.is_admin,
        language: caller.language,
        currency: settings.currency.clone(),
        now: store.now(),
        is_demo: settings.demo != Demo::No,
        me,
        refusal: request.uri.query().and_then(refusal::from_query),
    })
}

async fn whole_page(
    site: Arc<Site>,
    (caller, session, nonce): (Arc<Caller>, Session, Nonce),
    request: Parts,
) -> Response {
    let (language, chunks) = (caller.language, site.assets.chunks.clone());
    let context = move || {
        provide_context(caller.clone());
        provide_context(session.clone());
        provide_context(nonce.clone());
        provide_context(chunks.clone());
    };
    let view = move || document::shop(&site.assets, language);
    let render = leptos_axum::render_app_async_with_context(context, view);
    let (head, body) = render(Request::from_parts(request, Body::empty())).await.into_parts();
    Response::from_parts(head, to_bytes(body, usize::MAX).await.unwrap_or_default().into())
}
