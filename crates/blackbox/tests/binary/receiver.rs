//! A merchant's program that takes webhooks, and checks each with Standard Webhooks' own library.

use std::convert::Infallible;
use std::sync::atomic::{AtomicU16, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use blackbox::{Expect, Server, text};
use http_body_util::{BodyExt, Full};
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{HeaderMap, Request, Response};
use hyper_util::rt::TokioIo;
use serde_json::Value;
use standardwebhooks::Webhook;
use testkit::eventually;
use tokio::net::TcpListener;

/// In place of a status.
pub const NEVER_ANSWERS: u16 = 0;

pub struct Receiver {
    pub id: String,
    secret: String,
    state: Arc<State>,
}

struct State {
    status: AtomicU16,
    requests: Mutex<Vec<(HeaderMap, Bytes)>>,
}

impl Receiver {
    pub async fn add_to(server: &Server, status: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/orders", listener.local_addr().unwrap());
        let state = Arc::new(State { status: status.into(), requests: Mutex::default() });
        let shared = state.clone();
        tokio::spawn(async move {
            while let Ok((socket, _)) = listener.accept().await {
                let state = shared.clone();
                let service = service_fn(move |request| answer(state.clone(), request));
                tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(socket), service));
            }
        });
        let added =
            server.merchant().0.post("/api/admin/webhook", &[("url", &url)]).await.accepted();
        Self { id: text(&added["id"]), secret: text(&added["secret"]), state }
    }

    pub fn answer_with(&self, status: u16) {
        self.state.status.store(status, SeqCst);
    }

    /// Waits for so many requests, and gives the `webhook-id` and the body of all that have come.
    pub async fn requests(&self, least: usize) -> Vec<(String, Value)> {
        eventually("the webhooks come", async || {
            self.state.requests.lock().unwrap().len() >= least
        })
        .await;
        let check = |(headers, body): &(HeaderMap, Bytes)| {
            Webhook::new(&self.secret).unwrap().verify(body, headers).unwrap();
            (
                headers["webhook-id"].to_str().unwrap().to_owned(),
                serde_json::from_slice(body).unwrap(),
            )
        };
        self.state.requests.lock().unwrap().iter().map(check).collect()
    }

    /// As the merchant sees them, newest first.
    pub async fn deliveries(&self, server: &Server) -> Value {
        let all = server.merchant().0.get("/api/admin/webhooks").await.accepted();
        all.as_array().unwrap().iter().find(|one| one["id"] == self.id).unwrap()["deliveries"]
            .clone()
    }
}

/// Every answer is a megabyte long, and would as a redirect lead back here.
async fn answer(
    state: Arc<State>,
    request: Request<Incoming>,
) -> Result<Response<Full<Bytes>>, Infallible> {
    let (head, body) = request.into_parts();
    let (body, status) = (body.collect().await.unwrap().to_bytes(), state.status.load(SeqCst));
    assert_eq!(head.uri, "/orders", "a redirect was followed");
    state.requests.lock().unwrap().push((head.headers, body));
    if status == NEVER_ANSWERS {
        std::future::pending::<()>().await;
    }
    let reply = Response::builder().status(status).header("location", "/elsewhere");
    Ok(reply.body(vec![b'x'; 1 << 20].into()).unwrap())
}
