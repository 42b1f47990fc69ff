//! Renders a page, whole, so that it is complete without JavaScript and has a true status.

use std::sync::Arc;

use app::Session;
use app::caller::Caller;
use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{Html, IntoResponse, Response};
use leptos::prelude::provide_context;
use model::shopper::Me;
use store::Fault;
use store::settings::Demo;

use super::caller::{identify, personalize};
use super::{Shared, Site, document, refusal};

pub async fn render(State(site): Shared, request: Request) -> Response {
    let (request, _) = request.into_parts();
    let caller = identify(&site, &request);
    site.shop.see(&caller.who);
    let response = match session(&caller, &request).await {
        // A render that is dropped half way leaks, so it has a task that outlives the connection.
        Ok(session) => tokio::spawn(whole_page(site, caller.clone(), session, request))
            .await
            .unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response()),
        Err(_) => {
            let page = document::outage(&site.assets, caller.language);
            (StatusCode::SERVICE_UNAVAILABLE, Html(page)).into_response()
        }
    };
    personalize(&caller, response)
}

async fn session(caller: &Caller, request: &Parts) -> Result<Session, Fault> {
    let (store, shopper) = (caller.store(), caller.shopper());
    let me = if caller.who.is_new { Me::newcomer(shopper) } else { store.me(shopper).await? };
    let settings = store.settings();
    Ok(Session {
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
    caller: Arc<Caller>,
    session: Session,
    request: Parts,
) -> Response {
    let (language, chunks) = (caller.language, site.assets.chunks.clone());
    let context = move || {
        provide_context(caller.clone());
        provide_context(session.clone());
        provide_context(chunks.clone());
    };
    let view = move || document::shop(&site.assets, language);
    let render = leptos_axum::render_app_async_with_context(context, view);
    let (head, body) = render(Request::from_parts(request, Body::empty())).await.into_parts();
    Response::from_parts(head, to_bytes(body, usize::MAX).await.unwrap_or_default().into())
}
