//! What comes back from Stripe: its webhooks, and the shopper.

use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::request::Parts;
use axum::http::{HeaderName, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use model::id::OrderId;
use model::refusal::{Code, Refusal};
use shop::payment::WebhookError;

use super::caller::{client, header, identify, language, query};
use super::cookies::personalize;
use super::{Shared, Site, body, refusal};

const MAX_EVENT_BYTES: usize = 1024 * 1024;

pub fn routes() -> Router<Arc<Site>> {
    Router::new()
        .route("/api/stripe/webhook", post(webhook))
        .route("/orders/{id}/return", get(come_back))
}

async fn webhook(State(site): Shared, request: Parts, body: Body) -> Response {
    let body = match body::read(&site, Some(client(&site, &request)), body, MAX_EVENT_BYTES).await {
        Ok(body) => body,
        Err(refused) => return refusal::reply(language(&request), &refused),
    };
    let signature = header(&request, HeaderName::from_static("stripe-signature")).unwrap_or("");
    let (status, code, message) = match site.shop.hear_webhook(signature, &body).await {
        Ok(()) => return axum::Json(serde_json::json!({})).into_response(),
        Err(WebhookError::Failed(error)) => {
            tracing::warn!("a webhook from Stripe: {error}");
            (StatusCode::SERVICE_UNAVAILABLE, Code::Unavailable, "Send it again.".into())
        }
        Err(error) => (StatusCode::BAD_REQUEST, Code::Invalid, error.to_string()),
    };
    (status, axum::Json(serde_json::json!({ "code": code, "message": message }))).into_response()
}

/// Always a redirect, so the order's key stays out of its owner's history.
async fn come_back(State(site): Shared, Path(id): Path<String>, request: Parts) -> Response {
    let key = query(&request).required("key", OrderId::parse);
    let (Ok(id), Ok(key)) = (OrderId::parse(&id), key) else {
        return Redirect::to("/orders").into_response();
    };
    let find = async {
        let (_place, caller) = (
            site.load.admit(request.uri.path(), client(&site, &request), false)?,
            identify(&site, &request).await?,
        );
        let path = caller.shop.come_back(caller.shopper(), &id, key.as_str()).await;
        let path = path.map_err(|_| Refusal::from(Code::Unavailable))??;
        Ok::<_, Refusal>(personalize(&site, &caller, Redirect::to(&path).into_response()))
    };
    // The order's page has the words for whatever went wrong.
    find.await.unwrap_or_else(|_| Redirect::to(&format!("{}?key={key}", id.path())).into_response())
}
