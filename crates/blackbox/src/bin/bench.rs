//! `./x bench`. Machines differ, so each figure is a ratio to another from the same run.

use std::process::{Command, ExitCode};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use blackbox::{Folder, Server};
use crowd::{Load, Measured};
use model::id::{SaleId, ShopperId};
use model::sale::Claim;

const CLAIMS: Load =
    Load { connections: 64, most_requests: 50_000, longest: Duration::from_secs(30) };
const READS: Load = Load { most_requests: 300_000, ..CLAIMS };

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<ExitCode> {
    let folder = Folder::empty();
    let server = folder.serve(&["--demo"]);
    println!("{} connections, appendfsync always, on loopback\n", CLAIMS.connections);
    println!("{:<34}{:>10}{:>12}{:>10}{:>10}", "", "requests", "a second", "median", "99th");

    let claims = show("Accepted claims", accepted_claims(&server).await?);
    let script = show("redis-benchmark, the claim script", bare_script(&folder, &server).await?);
    let refusals = show("Sold-out refusals", refusals(&server).await?);
    let health = show("/healthz", health(&server).await?);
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

fn judge(what: &str, figure: String, target: &str, is_met: bool) -> bool {
    println!("{what:<34}{figure:>10}  {} ({target})", if is_met { "ok" } else { "SHORT" });
    is_met
}

/// Each is a new shopper, who is also given a cookie.
async fn accepted_claims(server: &Server) -> Result<Measured> {
    let sale = server.merchant().open_sale("over-http", CLAIMS.most_requests, &[]).await;
    let measured = CLAIMS.run(server.address, async |client| {
        client.forget_cookie();
        let reply = client.post("/api/sale/claim", &[("sale", &sale)]).await?;
        ensure!(reply.status == 200, "a claim was refused: {}", reply.text());
        Ok(())
    });
    all_held(server, &sale, measured.await?).await
}

/// The command that the server sends, to the same Redis, with no server in between.
async fn bare_script(folder: &Folder, server: &Server) -> Result<Measured> {
    const RANDOM: &str = "__rand_int____rand_int__";

    let sale = server.merchant().open_sale("bare", CLAIMS.most_requests, &[]).await;
    let claim = Claim::one_of(&SaleId::trusted(&sale));
    let command = folder.store().await.claim_command(&ShopperId::trusted(RANDOM), &claim, RANDOM);
    let words = command.args_iter().filter_map(|word| match word {
        redis::Arg::Simple(bytes) => str::from_utf8(bytes).ok(),
        _ => None,
    });
    let mut benchmark = Command::new("redis-benchmark");
    benchmark.arg("-s").arg(folder.socket()).args(["--csv", "-r", "2000000000"]);
    benchmark.args([
        "-c",
        &CLAIMS.connections.to_string(),
        "-n",
        &CLAIMS.most_requests.to_string(),
    ]);
    let output = benchmark.args(words).output().context("cannot run redis-benchmark")?;

    // From the right: max, p99, p95, p50, min and mean in milliseconds, then requests a second.
    let csv = String::from_utf8(output.stdout)?;
    let cell = |n: usize| -> Result<f64> {
        Ok(csv.trim().rsplit(',').nth(n).context("no result")?.trim_matches('"').parse()?)
    };
    let time = |n| cell(n).map(|ms| Duration::from_secs_f64(ms / 1000.0));
    let requests = CLAIMS.most_requests as u64;
    all_held(
        server,
        &sale,
        Measured { requests, per_second: cell(6)?, median: time(3)?, p99: time(1)? },
    )
    .await
}

async fn all_held(server: &Server, sale: &str, measured: Measured) -> Result<Measured> {
    let [_, held, _] = server.merchant().counts(sale).await;
    ensure!(held as u64 == measured.requests, "{} claims hold {held} units", measured.requests);
    Ok(measured)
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
