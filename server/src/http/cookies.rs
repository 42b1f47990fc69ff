//! The shop's three cookies.

use app::caller::Caller;
use axum::http::HeaderValue;
use axum::http::header::{CACHE_CONTROL, COOKIE, SET_COOKIE};
use axum::http::request::Parts;
use axum::response::Response;
use cookie::time::Duration;
use cookie::{Cookie, SameSite};

use super::{Site, security};

pub const SHOPPER: &str = "shopper";
pub const LANGUAGE: &str = "language";
pub const ADMIN: &str = "admin";

const A_YEAR: Duration = Duration::days(365);
const ADMIN_LASTS: Duration = Duration::days(30);

pub fn read<'a>(request: &'a Parts, name: &str) -> Option<&'a str> {
    let lines = request.headers.get_all(COOKIE).into_iter();
    let lines = lines.filter_map(|line| str::from_utf8(line.as_bytes()).ok());
    lines.flat_map(Cookie::split_parse).flatten().find(|cookie| cookie.name() == name)?.value_raw()
}

/// The last step of every reply that is for one caller only.
pub fn personalize(site: &Site, caller: &Caller, mut response: Response) -> Response {
    let (headers, store) = (response.headers_mut(), caller.store());
    headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    security::guard(headers);
    // A workshop may have an HTTPS address, and still has phones on its plain ones.
    let is_secure = caller.origin.starts_with("https:") && caller.workshop().is_err();
    let mut set = |name, value: String, lasts| {
        let cookie = Cookie::build((name, value)).path("/").max_age(lasts).http_only(true);
        let cookie = cookie.same_site(SameSite::Lax).secure(is_secure);
        headers.append(SET_COOKIE, cookie.to_string().try_into().expect("cookies are ASCII"));
    };
    if let Some(sealed) = caller.reply.identity.get().unwrap_or(&caller.who).fresh_cookie(store) {
        set(SHOPPER, sealed, A_YEAR);
    }
    if let Some(language) = caller.reply.language.get() {
        set(LANGUAGE, language.tag().to_owned(), A_YEAR);
    }
    let until = store.now() + ADMIN_LASTS.whole_seconds() * 1000;
    match caller.reply.admin.get() {
        Some(Some(admin)) => {
            set(ADMIN, site.admin_token.pass(store, until, admin.key_id()), ADMIN_LASTS)
        }
        Some(None) => set(ADMIN, String::new(), Duration::ZERO),
        None => {}
    }
    response
}
