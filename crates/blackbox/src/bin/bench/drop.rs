//! A drop of 200 pieces: its claims against those in a sale of one product, and its viewers.

use std::cell::Cell;
use std::time::Duration;

use anyhow::{Result, ensure};
use blackbox::{Folder, Server};
use crowd::Measured;

use crate::till::{claims, ledger_catches_up};
use crate::viewers::{MANY, watch};
use crate::{Report, WRITES};

const PIECES: usize = 200;

pub async fn run(folder: &Folder, server: &Server, report: &mut Report) -> Result<()> {
    let (sale, _) = server.merchant().open_drop("watched", (PIECES, 3), &[]).await;
    let p99 = watch(folder, server, MANY, ("drop", &sale)).await?.p99;
    report.time(
        "10,000 viewers of a drop: 99% see a change within",
        p99,
        Duration::from_millis(500),
    );

    let (mut one, mut many) = (0.0, 0.0);
    for is_drop in [false, true, true, false] {
        ledger_catches_up(server).await?;
        match is_drop {
            true => {
                many += report.show(
                    "Claims in a drop of 200 pieces",
                    claims_in_a_drop(server, many > 0.0).await?,
                )
            }
            false => one += report.show("Claims in a sale of one product", claims(server).await?),
        }
    }
    report.ratio("Claims in a drop, of those in a sale of one", many / one, 0.8);
    Ok(())
}

async fn claims_in_a_drop(server: &Server, is_second: bool) -> Result<Measured> {
    let name = if is_second { "second" } else { "first" };
    let (sale, pieces) =
        server.merchant().open_drop(name, (PIECES, WRITES.max_requests / PIECES), &[]).await;
    let sent = Cell::new(0);
    let measured = WRITES.run(server.address, async |client| {
        let piece = &pieces[sent.replace(sent.get() + 1) % PIECES];
        client.forget_cookie();
        let reply = client.post("/api/sale/claim", &[("sale", &sale), ("variant", piece)]).await?;
        ensure!(reply.status == 200, "a claim was refused: {}", reply.text());
        Ok(())
    });
    measured.await
}
