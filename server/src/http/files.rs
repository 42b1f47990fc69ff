//! Files in and out, which do not fit server functions: pictures, imports and exports.

use std::sync::Arc;

use app::caller::Caller;
use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::{Path, Request, State};
use axum::http::StatusCode;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use bytes::Bytes;
use model::form::Form;
use model::id::{Handle, SaleId};
use model::import::{MAX_FILE_BYTES, Options};
use model::picture::{Size, UPLOADS};
use model::refusal::{Code, FieldError, Refusal};
use model::staff::Permission::{self, Manage, View, ViewOrders};
use shop::transfer::export::Export;
use tokio_util::io::ReaderStream;

use super::caller::{identify, language, query};
use super::cookies::personalize;
use super::{Shared, Site, refusal};

pub fn routes() -> Router<Arc<Site>> {
    Router::new()
        .route("/pictures/{name}", get(picture))
        .route("/favicon.ico", get(icon))
        .route(
            "/api/admin/picture",
            post(|site, request| as_admin(site, request, Manage, save_picture)),
        )
        .route("/api/admin/backup", get(|site, request| as_admin(site, request, Manage, backup)))
        .route("/api/admin/import", post(|site, request| as_admin(site, request, Manage, import)))
        .route(
            "/api/admin/export",
            get(|site, request| as_admin(site, request, ViewOrders, export)),
        )
}

/// Checks the permission before a byte of the body is read.
async fn as_admin<Reply>(
    State(site): Shared,
    request: Request,
    permission: Permission,
    handle: fn(Arc<Caller>, Form, Body) -> Reply,
) -> Response
where
    Reply: Future<Output = Result<Response, Refusal>>,
{
    let (request, body) = request.into_parts();
    let refuse = |refused| refusal::reply(language(&request), &refused);
    let caller = match identify(&site, &request)
        .await
        .and_then(|caller| caller.permit(permission).map(|()| caller))
    {
        Ok(caller) => caller,
        Err(refused) => return refuse(refused),
    };
    personalize(
        &site,
        &caller,
        handle(caller.clone(), query(&request), body).await.unwrap_or_else(refuse),
    )
}

async fn save_picture(caller: Arc<Caller>, _: Form, body: Body) -> Result<Response, Refusal> {
    let upload = read(body, model::catalog::MAX_PICTURE_BYTES).await?;
    let url = caller.shop.save_picture(upload).await.map_err(failure)??;
    Ok(Json(serde_json::json!({ "url": url })).into_response())
}

async fn import(caller: Arc<Caller>, query: Form, body: Body) -> Result<Response, Refusal> {
    let (options, file) = (Options::parse(&query)?, read(body, MAX_FILE_BYTES).await?);
    // In a task of its own, so that closing the page does not leave half an import.
    let report = tokio::spawn(async move { caller.shop.import(file, options, &|_, _| ()).await });
    Ok(Json(report.await.map_err(|_| Code::Unavailable)?.map_err(failure)?).into_response())
}

async fn export(caller: Arc<Caller>, query: Form, _: Body) -> Result<Response, Refusal> {
    let (what, name) = match query.text("what") {
        Some("catalog") => (Export::Catalog, "catalog"),
        Some("subscribers") => (Export::Subscribers(caller.origin.clone()), "subscribers"),
        Some("orders") => (Export::Orders, "orders"),
        Some("winners") => (Export::Winners(query.required("sale", SaleId::parse)?), "winners"),
        _ => return Err(Refusal::invalid("what", FieldError::NotAChoice)),
    };
    caller.permit(match what {
        Export::Orders | Export::Winners(_) => ViewOrders,
        Export::Catalog => View,
        // Its links can unsubscribe people.
        Export::Subscribers(_) => Manage,
    })?;
    let mut csv = Vec::new();
    caller.shop.export(&what, &mut csv).await.map_err(failure)?;
    let saved_as = format!("attachment; filename=\"{name}-{}.csv\"", caller.store().today().date);
    Ok(([(CONTENT_TYPE, "text/csv; charset=utf-8"), (CONTENT_DISPOSITION, &saved_as)], csv)
        .into_response())
}

/// The latest daily one. It has the shop's secret, so it is the owner's alone.
async fn backup(caller: Arc<Caller>, _: Form, _: Body) -> Result<Response, Refusal> {
    caller.is_owner().then_some(()).ok_or(Refusal::about("scope", Code::Forbidden))?;
    let (_, path) = caller.shop.backups().pop().ok_or(Refusal::not_found("backup"))?;
    let file = tokio::fs::File::open(&path).await.map_err(|error| failure(error.into()))?;
    let saved_as =
        format!("attachment; filename=\"shop-{}\"", path.file_name().unwrap_or_default().display());
    let headers = [(CONTENT_TYPE, "application/x-tar"), (CONTENT_DISPOSITION, &saved_as)];
    Ok((headers, Body::from_stream(ReaderStream::new(file))).into_response())
}

async fn icon(State(site): Shared) -> Redirect {
    let logo = &site.shop.store.settings().brand.logo;
    Redirect::temporary(&if logo.starts_with(UPLOADS) && logo.is_ascii() {
        Size::Icon.of(logo)
    } else {
        "/favicon.svg".into()
    })
}

async fn picture(State(site): Shared, Path(name): Path<String>, request: Parts) -> Response {
    let (Ok(name), Ok(size)) =
        (Handle::parse(&name), query(&request).optional("size", Size::parse))
    else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let own_kind = if name.as_str().ends_with(".png") { "image/png" } else { "image/jpeg" };
    let kind = size.map_or(own_kind, ::import::picture::content_type);
    let headers = [
        (CONTENT_TYPE, kind),
        (CACHE_CONTROL, "max-age=31536000, immutable"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    match site.shop.picture(name.as_str(), size).await {
        Ok(bytes) => (headers, bytes).into_response(),
        Err(code) => refusal::with_status(&code.into(), ()),
    }
}

async fn read(body: Body, max_bytes: usize) -> Result<Bytes, Refusal> {
    let too_large = Refusal::invalid("file", FieldError::TooLarge(max_bytes as i64));
    if body.size_hint().lower() > max_bytes as u64 {
        return Err(too_large);
    }
    to_bytes(body, max_bytes).await.map_err(|_| too_large)
}

fn failure(error: shop::Error) -> Refusal {
    app::ApiError::from(error).0
}
