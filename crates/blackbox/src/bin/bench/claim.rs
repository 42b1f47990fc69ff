//! Claims over HTTP, and the same script without it.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use blackbox::{Folder, Server};
use crowd::Measured;
use model::id::{SaleId, ShopperId};
use model::sale::Claim;

use crate::CLAIMS;

/// Each is a new shopper, who is also given a cookie.
pub async fn accepted(server: &Server) -> Result<Measured> {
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
pub async fn bare_script(folder: &Folder, server: &Server) -> Result<Measured> {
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
