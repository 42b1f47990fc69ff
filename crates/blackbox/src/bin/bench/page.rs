//! Whole pages, and the weight of a first visit.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use blackbox::Server;
use crowd::{Client, Measured};

use crate::till::fill_cart;
use crate::{READS, Report, health};

pub async fn run(server: &Server, report: &mut Report) -> Result<()> {
    let sale = server.merchant().open_sale("drop", 100, &[]).await;
    for _ in 0..10 {
        server.client().post("/api/sale/claim", &[("sale", &sale)]).await?;
    }
    let health = health(server, report).await?;
    for (name, path) in [("Product", "/p/clay-teapot"), ("Sale", &format!("/sales/{sale}"))] {
        for (who, has_cart, least) in [("a new visitor", false, 0.25), ("with a cart", true, 0.04)]
        {
            let rate =
                report.show(&format!("{name} page, {who}"), pages(server, path, has_cart).await?);
            report.ratio(&format!("{name} page, {who}, of /healthz"), rate / health, least);
        }
    }
    report.amount(
        "WASM and JavaScript, gzipped",
        first_visit_bytes(server).await? as f64 / 1000.0,
        350.0,
        " KB",
    );
    Ok(())
}

async fn pages(server: &Server, path: &str, has_cart: bool) -> Result<Measured> {
    let measured = READS.run(server.address, async |client: &mut Client| {
        if !has_cart {
            client.forget_cookie();
        } else if client.cookie().is_none() {
            fill_cart(client, "1").await;
        }
        let reply = client.get(path).await?;
        let html = reply.text();
        let is_right = html.contains("</footer>") && html.contains(r#"class="badge""#) == has_cart;
        ensure!(reply.status == 200 && is_right, "{path}: {html}");
        Ok(())
    });
    measured.await
}

/// Everything that a product page preloads or runs. A browser test checks that it then asks for no more.
async fn first_visit_bytes(server: &Server) -> Result<usize> {
    let page = server.client().get("/p/clay-teapot").await?;
    let mut browser = server.client().with_header("accept-encoding", "gzip");
    let (html, mut bytes) = (page.text(), 0);
    let preloads =
        html.split(r#"preload" href=""#).skip(1).chain(html.split(r#"module" src=""#).skip(1));
    for url in preloads.filter_map(|rest| rest.split('"').next()).collect::<HashSet<_>>() {
        bytes += browser.get(url).await?.body.len();
    }
    Ok(bytes)
}
