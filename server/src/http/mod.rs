//! Which request goes where.

mod admin;
mod api;
mod assets;
mod body;
mod calendar;
mod caller;
mod cookies;
mod document;
mod files;
mod head;
mod listen;
mod live;
mod load;
mod metrics;
mod page;
mod page_cache;
mod payment;
mod proxy;
mod qr;
mod refusal;
mod security;
mod sign_in;
mod sitemap;
mod unsubscribe;

use std::sync::Arc;

use anyhow::Result;
use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::middleware::from_fn_with_state;
use axum::routing::{any, get};
use model::language::Language;
use model::refusal::Code;
use shop::Shop;
use shop::hot_cache::HotCache;
use store::StoreError;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use tower_http::compression::predicate::SizeAbove;
use tower_http::compression::{CompressionLayer, CompressionLevel};
use tower_http::csrf::CsrfLayer;

pub use self::assets::Assets;
pub use self::listen::bind;
pub use self::load::Load;
pub use self::metrics::Metrics;
use self::page_cache::SharedPage;
pub use self::proxy::Proxies;
use crate::admin_token::AdminToken;

/// What every handler shares.
pub struct Site {
    pub shop: Shop,
    pub workshop: Option<Arc<workshop::Workshop>>,
    pub crowd: Option<workshop::demo::Crowd>,
    pub assets: Assets,
    pub admin_token: AdminToken,
    pub public_url: Option<String>,
    pub proxies: Proxies,
    pub stopping: CancellationToken,
    pub load: Load,
    pub metrics: Metrics,
    /// By address and language.
    pub pages: HotCache<(String, Language), Arc<SharedPage>>,
}

type Shared = State<Arc<Site>>;

/// Serves until `site.stopping` says to stop.
pub async fn serve(listener: TcpListener, site: Site) -> Result<()> {
    any_spawner::Executor::init_tokio()?;
    let site = Arc::new(site);
    listen::accept(listener, routes(site.clone())?, &site).await;
    Ok(())
}

fn routes(site: Arc<Site>) -> Result<Router> {
    let gzip = CompressionLayer::new()
        .quality(CompressionLevel::Fastest)
        .compress_when(SizeAbove::new(1024));
    let same_site =
        site.public_url.iter().try_fold(CsrfLayer::new(), CsrfLayer::add_trusted_origin)?;
    let same_site = same_site
        .with_rejection_response(|_| refusal::reply(Language::En, &Code::Forbidden.into()));

    let pages = get(page::render).layer(gzip.clone());
    let with_sign_in =
        |routes: Router<_>, path| routes.route(path, pages.clone().post(sign_in::by_form));

    Ok(sign_in::PAGES
        .into_iter()
        .fold(Router::new(), with_sign_in)
        .route("/healthz", get("ok\n"))
        .route("/readyz", get(ready))
        .route("/metrics", get(metrics::report))
        .route("/api/{*function}", any(api::call).layer(same_site.clone()))
        .merge(files::routes().route_layer(same_site))
        .merge(payment::routes())
        .route("/unsubscribe/{token}", get(page::render).post(unsubscribe::one_click))
        .route("/sales/{id}/calendar.ics", get(calendar::event))
        .route("/qr.svg", get(qr::picture).layer(gzip.clone()))
        .route("/robots.txt", get(sitemap::robots))
        .route("/sitemap.xml", get(sitemap::sitemap).layer(gzip.clone()))
        .route("/live", get(live::stream))
        .route("/live/poll", get(live::poll).layer(gzip.clone()))
        .merge(assets::routes())
        .fallback(pages)
        .layer(from_fn_with_state(site.clone(), metrics::observe))
        .with_state(site))
}

async fn ready(State(site): Shared) -> (StatusCode, String) {
    let reason = match (site.shop.store.check_ready().await, site.shop.panicking_worker()) {
        (Ok(_), None) => return (StatusCode::OK, "ok\n".into()),
        (Ok(_), Some(worker)) => format!("a worker keeps panicking: {worker}"),
        (Err(error @ (StoreError::WrongFormat(_) | StoreError::Unsafe(_))), _) => error.to_string(),
        (Err(_), _) => "Redis does not answer".into(),
    };
    (StatusCode::SERVICE_UNAVAILABLE, reason + "\n")
}
