//! Reads who is calling from a request's headers, and writes the cookies that its reply needs.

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
use shop::identity::Identity;

use super::Site;

const SHOPPER_COOKIE: &str = "shopper";
const LANGUAGE_COOKIE: &str = "language";
const COOKIE_LASTS: Duration = Duration::days(365);

pub fn identify(site: &Site, request: &Parts) -> Arc<Caller> {
    let token = header(request, AUTHORIZATION).and_then(|text| text.split_once(' '));
    let host = header(request, HOST).unwrap_or("localhost");
    Arc::new(Caller {
        shop: site.shop.clone(),
        who: Identity::of(&site.shop.store, cookie(request, SHOPPER_COOKIE)),
        language: language(request).unwrap_or_default(),
        origin: site.public_url.clone().unwrap_or_else(|| format!("http://{host}")),
        has_admin_token: token.is_some_and(|(scheme, token)| {
            scheme.eq_ignore_ascii_case("bearer") && site.admin_token.matches(token)
        }),
        is_plain_form: request.method == Method::POST
            && header(request, ACCEPT).is_some_and(|types| types.contains("text/html")),
        wishes: Wishes::default(),
    })
}

/// The last step of every reply that is for one caller only.
pub fn personalize(caller: &Caller, mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    let mut set = |name, value: String| {
        let cookie = Cookie::build((name, value)).path("/").max_age(COOKIE_LASTS).http_only(true);
        let cookie = cookie.same_site(SameSite::Lax).secure(caller.origin.starts_with("https:"));
        headers.append(SET_COOKIE, cookie.to_string().try_into().expect("cookies are ASCII"));
    };
    if let Some(sealed) = caller.who.fresh_cookie(caller.store()) {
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
fn language(request: &Parts) -> Option<Language> {
    cookie(request, LANGUAGE_COOKIE).and_then(Language::from_tag).or_else(|| {
        let preferred = accept_language::parse(header(request, ACCEPT_LANGUAGE)?);
        preferred.iter().find_map(|tag| Language::from_tag(tag))
    })
}
