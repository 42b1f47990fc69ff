//! Reads who is calling from a request's headers, and writes the cookies that its reply needs.

use std::net::IpAddr;
use std::sync::Arc;

use app::caller::{Caller, Wishes};
use axum::http::header::{
    ACCEPT, ACCEPT_LANGUAGE, AUTHORIZATION, CACHE_CONTROL, COOKIE, HOST, SET_COOKIE,
};
use axum::http::request::Parts;
use axum::http::{HeaderName, HeaderValue, Method};
use axum::response::Response;
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use model::language::Language;
use model::refusal::{Code, Refusal};
use shop::identity::Identity;

use super::{Site, security};

const SHOPPER_COOKIE: &str = "shopper";
const LANGUAGE_COOKIE: &str = "language";
const COOKIE_LASTS: Duration = Duration::days(365);

/// Refuses if the caller is one new visitor too many, or their session cannot be checked.
pub async fn identify(site: &Site, request: &Parts) -> Result<Arc<Caller>, Refusal> {
    let address = site.proxies.client(peer(request), &request.headers);
    let token = header(request, AUTHORIZATION).and_then(|text| text.split_once(' '));
    let has_admin_token = token.is_some_and(|(scheme, token)| {
        scheme.eq_ignore_ascii_case("bearer") && site.admin_token.matches(token)
    });
    let who = match cookie(request, SHOPPER_COOKIE) {
        // The merchant's scripts keep no cookie, and must get through when their address is crowded.
        None if has_admin_token => Identity::guest(&site.shop.store, address),
        cookie => site.shop.identify(cookie, address).await.map_err(|_| Code::Unavailable)??,
    };
    let scheme = if is_https(site, request) { "https" } else { "http" };
    let host = header(request, HOST).unwrap_or("localhost");
    Ok(Arc::new(Caller {
        shop: site.shop.clone(),
        who,
        language: language(request),
        origin: site.public_url.clone().unwrap_or_else(|| format!("{scheme}://{host}")),
        has_admin_token,
        is_plain_form: is_plain_form(request),
        wishes: Wishes::default(),
    }))
}

pub fn is_https(site: &Site, request: &Parts) -> bool {
    site.public_url.as_ref().is_some_and(|url| url.starts_with("https:"))
        || site.proxies.is_https(peer(request), &request.headers)
}

pub fn is_plain_form(request: &Parts) -> bool {
    request.method == Method::POST
        && header(request, ACCEPT).is_some_and(|types| types.contains("text/html"))
}

fn peer(request: &Parts) -> IpAddr {
    *request.extensions.get().expect("the listener notes each request's peer")
}

/// The last step of every reply that is for one caller only.
pub fn personalize(caller: &Caller, mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    security::guard(headers);
    let mut set = |name, value: String| {
        let cookie = Cookie::build((name, value)).path("/").max_age(COOKIE_LASTS).http_only(true);
        let cookie = cookie.same_site(SameSite::Lax).secure(caller.origin.starts_with("https:"));
        headers.append(SET_COOKIE, cookie.to_string().try_into().expect("cookies are ASCII"));
    };
    let who = caller.wishes.identity.get().unwrap_or(&caller.who);
    if let Some(sealed) = who.fresh_cookie(caller.store()) {
        set(SHOPPER_COOKIE, sealed);
    }
    if let Some(language) = caller.wishes.language.get() {
        set(LANGUAGE_COOKIE, language.tag().to_owned());
    }
    response
}

pub fn header(request: &Parts, name: HeaderName) -> Option<&str> {
    str::from_utf8(request.headers.get(name)?.as_bytes()).ok()
}

fn cookie<'a>(request: &'a Parts, name: &str) -> Option<&'a str> {
    let lines = request.headers.get_all(COOKIE).into_iter();
    let lines = lines.filter_map(|line| str::from_utf8(line.as_bytes()).ok());
    lines.flat_map(Cookie::split_parse).flatten().find(|cookie| cookie.name() == name)?.value_raw()
}

/// What the switch was last set to, or else the first of the browser's that the shop speaks.
pub fn language(request: &Parts) -> Language {
    let preferred = || {
        let tags = accept_language::parse(header(request, ACCEPT_LANGUAGE)?);
        tags.iter().find_map(|tag| Language::from_tag(tag))
    };
    let chosen = cookie(request, LANGUAGE_COOKIE).and_then(Language::from_tag);
    chosen.or_else(preferred).unwrap_or_default()
}
