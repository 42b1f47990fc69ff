//! Calls a server function, and shapes its answer: JSON for a program, a redirect for a plain form.

use std::collections::HashSet;
use std::sync::Arc;

use app::ClaimUnits;
use app::caller::Caller;
use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::header::{ACCEPT, ALLOW, REFERER};
use axum::http::request::Parts;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use bytes::Bytes;
use leptos::server_fn::ServerFn;
use leptos::server_fn::axum::get_server_fn_service;
use model::feature::Feature;
use model::refusal::{Code, FieldError, Refusal};
use model::sale::Claim;
use url::{Position, Url};

use super::caller::{client, header, identify_as, is_plain_form, language};
use super::cookies::{self, personalize};
use super::load::{Place, is_for_a_holder};
use super::{Shared, Site, admin, body, refusal};

const MAX_BODY_BYTES: usize = 256 * 1024;
/// Room for two long descriptions in Chinese, at nine bytes for each character.
const MAX_ADMIN_BODY_BYTES: usize = 2 * 1024 * 1024;

pub async fn call(State(site): Shared, request: Request) -> Response {
    let (mut request, body) = request.into_parts();
    if request.method == Method::HEAD {
        request.method = Method::GET;
    }
    let (language, uri) = (language(&request), request.uri.clone());
    let page = is_plain_form(&request).then(|| referring_page(&request));
    let refuse = |refused: Refusal| match &page {
        Some(page) => {
            Redirect::to(&refusal::add_to_address(page, uri.path(), refused)).into_response()
        }
        None => refusal::reply(language, &refused),
    };
    let (caller, body, _place) = match arrive(&site, &request, body).await {
        Ok(arrived) => arrived,
        Err(refused) => return refuse(refused),
    };
    let response = match (Box::pin(run(&caller, request, body)).await, &page) {
        (Ok(_), Some(page)) => {
            Redirect::to(caller.reply.destination.get().unwrap_or(page)).into_response()
        }
        (Ok(json), None) => json,
        (Err(refused), _) => refuse(refused),
    };
    caller.finish().await;
    personalize(&site, &caller, response)
}

async fn arrive(
    site: &Site,
    request: &Parts,
    body: Body,
) -> Result<(Arc<Caller>, Bytes, Option<Place>), Refusal> {
    let (admin, from, path) =
        (admin::of_request(site, request).await?, client(site, request), request.uri.path());
    let body = match admin {
        Some(_) => body::read(site, None, body, MAX_ADMIN_BODY_BYTES).await?,
        None => body::read(site, Some(from), body, MAX_BODY_BYTES).await?,
    };
    // Most claims in a rush are refused from memory, and those need none of the machinery below.
    // A student's goes the long way, for their X-ray.
    if (&request.method, path) == (&Method::POST, ClaimUnits::PATH)
        && site.workshop.is_none()
        && let Some(cookie) = cookies::read(request, cookies::SHOPPER)
        && let Ok(claim) = Claim::parse(&form_urlencoded::parse(&body).collect())
        && let Some(refused) = site.shop.refuse_by_cookie(cookie, from, &claim)
    {
        return Err(refused);
    }
    let place = site.load.admit(path, from, admin.is_some())?;
    // A sale bounds its own claims, and nobody is kept from an order that they have.
    if request.method == Method::POST
        && admin.is_none()
        && path != ClaimUnits::PATH
        && !is_for_a_holder(path)
    {
        site.shop.admit_change(from)?;
    }
    Ok((Box::pin(identify_as(site, request, admin)).await?, body, place))
}

async fn run(caller: &Arc<Caller>, mut request: Parts, body: Bytes) -> Result<Response, Refusal> {
    let path = request.uri.path();
    // The merchant's own pages have the language switch in any shop, their sign-in page too.
    let feature = Feature::of_route(path)
        .filter(|feature| *feature != Feature::SecondLanguage || !is_from_admin(caller, &request));
    if !caller.store().settings().features.allow(feature) {
        return Err(Code::NotFound.into());
    }
    let query = request.uri.query().unwrap_or("").as_bytes();
    refuse_repeats(if request.method == Method::GET { query } else { &body })?;
    let Some(mut function) = get_server_fn_service(path, request.method.clone()) else {
        return wrong_method(path).ok_or(Code::NotFound.into());
    };

    // Seeing `text/html`, Leptos would redirect by itself, with the error's own text in the query.
    request.headers.remove(ACCEPT);

    let response =
        caller.clone().scope(function.run(Request::from_parts(request, body.into()))).await;
    if response.status().is_success() {
        return Ok(response);
    }
    // Leptos sends every error as a 500.
    let error = to_bytes(response.into_body(), MAX_BODY_BYTES).await.unwrap_or_default();
    Err(serde_json::from_slice(&error).unwrap_or(Code::Unavailable.into()))
}

fn is_from_admin(caller: &Caller, request: &Parts) -> bool {
    caller.admin.is_some() || referring_page(request).starts_with("/admin")
}

/// Leptos would refuse a field that is sent twice too, but without naming it.
fn refuse_repeats(form: &[u8]) -> Result<(), Refusal> {
    let mut names = HashSet::new();
    match form_urlencoded::parse(form).find(|(name, _)| !names.insert(name.clone())) {
        Some((name, _)) => Err(Refusal::invalid(&name, FieldError::Repeated)),
        None => Ok(()),
    }
}

fn wrong_method(path: &str) -> Option<Response> {
    let is_served = |method: &Method| get_server_fn_service(path, method.clone()).is_some();
    let right = [Method::GET, Method::POST].into_iter().find(is_served)?;
    let body = serde_json::json!({ "code": "invalid", "message": format!("Use {right}.") });
    Some(
        (StatusCode::METHOD_NOT_ALLOWED, [(ALLOW, right.as_str())], axum::Json(body))
            .into_response(),
    )
}

/// Only the path and query are used, so this never leads to another site.
fn referring_page(request: &Parts) -> String {
    let url = header(request, REFERER).and_then(|text| Url::parse(text).ok());
    let page = url.as_ref().map_or("", |url| &url[Position::BeforePath..Position::AfterQuery]);
    format!("/{}", refusal::remove_from_address(page).trim_start_matches(['/', '\\']))
}
