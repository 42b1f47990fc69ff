//! Requests to Stripe, and what can go wrong with them.

use std::time::Duration;

use bytes::Bytes;
use http::header::{AUTHORIZATION, CONTENT_TYPE};
use http::{Request, StatusCode};
use http_body_util::{BodyExt, Full, Limited};
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy::{self, connect::HttpConnector};
use hyper_util::rt::TokioExecutor;
use serde::Deserialize;
use serde::de::DeserializeOwned;

pub const API: &str = "https://api.stripe.com";
const VERSION: &str = "2026-12-16.endive";
const TIMEOUT: Duration = Duration::from_secs(8);
const MAX_REPLY_BYTES: usize = 4_000_000;
const MAX_PAGES: usize = 200;

pub(crate) type Fields = Vec<(String, String)>;

/// Has no `Debug`, so its key cannot reach a log.
pub struct Client {
    http: legacy::Client<HttpsConnector<HttpConnector>, Full<Bytes>>,
    api: String,
    key: String,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// What was asked for may still have been done.
    #[error("Stripe did not answer: {0}")]
    Away(String),
    /// Stripe's own message has part of the key in it.
    #[error("Stripe does not accept the key")]
    Key,
    /// The same request may succeed later.
    #[error("Stripe answered {status}: {message}")]
    Busy { status: u16, message: String },
    /// The same request never will.
    #[error("Stripe refused: {message}")]
    Refused { code: String, message: String },
}

impl Client {
    /// Fails if this machine has no root certificates.
    pub fn new(api: &str, key: &str) -> std::io::Result<Self> {
        #[expect(deprecated, reason = "it means ring, which Redis, SQL and mail use too")]
        let tls = HttpsConnectorBuilder::new().with_native_roots()?;
        let connector = tls.https_or_http().enable_http1().build();
        let http = legacy::Client::builder(TokioExecutor::new()).build(connector);
        Ok(Self { http, api: api.to_owned(), key: key.to_owned() })
    }

    pub fn api(&self) -> &str {
        &self.api
    }

    pub fn is_test(&self) -> bool {
        self.key.contains("_test_")
    }

    pub(crate) async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, Error> {
        self.send(Request::get(format!("{}/v1/{path}", self.api)), String::new()).await
    }

    /// For about a day, Stripe answers a repeat of `key` as it answered the first.
    pub(crate) async fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        key: Option<&str>,
        fields: &Fields,
    ) -> Result<T, Error> {
        let request = Request::post(format!("{}/v1/{path}", self.api))
            .header(CONTENT_TYPE, "application/x-www-form-urlencoded");
        let request =
            key.iter().fold(request, |request, key| request.header("Idempotency-Key", *key));
        self.send(request, encode(fields)).await
    }

    /// Every page of a list, newest first.
    pub(crate) async fn list<T: DeserializeOwned>(
        &self,
        path: &str,
        filter: (&str, &str),
        id: fn(&T) -> &str,
    ) -> Result<Vec<T>, Error> {
        #[derive(Deserialize)]
        struct Page<T> {
            data: Vec<T>,
            has_more: bool,
        }
        let mut all = Vec::new();
        for _ in 0..MAX_PAGES {
            let after = all.last().map(|last| ("starting_after", id(last)));
            let query = encode([filter, ("limit", "100")].iter().chain(&after));
            let page: Page<T> = self.get(&format!("{path}?{query}")).await?;
            all.extend(page.data);
            if !page.has_more {
                return Ok(all);
            }
        }
        Err(Error::Away(format!("its list of {path} is longer than {MAX_PAGES} pages")))
    }

    async fn send<T: DeserializeOwned>(
        &self,
        request: http::request::Builder,
        body: String,
    ) -> Result<T, Error> {
        let request = request
            .header(AUTHORIZATION, format!("Bearer {}", self.key))
            .header("Stripe-Version", VERSION);
        let exchange = async {
            let (head, body) = self.http.request(request.body(body.into())?).await?.into_parts();
            let body = Limited::new(body, MAX_REPLY_BYTES).collect().await?.to_bytes();
            Ok::<_, Box<dyn std::error::Error + Send + Sync>>((head.status, body))
        };
        let answer = tokio::time::timeout(TIMEOUT, exchange).await;
        let (status, body) = answer.map_err(away)?.map_err(away)?;
        if status.is_success() {
            serde_json::from_slice(&body).map_err(away)
        } else {
            Err(failure(status, &body))
        }
    }
}

fn away(error: impl ToString) -> Error {
    Error::Away(error.to_string())
}

fn failure(status: StatusCode, body: &[u8]) -> Error {
    let body: serde_json::Value = serde_json::from_slice(body).unwrap_or_default();
    let text = |name: &str| body["error"][name].as_str().unwrap_or_default().to_owned();
    let is_final = matches!(&*text("type"), "invalid_request_error" | "card_error");
    match status.as_u16() {
        401 => Error::Key,
        403 => Error::Busy { status: 403, message: "the key lacks a permission".into() },
        400 | 402 | 404 if is_final && text("code") != "rate_limit" => {
            Error::Refused { code: text("code"), message: text("message") }
        }
        status => Error::Busy { status, message: text("message") },
    }
}

fn encode<'a, N: AsRef<str> + 'a, V: AsRef<str> + 'a>(
    fields: impl IntoIterator<Item = &'a (N, V)>,
) -> String {
    form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish()
}

/// Turns `[("a", 1)]` into owned text.
pub(crate) fn fields<const N: usize>(pairs: [(&str, &dyn ToString); N]) -> Fields {
    pairs.iter().map(|(name, value)| ((*name).to_owned(), value.to_string())).collect()
}
