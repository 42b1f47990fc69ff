use std::collections::BTreeMap;
use std::fmt::Display;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use anyhow::Result;
use bytes::Bytes;
use http::header::{CONTENT_TYPE, COOKIE, HOST, SET_COOKIE};
use http::{HeaderMap, HeaderValue, Method, Request, Response};
use http_body_util::{BodyExt, Full};
use hyper::body::Incoming;
use hyper::client::conn::http1::{self, SendRequest};
use hyper_util::rt::TokioIo;
use serde_json::Value;
use tokio::net::{TcpSocket, TcpStream};
use tokio::time::timeout;

const TIMEOUT: Duration = Duration::from_secs(30);

pub type Fields<'a> = [(&'a str, &'a (dyn Display + Sync))];

/// One shopper: a cookie, and a connection that is kept open.
pub struct Client {
    address: SocketAddr,
    source: Option<IpAddr>,
    headers: HeaderMap,
    connection: Option<SendRequest<Full<Bytes>>>,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Bytes,
}

impl Client {
    pub fn new(address: SocketAddr) -> Self {
        Self { address, source: None, headers: HeaderMap::new(), connection: None }.at(address)
    }

    /// The same shopper at another server, or in another tab.
    pub fn at(&self, address: SocketAddr) -> Self {
        Self { address, ..self.twin() }.with_header(HOST.as_str(), &address.to_string())
    }

    /// The same, on a connection of its own.
    pub fn twin(&self) -> Self {
        Self { headers: self.headers.clone(), connection: None, ..*self }
    }

    /// Connects from another of this machine's IPv4 addresses, such as 127.0.0.2.
    #[must_use]
    pub fn with_source(&self, source: IpAddr) -> Self {
        Self { source: Some(source), ..self.twin() }
    }

    /// Sends this header with every request.
    #[must_use]
    pub fn with_header(mut self, name: &'static str, value: &str) -> Self {
        self.set_header(name, value);
        self
    }

    pub fn set_header(&mut self, name: &'static str, value: &str) {
        self.headers.insert(name, value.parse().expect("a valid header"));
    }

    /// Becomes a new shopper, on the same connection.
    pub fn forget_cookie(&mut self) {
        self.headers.remove(COOKIE);
    }

    pub fn cookie(&self) -> Option<HeaderValue> {
        self.headers.get(COOKIE).cloned()
    }

    /// Becomes another shopper, on the same connection.
    pub fn use_cookie(&mut self, cookie: HeaderValue) {
        self.headers.insert(COOKIE, cookie);
    }

    pub async fn get(&mut self, path: &str) -> Result<Reply> {
        timeout(TIMEOUT, async { Reply::read(self.open(path).await?).await }).await?
    }

    /// Leaves the body unread, for a stream.
    pub async fn open(&mut self, path: &str) -> Result<Response<Incoming>> {
        self.send(Request::get(path).body(Full::default())?).await
    }

    /// Of fields with one name, only the last is sent.
    pub async fn post(&mut self, path: &str, fields: &Fields<'_>) -> Result<Reply> {
        let fields: BTreeMap<_, _> =
            fields.iter().map(|(name, value)| (name, value.to_string())).collect();
        let body = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        self.post_bytes(path, body.into()).await
    }

    pub async fn post_bytes(&mut self, path: &str, body: Bytes) -> Result<Reply> {
        let request = Request::builder().method(Method::POST).uri(path);
        let request = request.header(CONTENT_TYPE, "application/x-www-form-urlencoded");
        let request = request.body(Full::new(body))?;
        timeout(TIMEOUT, async { Reply::read(self.send(request).await?).await }).await?
    }

    async fn send(&mut self, mut request: Request<Full<Bytes>>) -> Result<Response<Incoming>> {
        request.headers_mut().extend(self.headers.clone());
        let mut connection = match self.connection.take() {
            Some(connection) if !connection.is_closed() => connection,
            _ => connect(self.address, self.source).await?,
        };
        connection.ready().await?;
        let response = connection.send_request(request).await?;
        self.connection = Some(connection);
        let cookies = response.headers().get_all(SET_COOKIE).iter().flat_map(HeaderValue::to_str);
        let mut cookies = cookies.filter_map(|cookie| cookie.split(';').next());
        if let Some(cookie) = cookies.find(|cookie| cookie.starts_with("shopper=")) {
            self.headers.insert(COOKIE, cookie.parse()?);
        }
        Ok(response)
    }
}

async fn connect(address: SocketAddr, source: Option<IpAddr>) -> Result<SendRequest<Full<Bytes>>> {
    let socket = match source {
        Some(source) => {
            let socket = TcpSocket::new_v4()?;
            socket.bind((source, 0).into())?;
            socket.connect(address).await?
        }
        None => TcpStream::connect(address).await?,
    };
    socket.set_nodelay(true)?;
    let (sender, connection) = http1::handshake(TokioIo::new(socket)).await?;
    tokio::spawn(connection);
    Ok(sender)
}

impl Reply {
    async fn read(response: Response<Incoming>) -> Result<Self> {
        let (head, body) = response.into_parts();
        let body = body.collect().await?.to_bytes();
        Ok(Self { status: head.status.as_u16(), headers: head.headers, body })
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.body).unwrap_or_default()
    }

    /// `Null` if the body is not JSON.
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_default()
    }

    /// Empty if the reply has no such header.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
    }
}
