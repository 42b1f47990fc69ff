//! Whether a request is the owner's, or a staff key's.

use app::caller::Admin;
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;
use model::refusal::{Code, Refusal};

use super::caller::{client, header};
use super::{Site, cookies};

/// By a token, or by the pass that signing in left in the browser.
pub async fn of_request(site: &Site, request: &Parts) -> Result<Option<Admin>, Refusal> {
    let store = &site.shop.store;
    if let Some((scheme, token)) =
        header(request, AUTHORIZATION).and_then(|text| text.split_once(' '))
        && scheme.eq_ignore_ascii_case("bearer")
        && let Some(admin) = Box::pin(with_token(site, request, token)).await?
    {
        return Ok(Some(admin));
    }
    match cookies::read(request, cookies::ADMIN)
        .and_then(|pass| site.admin_token.read_pass(store, pass))
    {
        Some(Some(key)) => Ok(Box::pin(store.staff_key(&key))
            .await
            .map_err(|_| Code::Unavailable)?
            .map(Admin::Staff)),
        owner => Ok(owner.map(|_| Admin::Owner)),
    }
}

pub async fn with_token(
    site: &Site,
    request: &Parts,
    token: &str,
) -> Result<Option<Admin>, Refusal> {
    let from = client(site, request);
    site.shop.may_offer_token(from)?;
    if site.admin_token.matches(token) {
        return Ok(Some(Admin::Owner));
    }
    let key = site.shop.store.staff_key_with(token).await.map_err(|_| Code::Unavailable)?;
    if key.is_none() {
        site.shop.note_wrong_token(from);
    }
    Ok(key.map(Admin::Staff))
}
