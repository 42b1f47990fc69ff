//! Whether a request is the owner's, or a staff key's.

use app::caller::Admin;
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;
use model::refusal::{Code, Refusal};

use super::caller::header;
use super::{Site, cookies};

/// By a token, or by the pass that signing in left in the browser.
pub async fn of_request(site: &Site, request: &Parts) -> Result<Option<Admin>, Refusal> {
    let store = &site.shop.store;
    if let Some((scheme, token)) =
        header(request, AUTHORIZATION).and_then(|text| text.split_once(' '))
        && scheme.eq_ignore_ascii_case("bearer")
        && let Some(admin) = with_token(site, token).await?
    {
        return Ok(Some(admin));
    }
    match cookies::read(request, cookies::ADMIN)
        .and_then(|pass| site.admin_token.read_pass(store, pass))
    {
        Some(Some(key)) => {
            Ok(store.staff_key(&key).await.map_err(|_| Code::Unavailable)?.map(Admin::Staff))
        }
        owner => Ok(owner.map(|_| Admin::Owner)),
    }
}

pub async fn with_token(site: &Site, token: &str) -> Result<Option<Admin>, Refusal> {
    if site.admin_token.matches(token) {
        return Ok(Some(Admin::Owner));
    }
    Ok(site
        .shop
        .store
        .staff_key_with(token)
        .await
        .map_err(|_| Code::Unavailable)?
        .map(Admin::Staff))
}
