//! QR codes, only ever of this shop's own pages.

use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use model::form::{local_path, single_line};
use qrcode::QrCode;
use qrcode::render::svg;

use super::caller::{language, origin, query};
use super::{Shared, refusal, security};

pub async fn picture(State(site): Shared, request: Parts) -> Response {
    let path = query(&request).required("path", |text: &str| local_path(&single_line(200)(text)?));
    let code = path.map(|path| QrCode::new(origin(&site, &request) + &path));
    let mut response = match code {
        Ok(Ok(code)) => {
            let headers = [(CONTENT_TYPE, "image/svg+xml"), (CACHE_CONTROL, "private, max-age=60")];
            (headers, code.render::<svg::Color>().build()).into_response()
        }
        Ok(Err(_)) => refusal::reply(language(&request), &model::refusal::Code::NotFound.into()),
        Err(refused) => refusal::reply(language(&request), &refused),
    };
    security::guard(response.headers_mut());
    response
}
