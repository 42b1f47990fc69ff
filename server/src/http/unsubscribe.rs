//! One-click unsubscribing (RFC 8058): a mail provider posts here, with no cookie and from no page.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::http::request::Parts;
use model::id::OperationId;

use super::Shared;
use super::caller::client;

pub async fn one_click(
    State(site): Shared,
    Path(token): Path<String>,
    request: Parts,
) -> StatusCode {
    let Ok(token) = OperationId::parse(&token) else { return StatusCode::NOT_FOUND };
    let Ok(_place) = site.load.admit("/unsubscribe", client(&site, &request), false) else {
        return StatusCode::SERVICE_UNAVAILABLE;
    };
    site.shop
        .store
        .unsubscribe(token.as_str())
        .await
        .map_or(StatusCode::SERVICE_UNAVAILABLE, |()| StatusCode::OK)
}
