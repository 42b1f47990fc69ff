//! Reads who is calling from a request's headers.

use std::net::IpAddr;
use std::sync::Arc;

use app::ClaimUnits;
use app::caller::{Admin, Caller, ReplyOptions};
use axum::http::header::{ACCEPT, ACCEPT_ENCODING, ACCEPT_LANGUAGE, HOST};
use axum::http::request::Parts;
use axum::http::{HeaderName, Method};
use leptos::server_fn::ServerFn;
use model::feature::Feature;
use model::form::Form;
use model::language::Language;
use model::refusal::{Code, Refusal};
use shop::identity::Identity;

use super::{Site, admin, cookies};

/// Refuses if the caller is one new visitor too many, their session cannot be checked, or this
/// server is too old for the shop's data.
pub async fn identify(site: &Site, request: &Parts) -> Result<Arc<Caller>, Refusal> {
    identify_as(site, request, admin::of_request(site, request).await?).await
}

pub fn client(site: &Site, request: &Parts) -> IpAddr {
    site.proxies.client(peer(request), &request.headers)
}

/// The same once it is known whether the caller is the merchant.
pub async fn identify_as(
    site: &Site,
    request: &Parts,
    admin: Option<Admin>,
) -> Result<Arc<Caller>, Refusal> {
    if site.shop.store.is_fenced_off() {
        return Err(Refusal::about("format", Code::Unavailable));
    }
    let address = client(site, request);
    site.shop
        .proxy_watch
        .note(peer(request), site.proxies.is_ignored(peer(request), &request.headers));
    let who = match cookies::read(request, cookies::SHOPPER) {
        // The merchant's scripts keep no cookie, and must get through when their address is crowded.
        None if admin.is_some() => Identity::guest(&site.shop.store, address),
        cookie if request.uri.path() == ClaimUnits::PATH => {
            site.shop.identify_claimant(cookie, address).await.map_err(|_| Code::Unavailable)??
        }
        cookie => site.shop.identify(cookie, address).await.map_err(|_| Code::Unavailable)??,
    };
    let action =
        site.workshop.as_ref().and_then(|workshop| Some((workshop, action_name(request)?)));
    let admission = match &action {
        Some((workshop, _)) => Some(workshop.admit(&who).await?),
        None => None,
    };
    let recorded = action.and_then(|(workshop, name)| workshop.recording(&who.shopper, name));
    let (shop, recording) =
        recorded.map_or_else(|| (site.shop.clone(), None), |(shop, tape)| (shop, Some(tape)));
    let shop = match &admin {
        Some(Admin::Staff(key)) => shop.through(shop.store.acting_as(key)),
        _ => shop,
    };
    let shop = if request.method == Method::POST {
        shop.through(shop.store.reached_from(address))
    } else {
        shop
    };
    Ok(Arc::new(Caller {
        shop,
        workshop: site.workshop.clone(),
        recording,
        admission,
        crowd: site.crowd.clone(),
        who,
        language: page_language(site, request, admin.is_some()),
        origin: origin(site, request),
        admin,
        is_plain_form: is_plain_form(request),
        reply: ReplyOptions::default(),
    }))
}

/// What the X-ray calls a request. `None` for the merchant's, and for those made in the background.
fn action_name(request: &Parts) -> Option<String> {
    let path = request.uri.path();
    let section = path.trim_start_matches("/api").split('/').nth(1)?;
    let is_left_out = ["admin", "stage", "lab", "lessons", "xray", "live"].contains(&section)
        && path != "/api/lab/run";
    (!is_left_out).then(|| format!("{} {path:.80}", request.method))
}

/// The shop's address, for links that are to be opened elsewhere.
pub fn origin(site: &Site, request: &Parts) -> String {
    if let Some(workshop) = &site.workshop {
        return workshop.join_at();
    }
    let scheme = if is_https(site, request) { "https" } else { "http" };
    let host = header(request, HOST).unwrap_or("localhost");
    site.public_url.clone().unwrap_or_else(|| format!("{scheme}://{host}"))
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

pub fn header(request: &Parts, name: HeaderName) -> Option<&str> {
    str::from_utf8(request.headers.get(name)?.as_bytes()).ok()
}

/// What the switch was last set to, or else the first of the browser's that the shop speaks.
pub fn language(request: &Parts) -> Language {
    wanted_language(request).unwrap_or_default()
}

/// A shop with one language speaks only that to its shoppers.
fn page_language(site: &Site, request: &Parts, is_admin: bool) -> Language {
    let settings = site.shop.store.settings();
    let may_choose = settings.features.has(Feature::SecondLanguage)
        || is_admin
        || request.uri.path().starts_with("/admin");
    may_choose.then(|| wanted_language(request)).flatten().unwrap_or(settings.policy.language)
}

fn wanted_language(request: &Parts) -> Option<Language> {
    let preferred = || {
        let tags = accept_language::parse(header(request, ACCEPT_LANGUAGE)?);
        tags.iter().find_map(|tag| Language::from_tag(tag))
    };
    let chosen = cookies::read(request, cookies::LANGUAGE).and_then(Language::from_tag);
    chosen.or_else(preferred)
}

/// Encodings are listed as languages are.
pub fn takes(request: &Parts, encoding: &str) -> bool {
    let listed =
        accept_language::parse_with_quality(header(request, ACCEPT_ENCODING).unwrap_or(""));
    listed.iter().any(|(name, quality)| name.eq_ignore_ascii_case(encoding) && *quality > 0.0)
}

pub fn query(request: &Parts) -> Form {
    form_urlencoded::parse(request.uri.query().unwrap_or("").as_bytes()).collect()
}
