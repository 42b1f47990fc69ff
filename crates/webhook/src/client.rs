//! One signed POST. A redirect is an answer like any other, and is not followed.

use std::error::Error;
use std::io;
use std::time::{Duration, UNIX_EPOCH};

use base64::Engine;
use base64::prelude::BASE64_STANDARD as BASE64;
use bytes::Bytes;
use hmac::{Hmac, KeyInit, Mac};
use http::header::{CONTENT_TYPE, USER_AGENT};
use http::{Request, StatusCode};
use http_body_util::{BodyExt, Full, Limited};
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::client::legacy::{self, connect::dns::Name};
use hyper_util::rt::TokioExecutor;
use sha2::Sha256;
use tokio::time::timeout;
use tower::util::BoxCloneSyncService;

use crate::address::{check, receiver_url};

const TIMEOUT: Duration = Duration::from_secs(15);
/// Only the status counts. The body is read so that the connection can be used again.
const MAX_REPLY_BYTES: usize = 16 * 1024;
const BODY_TIMEOUT: Duration = Duration::from_secs(1);

type Resolver = BoxCloneSyncService<Name, std::vec::IntoIter<std::net::SocketAddr>, io::Error>;

pub struct Secret(pub Vec<u8>);

impl Secret {
    /// As a receiver's library takes it.
    pub fn reveal(&self) -> String {
        format!("whsec_{}", BASE64.encode(&self.0))
    }

    fn sign(&self, id: &str, seconds: u64, body: &str) -> String {
        let mac = Hmac::<Sha256>::new_from_slice(&self.0).expect("HMAC takes a key of any length");
        format!(
            "v1,{}",
            BASE64
                .encode(mac.chain_update(format!("{id}.{seconds}.{body}")).finalize().into_bytes())
        )
    }
}

/// For one receiver.
pub struct Client {
    http: legacy::Client<HttpsConnector<HttpConnector<Resolver>>, Full<Bytes>>,
    url: String,
    secret: Secret,
}

impl Client {
    /// Fails if this machine has no root certificates.
    pub fn new(url: &str, secret: Secret) -> io::Result<Self> {
        let url = receiver_url(url).map_err(|_| refusal())?;
        let is_https = url.scheme() == "https";
        // The addresses that are checked are the ones that are connected to.
        let resolve = tower::service_fn(move |name: Name| async move {
            let found = tokio::net::lookup_host((name.as_str(), 0)).await?;
            let safe = Vec::from_iter(found.filter(|socket| check(socket.ip(), is_https).is_ok()));
            if safe.is_empty() { Err(refusal()) } else { Ok(safe.into_iter()) }
        });
        let mut tcp = HttpConnector::new_with_resolver(Resolver::new(resolve));
        tcp.enforce_http(false);
        #[expect(deprecated, reason = "it means ring, which Redis, SQL and mail use too")]
        let tls = HttpsConnectorBuilder::new().with_native_roots()?.https_or_http().enable_http1();
        let http = legacy::Client::builder(TokioExecutor::new()).build(tls.wrap_connector(tcp));
        Ok(Self { http, url: url.into(), secret })
    }

    /// The error says why there was no answer.
    pub async fn send(&self, id: &str, body: String) -> Result<StatusCode, String> {
        let seconds = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let request = Request::post(&self.url)
            .header(CONTENT_TYPE, "application/json")
            .header(USER_AGENT, "Stampede")
            .header("webhook-id", id)
            .header("webhook-timestamp", seconds)
            .header("webhook-signature", self.secret.sign(id, seconds, &body));
        let request = request.body(body.into()).map_err(|error| error.to_string())?;
        let reply = timeout(TIMEOUT, self.http.request(request)).await;
        let reply = reply.map_err(|_| format!("no answer in {} s", TIMEOUT.as_secs()))?;
        let (head, body) = reply.map_err(|error| root_cause(&error))?.into_parts();
        _ = timeout(BODY_TIMEOUT, Limited::new(body, MAX_REPLY_BYTES).collect()).await;
        Ok(head.status)
    }
}

fn refusal() -> io::Error {
    io::Error::other("its address is not one that webhooks may go to")
}

fn root_cause(error: &dyn Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
