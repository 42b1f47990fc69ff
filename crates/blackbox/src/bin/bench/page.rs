//! Whole pages, and the weight of a first visit.

use std::cell::Cell;
use std::collections::HashSet;

use anyhow::{Result, ensure};
use blackbox::Server;
use crowd::{Client, Measured};
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};

use crate::till::fill_cart;
use crate::{READS, Report, health};

pub async fn run(server: &Server, report: &mut Report) -> Result<()> {
    let sale = server.merchant().open_sale("drop", 100, &[]).await;
    for _ in 0..10 {
        server.client().post("/api/sale/claim", &[("sale", &sale)]).await?;
    }
    let health = health(server, report).await?;
    for (name, path) in [("Product", "/p/clay-teapot"), ("Sale", &format!("/sales/{sale}"))] {
        for (who, has_cart, least) in [("a new visitor", false, 0.25), ("with a cart", true, 0.05)]
        {
            let rate =
                report.show(&format!("{name} page, {who}"), pages(server, path, has_cart).await?);
            report.ratio(&format!("{name} page, {who}, of /healthz"), rate / health, least);
        }
    }
    let (page, began) =
        (server.client().get("/p/clay-teapot").await?.body, std::time::Instant::now());
    for _ in 0..1000 {
        std::io::copy(&mut GzEncoder::new(&page[..], Compression::fast()), &mut std::io::sink())?;
    }
    report.state(
        "Gzipping a page, which the page cache saves",
        &format!("{:.0?}", began.elapsed() / 1000),
    );
    report.amount(
        "WASM and JavaScript, in Brotli",
        first_visit_bytes(server).await? as f64 / 1000.0,
        280.0,
        " KB",
    );
    Ok(())
}

async fn pages(server: &Server, path: &str, has_cart: bool) -> Result<Measured> {
    let count = Cell::new(0);
    let measured = READS.run(server.address, async |client: &mut Client| {
        client.set_header("accept-encoding", "gzip, br");
        if !has_cart {
            client.forget_cookie();
        } else if client.cookie().is_none() {
            fill_cart(client, "1").await;
        }
        let reply = client.get(path).await?;
        ensure!(
            reply.status == 200 && reply.header("content-encoding") == "gzip",
            "{path}: {reply:?}"
        );
        // Unpacking every one would measure this program.
        if count.replace(count.get() + 1) % 100 == 0 {
            let html = std::io::read_to_string(GzDecoder::new(&reply.body[..]))?;
            ensure!(
                html.contains("</footer>") && html.contains(r#"class="badge""#) == has_cart,
                "{path}: {html}"
            );
        }
        Ok(())
    });
    measured.await
}

/// Everything that a product page preloads or runs. A browser test checks that it then asks for no more.
async fn first_visit_bytes(server: &Server) -> Result<usize> {
    let page = server.client().get("/p/clay-teapot").await?;
    let mut browser = server.client().with_header("accept-encoding", "gzip, br");
    let (html, mut bytes) = (page.text(), 0);
    let preloads =
        html.split(r#"preload" href=""#).skip(1).chain(html.split(r#"module" src=""#).skip(1));
    for url in preloads.filter_map(|rest| rest.split('"').next()).collect::<HashSet<_>>() {
        bytes += browser.get(url).await?.body.len();
    }
    Ok(bytes)
}
