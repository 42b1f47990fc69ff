//! Reads a request's body, before the request has a place among those being answered.

use std::net::IpAddr;
use std::pin::pin;
use std::time::Duration;

use axum::body::{Body, to_bytes};
use bytes::Bytes;
use model::refusal::{FieldError, Refusal};
use tokio::time::timeout;

use super::Site;

/// Nearly every body comes with its headers.
const PROMPT: Duration = Duration::from_millis(250);
const SLOWEST: Duration = Duration::from_secs(30);

/// `from` is `None` for the merchant.
pub async fn read(
    site: &Site,
    from: Option<IpAddr>,
    body: Body,
    max_bytes: usize,
) -> Result<Bytes, Refusal> {
    let mut whole = pin!(to_bytes(body, max_bytes));
    let read = match timeout(PROMPT, &mut whole).await {
        Ok(read) => read,
        Err(_) => {
            let _place = from.map(|from| site.load.slow_bodies.take(Some(from))).transpose()?;
            timeout(SLOWEST, whole)
                .await
                .map_err(|_| Refusal::invalid("form", FieldError::Malformed))?
        }
    };
    read.map_err(|_| Refusal::invalid("form", FieldError::TooLong(max_bytes as i64)))
}
