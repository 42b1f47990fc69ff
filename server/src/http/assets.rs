//! The files that a browser needs. A release build has them inside it; a debug build reads them
//! from the checkout as it starts.

use std::collections::HashMap;
use std::io::Read;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, VARY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use bytes::Bytes;
use flate2::{Compression, read::GzEncoder};
use import::picture::{content_type, render};
use model::picture::Size;
use rust_embed::{Embed, EmbeddedFile};
use sha2::{Digest, Sha256};

use super::caller::{query, takes};
use super::{Shared, Site};

/// What cargo-leptos made, with `public/`.
#[derive(Embed)]
#[folder = "../target/site"]
#[allow_missing = true]
struct Built;

#[derive(Embed)]
#[folder = "../target/pictures"]
#[prefix = "demo/"]
#[allow_missing = true]
struct DemoPictures;

const CHUNK_LIST: &str = "pkg/__wasm_split_manifest.json";

pub const PAGE_SCRIPT: &str = "page.js";
/// What starts the WASM, and what every page does without it. Each part is a block, and so
/// keeps its names to itself.
const PAGE_SOURCE: &str = concat!(
    "{\n",
    include_str!("scripts/start.js"),
    "}\n{\n",
    include_str!("scripts/drafts.js"),
    "}\n{\n",
    include_str!("scripts/place.js"),
    "}\n{\n",
    include_str!("scripts/taps.js"),
    "}\n{\n",
    include_str!("scripts/zoom.js"),
    "}\n",
);

pub struct Assets {
    /// By URL path.
    files: HashMap<String, Asset>,
    /// `/pkg/HASH`. It changes with any of the files, so browsers can keep them for ever.
    package: String,
    /// By the name of its lazy function.
    chunks: HashMap<String, Chunk>,
}

/// The WASM files that a lazy function needs, ready to go into a page.
pub struct Chunk {
    /// With spaces between them.
    urls: String,
    /// HTML.
    pub preloads: String,
}

struct Asset {
    content_type: String,
    plain: Bytes,
    gzipped: OnceLock<Bytes>,
    /// Of one of the demo's pictures.
    preview: OnceLock<Bytes>,
}

impl Assets {
    /// Only `./x` knows that the files are whole and current: see `build.rs`.
    pub fn load() -> Result<Self> {
        let chunk_list = option_env!("STAMPEDE_HAS_PAGES")
            .and_then(|_| Built::get(CHUNK_LIST))
            .context("this binary was built without its pages: build it with `./x build`")?;
        let all: Vec<_> = files_of::<Built>().chain(files_of::<DemoPictures>()).collect();
        let hashes: Vec<_> = all.iter().flat_map(|(_, file)| file.metadata.sha256_hash()).collect();
        let hash = Sha256::new().chain_update(hashes).chain_update(PAGE_SOURCE).finalize();
        // `./x dev` finds the stylesheet in an open page by its plain address.
        let package = match cfg!(debug_assertions) {
            true => "/pkg".into(),
            false => format!("/pkg/{}", hex::encode(&hash[..6])),
        };

        let entry = |(name, file): (String, EmbeddedFile)| {
            let path = match name.strip_prefix("pkg/") {
                Some(name) => format!("{package}/{name}"),
                None => format!("/{name}"),
            };
            let content_type = file.metadata.mimetype().to_owned();
            (path, Asset::new(content_type, Bytes::from_owner(file.data)))
        };
        let chunks = chunks(&package, &chunk_list.data)?;
        // For `prepare_to_buy`.
        let buying = format!("document.body.dataset.buying = {:?};\n", chunks["buying"].urls);
        let script = Asset::new("text/javascript".into(), (buying + PAGE_SOURCE).into());
        let files = all
            .into_iter()
            .map(entry)
            .chain([(format!("{package}/{PAGE_SCRIPT}"), script)])
            .collect();
        Ok(Self { files, package, chunks })
    }

    pub fn chunk(&self, name: &str) -> &Chunk {
        &self.chunks[name]
    }

    pub fn url(&self, name: &str) -> String {
        format!("{}/{name}", self.package)
    }
}

/// The list names each lazy function as `NAME_HASH`.
fn chunks(package: &str, list: &[u8]) -> Result<HashMap<String, Chunk>> {
    let list: HashMap<&str, Vec<&str>> = serde_json::from_slice(list)?;
    let preload = |url| {
        format!(
            r#"<link rel="preload" href="{url}" as="fetch" type="application/wasm" crossorigin>"#
        )
    };
    let entry = |(function, files): (&str, Vec<&str>)| {
        let urls: Vec<_> = files.iter().map(|file| format!("{package}/{file}.wasm")).collect();
        let chunk =
            Chunk { urls: urls.join(" "), preloads: urls.into_iter().map(preload).collect() };
        Some((function.rsplit_once('_')?.0.to_owned(), chunk))
    };
    Ok(list.into_iter().filter_map(entry).collect())
}

fn files_of<Folder: Embed>() -> impl Iterator<Item = (String, EmbeddedFile)> {
    Folder::iter().filter_map(|name| Some((name.to_string(), Folder::get(&name)?)))
}

pub fn routes() -> Router<Arc<Site>> {
    let paths = ["/pkg/{*file}", "/demo/{file}", "/favicon.svg"];
    paths.into_iter().fold(Router::new(), |routes, path| routes.route(path, get(send)))
}

async fn send(State(site): Shared, request: Parts) -> Response {
    let path = request.uri.path();
    let Some(asset) = site.assets.files.get(path) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    if path.starts_with("/demo/") && query(&request).text("size") == Some(Size::Preview.as_str()) {
        let jpeg = asset
            .preview
            .get_or_init(|| render(&asset.plain, Size::Preview).unwrap_or_default().into());
        return ([(CONTENT_TYPE, content_type(Size::Preview))], jpeg.clone()).into_response();
    }
    // `./x dev` rewrites the stylesheet without starting the server again.
    if cfg!(debug_assertions)
        && path.ends_with(".css")
        && let Some(latest) = Built::get("pkg/stampede.css")
    {
        return ([(CONTENT_TYPE, "text/css"), (CACHE_CONTROL, "no-store")], latest.data)
            .into_response();
    }
    let kept = match path.starts_with("/pkg/") {
        true if cfg!(debug_assertions) => "no-store",
        true => "max-age=31536000, immutable",
        false => "max-age=604800",
    };
    let headers = [
        (CONTENT_TYPE, &*asset.content_type),
        (CACHE_CONTROL, kept),
        (VARY, "accept-encoding"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    // `./x build` leaves a copy in Brotli beside each file of the package.
    if let Some(smallest) =
        site.assets.files.get(&format!("{path}.br")).filter(|_| takes(&request, "br"))
    {
        (headers, [(CONTENT_ENCODING, "br")], smallest.plain.clone()).into_response()
    } else if takes(&request, "gzip") && asset.content_type != "image/webp" {
        (headers, [(CONTENT_ENCODING, "gzip")], asset.gzipped().clone()).into_response()
    } else {
        (headers, asset.plain.clone()).into_response()
    }
}

impl Asset {
    fn new(content_type: String, plain: Bytes) -> Self {
        Self { content_type, plain, gzipped: OnceLock::new(), preview: OnceLock::new() }
    }

    /// Compressed once, as well as gzip can, when it is first asked for.
    fn gzipped(&self) -> &Bytes {
        self.gzipped.get_or_init(|| {
            let mut gzipped = Vec::new();
            let read =
                GzEncoder::new(&self.plain[..], Compression::best()).read_to_end(&mut gzipped);
            read.expect("memory can be read");
            gzipped.into()
        })
    }
}
