//! One-click unsubscribing (RFC 8058): a mail provider posts here, with no cookie and from no page.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use model::id::OperationId;

use super::Shared;

pub async fn one_click(State(site): Shared, Path(token): Path<String>) -> StatusCode {
    let Ok(token) = OperationId::parse(&token) else { return StatusCode::NOT_FOUND };
    let Ok(_place) = site.load.admit("/unsubscribe") else {
        return StatusCode::SERVICE_UNAVAILABLE;
    };
    site.shop
        .store
        .unsubscribe(token.as_str())
        .await
        .map_or(StatusCode::SERVICE_UNAVAILABLE, |()| StatusCode::OK)
}
