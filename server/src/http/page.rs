//! Renders a page, whole, so that it is complete without JavaScript and has a true status.

use std::sync::Arc;

use app::caller::{Admin, Caller};
use app::{Frame, InitialState};
use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{Html, IntoResponse, Response};
use leptos::nonce::Nonce;
use leptos::prelude::provide_context;
use model::id::Handle;
use model::refusal::{Code, Refusal};
use model::shopper::Me;
use percent_encoding::percent_decode_str;
use store::StoreError;
use store::settings::Demo;
use tracing::Instrument;

use super::caller::{client, identify_as, is_https, language, takes};
use super::cookies::personalize;
use super::page_cache::{SharedPage, is_shared};
use super::{Shared, Site, admin, document, head, refusal, security, sign_in};

pub async fn render(State(site): Shared, request: Parts) -> Response {
    let (nonce, language, is_https) = (Nonce::new(), language(&request), is_https(&site, &request));
    let mut response = shop_page(&site, request, &nonce).await.unwrap_or_else(|refused| {
        refusal::with_status(
            &refused,
            Html(document::wait(&site.assets, language, &refused, &nonce)),
        )
    });
    security::guard_page(response.headers_mut(), &nonce, is_https, site.shop.payment_origin());
    response
}

async fn shop_page(site: &Arc<Site>, request: Parts, nonce: &Nonce) -> Result<Response, Refusal> {
    let (path, admin) = (request.uri.path(), admin::of_request(site, &request).await?);
    let _place = site.load.admit(path, client(site, &request), admin.is_some())?;
    let caller = identify_as(site, &request, admin).await?;
    if sign_in::PAGES.contains(&path)
        && let Some(answer) = sign_in::by_address(site, &caller, &request).await?
    {
        return Ok(personalize(site, &caller, answer));
    }
    caller.see();
    let page = match caller.who.is_new
        && caller.admin.is_none()
        && caller.recording.is_none()
        && is_shared(path)
    {
        true => shared_page(site, &caller, request, nonce).await?,
        false => Box::pin(own_page(site, &caller, request, nonce)).await?.into_response(),
    };
    caller.finish().await;
    Ok(personalize(site, &caller, page))
}

async fn shared_page(
    site: &Arc<Site>,
    caller: &Arc<Caller>,
    request: Parts,
    nonce: &Nonce,
) -> Result<Response, Refusal> {
    let (uri, takes_gzip) = (request.uri.clone(), takes(&request, "gzip"));
    let render = async {
        let page = Box::pin(own_page(site, caller, request, nonce)).await?;
        Ok::<_, Refusal>(Arc::new(SharedPage::new(page.status(), page.body(), nonce)))
    };
    let page = site.pages.get((format!("{}{uri}", caller.origin), caller.language), render).await?;
    // It is a view whether or not it was rendered for this visitor, and counts once either way.
    if let Some(handle) = uri.path().strip_prefix("/p/").filter(|_| page.status.is_success())
        && let Ok(handle) =
            Handle::parse(&percent_decode_str(handle.trim_end_matches('/')).decode_utf8_lossy())
    {
        site.shop.view(&caller.who, &handle).await.map_err(|_| Code::Unavailable)?;
    }
    Ok(page.reply(nonce, takes_gzip))
}

async fn own_page(
    site: &Arc<Site>,
    caller: &Arc<Caller>,
    request: Parts,
    nonce: &Nonce,
) -> Result<Response<String>, Refusal> {
    let turn = site.load.turn_to_render(request.uri.path(), caller.admin.is_some()).await;
    let initial = initial_state(caller, &request).await.map_err(|_| Code::Unavailable)?;
    // A render that is dropped half way leaks, so it has a task that outlives the connection.
    let render = whole_page(site.clone(), (caller.clone(), initial, nonce.clone()), request);
    let page = tokio::spawn(async move { (render.await, turn).0 }.in_current_span());
    Ok(page.await.unwrap_or_else(|_| {
        let mut panicked = Response::default();
        *panicked.status_mut() = StatusCode::INTERNAL_SERVER_ERROR;
        panicked
    }))
}

async fn initial_state(caller: &Caller, request: &Parts) -> Result<InitialState, StoreError> {
    let (store, shopper) = (caller.store(), caller.shopper());
    let me = match caller.who.is_new {
        // Not even a nickname, since other visitors may be sent this page. It comes with the live stream.
        true if is_shared(request.uri.path()) => Me::default(),
        true => Me::newcomer(shopper),
        false => store.me(shopper).await?,
    };
    let settings = store.settings();
    let refused = request.uri.query().and_then(refusal::from_query);
    let refused = refused.map(|refused| (refused.refusal, refused.form));
    Ok(InitialState {
        name: settings.policy.name.clone(),
        role: caller.admin.as_ref().map(Admin::role),
        mail: store.mail_mode(),
        language: caller.language,
        currency: settings.currency.clone(),
        dates: settings.region.dates.clone(),
        features: settings.features,
        frame: Frame::of(&settings, caller.language),
        now: store.now(),
        day_ends_at: store.today().ends_at,
        is_demo: settings.demo != Demo::No,
        is_rehearsal: settings.is_rehearsal,
        is_workshop: caller.workshop().is_ok(),
        me,
        refused,
    })
}

async fn whole_page(
    site: Arc<Site>,
    (caller, initial, nonce): (Arc<Caller>, InitialState, Nonce),
    request: Parts,
) -> Response<String> {
    let (language, reader) = (caller.language, caller.clone());
    let context = move || {
        provide_context(caller.clone());
        provide_context(initial.clone());
        provide_context(nonce.clone());
    };
    let view = move || document::shop(site.clone(), language);
    let render = leptos_axum::render_app_async_with_context(context, view);
    let (head, body) = render(Request::from_parts(request, Body::empty())).await.into_parts();
    let html = to_bytes(body, usize::MAX).await.unwrap_or_default();
    let mut html = String::from_utf8(html.into()).expect("Leptos renders strings");
    let settings = reader.store().settings();
    if let Some(preview) = reader.reply.preview.get().filter(|_| !settings.is_rehearsal) {
        let tags = head::tags(preview, &reader.origin, &settings.policy.name);
        html = html.replacen(head::MARK, &tags, 1);
    }
    Response::from_parts(head, html)
}
