//! Accepts connections. `axum::serve` would leave `TCP_NODELAY` off, wait for ever for a request's
//! headers, and wait for ever at shutdown.

use std::io;
use std::net::IpAddr;
use std::pin::pin;
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use futures::FutureExt;
use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpSocket, TcpStream, lookup_host};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::Site;

/// Also how long an idle connection is kept. A proxy must give its own up first, and Caddy waits two minutes.
const HEADERS_TIMEOUT: Duration = Duration::from_secs(130);
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_HEADER_BYTES: usize = 64 * 1024;
/// Room for a crowd that connects all at once. The system may grant less.
const BACKLOG: u32 = 8192;

pub async fn bind(address: &str) -> io::Result<TcpListener> {
    let address = lookup_host(address).await?.next().ok_or(io::ErrorKind::AddrNotAvailable)?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Returns after `stopping`, once the requests under way have been answered.
pub async fn accept(mut listener: TcpListener, routes: Router, site: &Site) {
    let (connections, stopping) = (TaskTracker::new(), &site.stopping);
    while let Some((socket, peer)) =
        stopping.run_until_cancelled(Listener::accept(&mut listener)).await
    {
        let client = Some(peer.ip()).filter(|peer| !site.proxies.trust(*peer));
        let Ok(place) = site.load.connections.take(client) else {
            connections.spawn(timeout(Duration::from_secs(1), turn_away(socket)));
            continue;
        };
        let conversation = converse(socket, peer.ip(), routes.clone(), stopping.child_token());
        connections.spawn(conversation.map(move |()| drop(place)));
    }
    drop(listener);
    connections.close();
    _ = timeout(SHUTDOWN_TIMEOUT, connections.wait()).await;
}

async fn turn_away(mut socket: TcpStream) -> io::Result<()> {
    socket
        .write_all(
            b"HTTP/1.1 503 Service Unavailable\r\ncontent-length: 0\r\nconnection: close\r\n\r\n",
        )
        .await
}

async fn converse(socket: TcpStream, peer: IpAddr, routes: Router, stopping: CancellationToken) {
    _ = socket.set_nodelay(true);
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADERS_TIMEOUT);
    http.max_buf_size(MAX_HEADER_BYTES);
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer);
        routes.call(request)
    });
    let mut connection = pin!(http.serve_connection(TokioIo::new(socket), service));
    if stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        _ = connection.await;
    }
}
