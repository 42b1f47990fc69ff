//! What operators see: an id and a log line for each request, and metrics for Prometheus.
//!
//! Both name a request by its route. Its path and query could hold an order's key or a token.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use app::caller::permit;
use axum::extract::{Request, State};
use axum::http::header::CONTENT_TYPE;
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use leptos::server_fn::axum::server_fn_paths;
use model::staff::Permission;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use tracing::Instrument;

use super::caller::language;
use super::{Shared, admin, refusal};

const SECTIONS: &str = "/ /products /p /cart /checkout /orders /boards /sales /account /admin /checkin /prizes /wallet
    /pages /collections /sitemap.xml /email /mail /unsubscribe /withdraw /packets /likes /people /stage /lab /lessons /xray /live /pkg /demo /pictures /healthz /readyz /metrics /api";

pub struct Metrics {
    routes: std::collections::HashSet<&'static str>,
    requests: Family<Answered, Counter>,
    seconds: Family<[(&'static str, &'static str); 1], Histogram>,
    in_flight: Gauge,
    /// Starts anywhere, so that servers' ids differ.
    next_id: AtomicU64,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, prometheus_client::encoding::EncodeLabelSet)]
struct Answered {
    route: &'static str,
    status: u16,
}

impl Metrics {
    pub fn new() -> Self {
        let functions = server_fn_paths().map(|(path, _)| path);
        Self {
            routes: SECTIONS.split_whitespace().chain(functions).collect(),
            requests: Family::default(),
            seconds: Family::new_with_constructor(|| {
                Histogram::new(exponential_buckets(0.0005, 2.0, 14))
            }),
            in_flight: Gauge::default(),
            next_id: u64::from_str_radix(&store::random_token()[..16], 16)
                .unwrap_or_default()
                .into(),
        }
    }

    fn route_of(&self, path: &str) -> &'static str {
        let section = path.match_indices('/').nth(1).map_or(path, |(end, _)| &path[..end]);
        self.routes.get(path).or_else(|| self.routes.get(section)).unwrap_or(&"other")
    }
}

/// Counts down again even if the caller hangs up.
struct InFlight<'a>(&'a Gauge);

impl Drop for InFlight<'_> {
    fn drop(&mut self) {
        self.0.dec();
    }
}

pub async fn observe(State(site): Shared, request: Request, next: Next) -> Response {
    let (metrics, began) = (&site.metrics, Instant::now());
    let (route, id) = (
        metrics.route_of(request.uri().path()),
        format!("{:016x}", metrics.next_id.fetch_add(1, Relaxed)),
    );
    let span = tracing::error_span!("request", id, route);
    metrics.in_flight.inc();
    let _in_flight = InFlight(&metrics.in_flight);

    let mut response = next.run(request).instrument(span.clone()).await;

    let (status, seconds) = (response.status().as_u16(), began.elapsed().as_secs_f64());
    metrics.requests.get_or_create(&Answered { route, status }).inc();
    metrics.seconds.get_or_create(&[("route", route)]).observe(seconds);
    tracing::debug!(parent: &span, status, seconds, "answered");
    response.headers_mut().insert("x-request-id", id.try_into().expect("hexadecimal"));
    response
}

/// Answers while Redis is away too, which is when it is wanted most.
pub async fn report(State(site): Shared, request: Parts) -> Response {
    let admin = admin::of_request(&site, &request).await;
    if let Err(refused) = admin.and_then(|admin| permit(admin.as_ref(), Permission::View)) {
        return refusal::reply(language(&request), &refused);
    }
    let (mut registry, metrics) = (Registry::with_prefix("stampede"), &site.metrics);
    registry.register("requests", "Requests answered", metrics.requests.clone());
    registry.register("request_seconds", "Time to the head of the reply", metrics.seconds.clone());
    registry.register("requests_in_flight", "Requests being answered", metrics.in_flight.clone());

    let found = tokio::try_join!(
        site.shop.ledger_health(),
        site.shop.store.order_count(),
        site.shop.store.here_now()
    );
    let mut gauge =
        |name: &str, help: &str, value: i64| registry.register(name, help, ConstGauge::new(value));
    gauge("live_streams", "Open live streams", site.load.open_streams() as i64);
    gauge("redis_up", "Whether Redis answers", found.is_ok().into());
    if let Ok((ledger, orders, here)) = found {
        gauge("orders", "Orders and holds ever made, by all servers", orders as i64);
        gauge("shoppers_here", "Shoppers seen in the last 90 seconds, by all servers", here);
        gauge(
            "ledger_up",
            "Whether this server can feed the ledger",
            ledger.trouble.is_none().into(),
        );
        gauge("ledger_behind", "Events that the ledger has yet to take in", ledger.behind);
        gauge(
            "ledger_parked",
            "Orders that kept failing to reach the ledger",
            ledger.parked.len() as i64,
        );
    }
    let mut text = String::new();
    encode(&mut text, &registry).expect("a string can be written to");
    ([(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text)
        .into_response()
}
