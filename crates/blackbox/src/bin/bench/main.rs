//! `./x bench [PART...]`. Machines differ, so rates are judged as ratios within one run.

mod bare;
mod draw;
mod drop;
mod import;
mod mail;
mod page;
mod report;
mod room;
mod scale;
mod till;
mod viewers;

use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use blackbox::{Folder, Server};
use crowd::Load;

use crate::report::Report;

const PARTS: [&str; 9] =
    ["till", "pages", "draw", "drop", "mail", "viewers", "room", "imports", "scale"];
const WRITES: Load =
    Load { connections: 64, max_requests: 50_000, longest: Duration::from_secs(30) };
const READS: Load = Load { max_requests: 300_000, longest: Duration::from_secs(8), ..WRITES };

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<ExitCode> {
    let asked: Vec<_> = std::env::args().skip(1).collect();
    ensure!(
        asked.iter().all(|part| PARTS.contains(&&**part)),
        "the parts are {}",
        PARTS.join(", ")
    );
    let mut report = Report::begin();
    for part in
        PARTS.into_iter().filter(|part| asked.is_empty() || asked.iter().any(|name| name == part))
    {
        if part == "mail" {
            mail::run(&mut report).await?;
            continue;
        } else if part == "room" {
            room::run(&mut report).await?;
            continue;
        }
        // Every limit is counted and checked, but one address may be a crowd.
        let folder = Folder::empty();
        // The till is that of a real shop, which counts each network's share.
        let flags = ["--limit-scale", "100000", "--demo"];
        let server = folder.serve(&flags[..if part == "till" { 2 } else { 3 }]);
        match part {
            "till" => till::run(&folder, &server, &mut report).await?,
            "pages" => page::run(&server, &mut report).await?,
            "draw" => draw::run(&folder, &server, &mut report).await?,
            "drop" => drop::run(&folder, &server, &mut report).await?,
            "viewers" => viewers::run(&folder, &server, &mut report).await?,
            "imports" => import::run(&folder, &server, &mut report).await?,
            _ => scale::run(&folder, &server, &mut report).await?,
        }
        folder.assert_balanced();
    }
    let is_met = report.end();
    println!("\nThe books balance.");
    Ok(if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The least that a request can cost, measured again beside whatever is held against it.
async fn health(server: &Server, report: &Report) -> Result<f64> {
    let measured = READS.run(server.address, async |client| {
        ensure!(client.get("/healthz").await?.status == 200, "/healthz failed");
        Ok(())
    });
    Ok(report.show("/healthz", measured.await?))
}
