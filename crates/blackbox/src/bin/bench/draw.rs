//! A large draw, from its opening until every hold is given and the proof has been read.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use blackbox::{Folder, Server};
use crowd::Load;
use model::draw::{Proof, Verdict};

use crate::bare::longest_call;
use crate::{Report, WRITES};

const ENTRIES: Load = Load { max_requests: 100_000, longest: Duration::from_secs(120), ..WRITES };
const UNITS: usize = 10_000;

pub async fn run(folder: &Folder, server: &Server, report: &mut Report) -> Result<()> {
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
    report.show("Entries in a draw", entries.await?);

    let began = Instant::now();
    let draw = async {
        store.advance_clock(Duration::from_millis((opens_at - store.now()) as u64 + 1)).await?;
        while merchant.counts(&sale).await[0] > 0 {
            ensure!(began.elapsed() < ENTRIES.longest, "the draw never ended");
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        server.client().get(&format!("/api/sale/proof?id={sale}")).await
    };
    let (proof, longest) = longest_call(folder, draw).await?;
    report.time("The draw", began.elapsed(), Duration::from_secs(5));
    report.time("The draw's longest Redis call", longest, Duration::from_millis(20));

    let proof: Proof = serde_json::from_slice(&proof.body)?;
    let whole = Verdict::Fair { tickets: ENTRIES.max_requests, position: None };
    ensure!(proof.check(&proof.commitment, None) == whole, "the proof does not hold");
    Ok(())
}
