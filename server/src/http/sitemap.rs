//! The list of public pages, for search engines.

use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use model::feature::Feature;
use model::form::page_number;
use model::refusal::{Code, Refusal};
use shop::Shop;
use store::StoreError;

use super::caller::{client, origin, query};
use super::{Shared, Site, refusal};

/// The protocol's limit for one file. With more, the file lists its parts.
const MAX_URLS: usize = 50_000;
const MAX_SALES: usize = 24;

pub async fn robots(State(site): Shared, request: Parts) -> String {
    let origin = origin(&site, &request);
    format!(
        "User-agent: *\nDisallow: /api/\nDisallow: /live\nDisallow: /orders\n\nSitemap: {origin}/sitemap.xml\n"
    )
}

pub async fn sitemap(State(site): Shared, request: Parts) -> Response {
    let headers = [(CONTENT_TYPE, "application/xml"), (CACHE_CONTROL, "max-age=600")];
    match xml(&site, &request).await {
        Ok(xml) => (headers, xml).into_response(),
        Err(refused) => refusal::with_status(&refused, ()),
    }
}

async fn xml(site: &Site, request: &Parts) -> Result<String, Refusal> {
    let _place = site.load.admit(request.uri.path(), client(site, request), false)?;
    let _turn = site.load.turn_to_render(request.uri.path(), false).await;
    let paths = public_paths(&site.shop).await.map_err(|_| Code::Unavailable)?;
    let parts = Vec::from_iter(
        (1..=paths.len().div_ceil(MAX_URLS)).map(|part| format!("/sitemap.xml?part={part}")),
    );
    let (list, item, paths) = match query(request).optional("part", page_number)? {
        None if parts.len() > 1 => ("sitemapindex", "sitemap", &parts[..]),
        part => (
            "urlset",
            "url",
            paths.chunks(MAX_URLS).nth(part.unwrap_or(1) - 1).ok_or(Code::NotFound)?,
        ),
    };
    let origin = html_escape::encode_text(&origin(site, request)).into_owned();
    // Paths are percent-encoded already.
    let items: String =
        paths.iter().map(|path| format!("<{item}><loc>{origin}{path}</loc></{item}>\n")).collect();
    Ok(format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<{list} xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n{items}</{list}>\n"
    ))
}

async fn public_paths(shop: &Shop) -> Result<Vec<String>, StoreError> {
    let settings = shop.store.settings();
    let (sales, products) =
        tokio::try_join!(shop.sales_on_show(1, MAX_SALES), shop.listed_handles())?;
    let mut paths = Vec::from(["/", "/products", "/sales"].map(String::from));
    paths.extend(settings.features.has(Feature::Boards).then(|| "/boards".into()));
    paths.extend(settings.pages.iter().map(|page| page.path()));
    paths.extend(settings.collections.iter().map(|collection| collection.path()));
    paths.extend(
        sales
            .iter()
            .filter(|sale| !sale.is_called_off() && !sale.is_withdrawn())
            .map(|sale| sale.id.path()),
    );
    paths.extend(products.iter().map(|handle| handle.path()));
    Ok(paths)
}
