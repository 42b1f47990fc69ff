//! Fetches a file from an address that someone else chose, within limits on size, time and redirects.

mod address;

use std::error::Error;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use bytes::Bytes;
use http::Request;
use http::header::{ACCEPT, LOCATION, USER_AGENT};
use http_body_util::{BodyExt, Empty, Limited};
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::client::legacy::{self, connect::dns::Name};
use hyper_util::rt::TokioExecutor;
use tower::util::BoxCloneSyncService;
use url::{Host, Url};

pub use crate::address::is_public;

const TIMEOUT: Duration = Duration::from_secs(30);
const MAX_REDIRECTS: usize = 5;
const NOT_PUBLIC: &str = "its address is not a public one";

type Resolver = BoxCloneSyncService<Name, std::vec::IntoIter<SocketAddr>, io::Error>;

pub struct Client {
    http: legacy::Client<HttpsConnector<HttpConnector<Resolver>>, Empty<Bytes>>,
    is_allowed: fn(IpAddr) -> bool,
    pub timeout: Duration,
}

impl Client {
    /// Fails if this machine has no root certificates.
    pub fn new(is_allowed: fn(IpAddr) -> bool) -> io::Result<Self> {
        // A name is judged by the very addresses that are connected to, so it cannot change in between.
        let resolve = tower::service_fn(move |name: Name| async move {
            let mut found = Vec::from_iter(tokio::net::lookup_host((name.as_str(), 0)).await?);
            found.retain(|socket| is_allowed(socket.ip()));
            if found.is_empty() { Err(io::Error::other(NOT_PUBLIC)) } else { Ok(found.into_iter()) }
        });
        let mut tcp = HttpConnector::new_with_resolver(Resolver::new(resolve));
        tcp.enforce_http(false);
        #[expect(deprecated, reason = "it means ring, which Redis, SQL and mail use too")]
        let tls = HttpsConnectorBuilder::new().with_native_roots()?.https_or_http().enable_http1();
        let http = legacy::Client::builder(TokioExecutor::new()).build(tls.wrap_connector(tcp));
        Ok(Self { http, is_allowed, timeout: TIMEOUT })
    }

    /// The error says why there is no file.
    pub async fn get(&self, address: &str, max_bytes: usize) -> Result<Bytes, String> {
        let fetched = tokio::time::timeout(self.timeout, self.follow(address, max_bytes)).await;
        let fetched =
            fetched.map_err(|_| format!("it took more than {} s", self.timeout.as_secs()))?;
        fetched.map_err(|error| {
            std::iter::successors(Some(&*error as &dyn Error), |error| (*error).source())
                .last()
                .map(ToString::to_string)
                .unwrap_or_default()
        })
    }

    async fn follow(
        &self,
        address: &str,
        max_bytes: usize,
    ) -> Result<Bytes, Box<dyn Error + Send + Sync>> {
        let mut url = Url::parse(address)?;
        for _ in 0..=MAX_REDIRECTS {
            let is_allowed = match url.host().filter(|_| ["http", "https"].contains(&url.scheme()))
            {
                Some(Host::Ipv4(address)) => (self.is_allowed)(address.into()),
                Some(Host::Ipv6(address)) => (self.is_allowed)(address.into()),
                name => name.is_some(),
            };
            if !is_allowed {
                return Err(NOT_PUBLIC.into());
            }
            let request = Request::get(url.as_str())
                .header(USER_AGENT, "Stampede")
                .header(ACCEPT, "image/jpeg,image/png,image/webp,*/*;q=0.5");
            let (head, body) = self.http.request(request.body(Empty::new())?).await?.into_parts();
            match head.headers.get(LOCATION).filter(|_| head.status.is_redirection()) {
                Some(next) => url = url.join(str::from_utf8(next.as_bytes())?)?,
                None if head.status.is_success() => {
                    return Ok(Limited::new(body, max_bytes).collect().await?.to_bytes());
                }
                None => return Err(format!("the site answered {}", head.status).into()),
            }
        }
        Err(format!("it redirects more than {MAX_REDIRECTS} times").into())
    }
}
