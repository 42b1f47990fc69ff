use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::builder::BoolishValueParser;
use clap::{Args, value_parser};
use crowd::{Client, MAX_SECONDS, MAX_SHOPPERS, Reply, Simulation, Summary};
use indicatif::{ProgressBar, ProgressStyle};
use model::report::Audit;
use serde::de::DeserializeOwned;
use url::{Position, Url};

use crate::admin_token::AdminToken;
use crate::place::Place;

#[derive(Args)]
pub struct Crowd {
    /// The server's own address, such as http://127.0.0.1:3000
    #[arg(long, env = "STAMPEDE_URL")]
    url: Url,
    #[arg(long, env = "STAMPEDE_SHOPPERS", default_value = "200", value_name = "N")]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_SHOPPERS as u64))]
    shoppers: u64,
    /// How long they stay
    #[arg(long, env = "STAMPEDE_SECONDS", default_value = "30", value_name = "N")]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_SECONDS))]
    seconds: u64,
    /// Report as JSON
    #[arg(long, env = "STAMPEDE_JSON", value_parser = BoolishValueParser::new())]
    json: bool,
}

impl Crowd {
    pub async fn run(self, place: &Place) -> Result<ExitCode> {
        ensure!(
            self.url.scheme() == "http",
            "--url must be the server's own http:// address, not its proxy's"
        );
        rlimit::increase_nofile_limit(1 << 20).context("cannot raise the open-file limit")?;
        let (token, unreachable) =
            (AdminToken::existing(&place.data)?, || format!("cannot reach {}", self.url));
        let address = self
            .url
            .socket_addrs(|| None)
            .with_context(unreachable)?
            .into_iter()
            .min_by_key(|address| address.is_ipv6());
        let door = Client::new(address.with_context(unreachable)?)
            .with_header("host", &self.url[Position::BeforeHost..Position::AfterPort]);
        let merchant = door.twin().with_header("authorization", &format!("Bearer {token}"));
        let let_in = merchant.twin().post("/api/admin/crowd", &[("count", &self.shoppers)]).await;
        let cookies: Vec<String> = accepted(let_in.with_context(unreachable)?)?;

        let simulation = Simulation::default();
        tokio::select! {
            ran = simulation.run(&door, &cookies, Duration::from_secs(self.seconds)) => ran?,
            shown = show_progress(&simulation, self.seconds) => shown?,
            _ = tokio::signal::ctrl_c() => {}
        }

        let (summary, audit): (_, Audit) =
            (simulation.summary(), accepted(merchant.twin().get("/api/admin/audit").await?)?);
        if self.json {
            let mut report = serde_json::to_value(&summary)?;
            (report["ok"], report["audit"]) = (audit.ok.into(), serde_json::to_value(&audit)?);
            println!("{report}");
        } else {
            print_summary(&summary);
            super::audit::print(&audit);
        }
        Ok(if audit.ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

fn accepted<T: DeserializeOwned>(reply: Reply) -> Result<T> {
    ensure!(
        reply.status == 200,
        "{}",
        reply.json()["message"].as_str().unwrap_or("that is not a Stampede shop")
    );
    serde_json::from_slice(&reply.body).context("that is not a Stampede shop")
}

async fn show_progress(simulation: &Simulation, seconds: u64) -> Result<()> {
    let bar = ProgressBar::new(seconds)
        .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} s  {msg}")?);
    loop {
        let Summary { requests, orders, p99_ms, .. } = simulation.summary();
        bar.set_message(format!(
            "{requests} requests, {orders} orders, 99th percentile {p99_ms:.1} ms"
        ));
        bar.set_position(bar.elapsed().as_secs());
        tokio::time::sleep(Duration::from_millis(250)).await;
    }
}

fn print_summary(summary: &Summary) {
    let Summary {
        requests,
        orders,
        abandoned_holds,
        refusals,
        failures,
        median_ms,
        p95_ms,
        p99_ms,
    } = summary;
    println!(
        "Requests: {requests}. Orders: {orders}. Holds abandoned: {abandoned_holds}. Failures: {failures}."
    );
    refusals.iter().for_each(|(code, count)| println!("Refused as {code}: {count}"));
    println!(
        "Latency: median {median_ms:.1} ms, 95th percentile {p95_ms:.1} ms, 99th {p99_ms:.1} ms."
    );
}
