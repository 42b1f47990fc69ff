//! How a refusal travels: as JSON, or in the address of the page that a plain form goes back to.

use app::words::Words;
use axum::Json;
use axum::http::StatusCode;
use axum::http::header::RETRY_AFTER;
use axum::response::{IntoResponse, Response};
use model::language::Language;
use model::refusal::Refusal;
use serde::{Deserialize, Serialize};

/// Always the last part of the query. The app removes it from the address bar by the same name.
const PARAMETER: &str = "refused=";
const MAX_FIELD_NAME_BYTES: usize = 40;

/// A refusal as an address carries it.
#[derive(Serialize, Deserialize)]
pub struct Refused {
    #[serde(flatten)]
    pub refusal: Refusal,
    /// The action of the form that got it.
    #[serde(default)]
    pub form: String,
}

pub fn reply(language: Language, refusal: &Refusal) -> Response {
    #[derive(Serialize)]
    struct Body<'a> {
        #[serde(flatten)]
        refusal: &'a Refusal,
        message: String,
    }

    with_status(refusal, Json(Body { refusal, message: Words(language).refusal(refusal) }))
}

pub fn with_status(refusal: &Refusal, body: impl IntoResponse) -> Response {
    let status = StatusCode::from_u16(refusal.code.http_status()).unwrap_or_default();
    (status, refusal.wait_seconds().map(|seconds| [(RETRY_AFTER, seconds)]), body).into_response()
}

pub fn add_to_address(page: &str, form: &str, refusal: Refusal) -> String {
    let refused = Refused {
        refusal: Refusal { current: refusal.current.filter(is_a_country), ..refusal },
        form: form.to_owned(),
    };
    let json = serde_json::to_vec(&refused).unwrap_or_default();
    let value: String = form_urlencoded::byte_serialize(&json).collect();
    format!("{page}{}{PARAMETER}{value}", if page.contains('?') { '&' } else { '?' })
}

/// The one kind of value that an address may carry.
fn is_a_country(value: &String) -> bool {
    model::country::parse(value).as_ref() == Ok(value)
}

pub fn remove_from_address(page: &str) -> &str {
    page.split_once(PARAMETER).map_or(page, |(before, _)| before.trim_end_matches(['?', '&']))
}

/// Anyone can write an address. So it carries no message, and a field's name must look like one.
pub fn from_query(query: &str) -> Option<Refused> {
    let (_, json) = form_urlencoded::parse(&query.as_bytes()[query.find(PARAMETER)?..]).next()?;
    let is_a_name = |field: &String| {
        field.len() <= MAX_FIELD_NAME_BYTES
            && field.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    let is_plain = |Refused { refusal, .. }: &Refused| {
        refusal.current.iter().all(is_a_country) && refusal.field.iter().all(is_a_name)
    };
    serde_json::from_str(&json).ok().filter(is_plain)
}
