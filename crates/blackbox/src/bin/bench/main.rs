//! `./x bench`. Machines differ, so rates are judged as ratios within one run.

mod claim;
mod draw;
mod import;

use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use blackbox::{Folder, Server};
use crowd::{Load, Measured};

const CLAIMS: Load =
    Load { connections: 64, most_requests: 50_000, longest: Duration::from_secs(30) };
const READS: Load = Load { most_requests: 300_000, ..CLAIMS };

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<ExitCode> {
    let folder = Folder::empty();
    // Every limit is counted and checked, but one address may be a crowd.
    let server = folder.serve(&["--demo", "--limit-scale", "10000"]);
    println!("{} connections, appendfsync always, on loopback\n", CLAIMS.connections);
    println!("{:<34}{:>10}{:>12}{:>10}{:>10}", "", "requests", "a second", "median", "99th");

    let claims = show("Accepted claims", claim::accepted(&server).await?);
    let script =
        show("redis-benchmark, the claim script", claim::bare_script(&folder, &server).await?);
    let refusals = show("Sold-out refusals", refusals(&server).await?);
    let health = show("/healthz", health(&server).await?);
    let (entries, drawn) = draw::run(&folder, &server).await?;
    show("Entries in a draw", entries);
    let (catalog, sales) =
        (import::catalog(&folder, &server).await?, import::sales(&folder, &server).await?);
    let megabytes = catalog.most_megabytes.max(sales.most_megabytes);
    let kilobytes = first_visit_bytes(&server).await? as f64 / 1000.0;
    folder.assert_balanced();

    println!();
    let met = [
        judge_ratio("Claims, of redis-benchmark", claims / script, 0.25),
        judge_ratio("Refusals, of /healthz", refusals / health, 0.40),
        judge(
            "WASM and JavaScript, gzipped",
            format!("{kilobytes:.0} KB"),
            "at most 400 KB",
            kilobytes <= 400.0,
        ),
        judge_time("The draw", drawn.took, Duration::from_secs(5)),
        judge_time("Its longest Redis call", drawn.longest_call, Duration::from_millis(20)),
        judge_time("Importing 10,000 products", catalog.took, Duration::from_secs(10)),
        judge_time("Importing 500,000 sales", sales.took, Duration::from_secs(60)),
        judge("An import's memory", format!("{megabytes} MB"), "under 300 MB", megabytes < 300),
        judge_time(
            "A shopper's worst wait meanwhile",
            catalog.slowest_reply.max(sales.slowest_reply),
            Duration::from_millis(500),
        ),
    ];
    println!("\nThe books balance.");
    Ok(if met.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn show(work: &str, Measured { requests, per_second, median, p99 }: Measured) -> f64 {
    println!("{work:<34}{requests:>10}{per_second:>12.0}{median:>10.1?}{p99:>10.1?}");
    per_second
}

fn judge_ratio(what: &str, ratio: f64, least: f64) -> bool {
    let percent = |share: f64| format!("{:.0}%", share * 100.0);
    judge(what, percent(ratio), &format!("at least {}", percent(least)), ratio >= least)
}

fn judge_time(what: &str, time: Duration, most: Duration) -> bool {
    judge(what, format!("{time:.1?}"), &format!("at most {most:?}"), time <= most)
}

fn judge(what: &str, figure: String, target: &str, is_met: bool) -> bool {
    println!("{what:<34}{figure:>10}  {} ({target})", if is_met { "ok" } else { "SHORT" });
    is_met
}

async fn refusals(server: &Server) -> Result<Measured> {
    let sale = server.merchant().open_sale("gone", 1, &[]).await;
    server.client().post("/api/sale/claim", &[("sale", &sale)]).await?;
    READS
        .run(server.address, async |client| {
            let reply = client.post("/api/sale/claim", &[("sale", &sale)]).await?;
            ensure!(reply.status == 409 && reply.text().contains("sold_out"), "{}", reply.text());
            Ok(())
        })
        .await
}

async fn health(server: &Server) -> Result<Measured> {
    READS
        .run(server.address, async |client| {
            ensure!(client.get("/healthz").await?.status == 200, "/healthz failed");
            Ok(())
        })
        .await
}

/// Everything that a product page preloads. A browser test checks that it then asks for no more.
async fn first_visit_bytes(server: &Server) -> Result<usize> {
    let page = server.client().get("/p/clay-teapot").await?;
    let mut browser = server.client().with_header("accept-encoding", "gzip");
    let is_code =
        |url: &&str| url.starts_with("/pkg/") && (url.ends_with(".js") || url.ends_with(".wasm"));
    let mut bytes = 0;
    for url in page.text().split('"').filter(is_code).collect::<std::collections::HashSet<_>>() {
        bytes += browser.get(url).await?.body.len();
    }
    Ok(bytes)
}
