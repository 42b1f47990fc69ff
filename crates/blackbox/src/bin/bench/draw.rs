//! A large draw, from its opening until every hold is given and the proof has been read.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use blackbox::{Folder, Server};
use crowd::{Load, Measured};
use model::draw::{Proof, Verdict};

use crate::CLAIMS;

const ENTRIES: Load = Load { most_requests: 100_000, longest: Duration::from_secs(120), ..CLAIMS };
const UNITS: usize = 10_000;

pub struct Drawn {
    pub took: Duration,
    pub longest_call: Duration,
}

pub async fn run(folder: &Folder, server: &Server) -> Result<(Measured, Drawn)> {
    let (store, mut merchant) = (folder.store().await, server.merchant());
    let opens_at = store.now() + ENTRIES.longest.as_millis() as i64 + 10_000;
    let sale =
        merchant.open_sale("drawn", UNITS, &[("mode", &"draw"), ("opens_at", &opens_at)]).await;
    let entries = ENTRIES.run(server.address, async |client| {
        client.forget_cookie();
        let reply = client.post("/api/sale/enter", &[("sale", &sale)]).await?;
        ensure!(reply.status == 200, "an entry was refused: {}", reply.text());
        Ok(())
    });
    let entries = entries.await?;

    let mut redis = redis::Client::open(redis::ConnectionAddr::Unix(folder.socket()))?;
    redis::cmd("CONFIG").arg(("SET", "latency-monitor-threshold", 1)).exec(&mut redis)?;
    let began = Instant::now();
    store.advance_clock(Duration::from_millis((opens_at - store.now()) as u64 + 1)).await?;
    while merchant.counts(&sale).await[0] > 0 {
        ensure!(began.elapsed() < ENTRIES.longest, "the draw never ended");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    let proof = server.client().get(&format!("/api/sale/proof?id={sale}")).await?;
    let took = began.elapsed();

    let proof: Proof = serde_json::from_slice(&proof.body)?;
    let whole = Verdict::Fair { tickets: ENTRIES.most_requests, position: None };
    ensure!(proof.check(&proof.commitment, None) == whole, "the proof does not hold");
    // Each is an event's name, its latest time and duration, and its longest duration.
    let events: Vec<(String, u64, u64, u64)> =
        redis::cmd("LATENCY").arg("LATEST").query(&mut redis)?;
    let calls = events.iter().filter(|(name, ..)| name.ends_with("command"));
    let longest_ms = calls.map(|(.., longest_ms)| *longest_ms).max().unwrap_or(0);
    Ok((entries, Drawn { took, longest_call: Duration::from_millis(longest_ms) }))
}
