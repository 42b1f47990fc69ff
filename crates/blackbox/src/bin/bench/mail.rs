//! A draw whose entrants are all mailed, and claims in another sale while that mail goes out.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use blackbox::{Folder, Mailpit};
use crowd::Measured;
use futures::future::join_all;
use model::id::SaleId;
use model::sale::Claim;
use testkit::{shoppers, verify};

use crate::Report;
use crate::till::claims;

const ENTRANTS: usize = 5000;
const UNITS: usize = 120;
const FLAGS: &[&str] = &["--limit-scale", "10000"];

/// In the order without, with, with, without, so that a machine that drifts favours neither.
pub async fn run(report: &mut Report) -> Result<()> {
    let (mut without, mut with, mut longest) = (0.0, 0.0, Duration::ZERO);
    for has_mail in [false, true, true, false] {
        let (claims, waited) = draw_and_claims(has_mail.then(Mailpit::start)).await?;
        longest = longest.max(waited);
        match has_mail {
            true => with += report.show("Claims while a draw's mail goes out", claims),
            false => without += report.show("Claims after the same draw, without mail", claims),
        }
    }
    report.time("Until the last of 120 winners is mailed", longest, Duration::from_secs(10));
    report.ratio("Claims with mail, of those without", with / without, 0.9);
    Ok(())
}

async fn draw_and_claims(mailpit: Option<Mailpit>) -> Result<(Measured, Duration)> {
    // Addresses are verified while the shop has no mail, which spares 5,000 codes.
    let folder = Folder::empty();
    let (server, store) = (folder.serve(FLAGS), folder.store().await);
    let opens_at = store.now() + 600_000;
    let sale = server
        .merchant()
        .open_sale("drawn", UNITS, &[("mode", &"draw"), ("opens_at", &opens_at)])
        .await;
    let entry = Claim::one_of(&SaleId::trusted(&sale));
    for _ in 0..ENTRANTS / 100 {
        let enter = async |who| {
            verify(&store, &who, &format!("{who}@example.com")).await;
            store.enter(&who, &entry).await.is_ok_and(|ticket| ticket.is_ok())
        };
        ensure!(
            !join_all(shoppers::<100>().map(enter)).await.contains(&false),
            "an entry was refused"
        );
    }
    drop(server);
    let server = mailpit
        .as_ref()
        .map_or_else(|| folder.serve(FLAGS), |mailpit| mailpit.serve(&folder, FLAGS));
    let mailed = async |subject| match &mailpit {
        Some(mailpit) => Some(mailpit.summaries(subject).await.len()),
        None => None,
    };

    let began = Instant::now();
    store.advance_clock(Duration::from_millis((opens_at - store.now()) as u64 + 1)).await?;
    while server.merchant().counts(&sale).await[0] > 0
        || mailed("You won").await.is_some_and(|count| count < UNITS)
    {
        ensure!(began.elapsed() < Duration::from_secs(120), "the winners were never told");
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    let (waited, before) = (began.elapsed(), mailed("You were not drawn").await);
    let claims = claims(&server).await?;
    ensure!(
        before.is_none() || mailed("You were not drawn").await > before,
        "no mail went out meanwhile"
    );
    folder.assert_balanced();
    Ok((claims, waited))
}
