//! Many people watching one sale, while claims come in.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use blackbox::{Expect, Folder, Server, text};
use futures::future::try_join_all;
use futures::{StreamExt, TryStreamExt};
use http_body_util::BodyExt;
use tokio::time::{interval, sleep, timeout};

use crate::Report;
use crate::bare::cpu_seconds;

const FEW: usize = 100;
pub const MANY: usize = 10_000;
/// For 25 seconds, which takes in one heartbeat of every stream.
const CLAIMS: usize = 500;
const CLAIMS_APART: Duration = Duration::from_millis(50);
const TIMEOUT: Duration = Duration::from_secs(90);

pub struct Watched {
    pub p99: Duration,
    kilobytes_each: f64,
    redis_seconds: f64,
}

pub async fn run(folder: &Folder, server: &Server, report: &mut Report) -> Result<()> {
    let watched_by = async |viewers| {
        let sale = server.merchant().open_sale(&format!("watched-{viewers}"), CLAIMS, &[]).await;
        watch(folder, server, viewers, (&format!("outline:{sale},counts"), &sale)).await
    };
    let (few, many) = (watched_by(FEW).await?, watched_by(MANY).await?);
    report.time("10,000 viewers: 99% see a change within", many.p99, Duration::from_millis(500));
    report.amount("Bytes a second to each viewer", bytes_a_second(server).await?, 1500.0, "");
    report.amount("10,000 viewers: server memory for each", many.kilobytes_each, 40.0, " KB");
    report.amount(
        "10,000 viewers: Redis's CPU, against 100",
        many.redis_seconds / few.redis_seconds,
        1.5,
        " times",
    );
    Ok(())
}

/// At its worst: the list of winners is full, and keeps changing as every other hold is given up.
async fn bytes_a_second(server: &Server) -> Result<f64> {
    let sale = server.merchant().open_sale("weighed", CLAIMS, &[]).await;
    let (mut holders, mut pace, length) =
        (VecDeque::new(), interval(CLAIMS_APART), Duration::from_secs(20));
    let mut step = async || {
        let mut buyer = server.client();
        let hold = buyer.post("/api/sale/claim", &[("sale", &sale)]).await.accepted();
        holders.push_back((buyer, text(&hold["id"])));
        if holders.len() > 100
            && hold["number"].as_i64().is_some_and(|number| number % 2 == 0)
            && let Some((mut first, order)) = holders.pop_front()
        {
            first.post("/api/order/cancel", &[("order", &order)]).await.accepted();
        }
    };
    for _ in 0..100 {
        step().await;
    }
    let mut viewer = server.shopper().await;
    let mut body = viewer
        .open(&format!("/live?topics=me,clock,outline:{sale},counts:{sale}"))
        .await?
        .into_body();
    let (began, mut bytes) = (Instant::now(), 0);
    while began.elapsed() < length {
        tokio::select! {
            _ = pace.tick() => step().await,
            frame = body.frame() => {
                let size = frame.context("the stream ended")??.data_ref().map_or(0, |data| data.len());
                // What comes at once is the snapshot, and no rate.
                bytes += if began.elapsed() > CLAIMS_APART { size } else { 0 };
            }
        }
    }
    Ok(bytes as f64 / length.as_secs_f64())
}

pub async fn watch(
    folder: &Folder,
    server: &Server,
    viewers: usize,
    (topic, sale): (&str, &str),
) -> Result<Watched> {
    let (path, before) =
        (format!("/live?topics=me,clock,{topic}:{sale}"), server.resident_kilobytes());
    let open = async |_| {
        let mut viewer = server.shopper().await;
        anyhow::Ok((viewer.open(&path).await?.into_body(), viewer))
    };
    let streams: Vec<_> =
        futures::stream::iter(0..viewers).map(open).buffered(500).try_collect().await?;
    // Each keeps its connection to the end, so that nobody waits behind the others hanging up.
    let read = |(mut body, viewer)| {
        tokio::spawn(
            async move { (timeout(TIMEOUT, sightings(&mut body, CLAIMS)).await, body, viewer) },
        )
    };
    let readers: Vec<_> = streams.into_iter().map(read).collect();
    sleep(Duration::from_secs(2)).await;

    let cpu = || cpu_seconds(folder);
    let cpu_before = cpu()?;
    let (mut buyer, mut pace, mut sent) = (server.client(), interval(CLAIMS_APART), Vec::new());
    for _ in 0..CLAIMS {
        pace.tick().await;
        sent.push(Instant::now());
        buyer.forget_cookie();
        buyer.post("/api/sale/claim", &[("sale", &sale)]).await.accepted();
    }
    let (kilobytes, redis_seconds) = (server.resident_kilobytes() - before, cpu()? - cpu_before);

    // For every claim and every viewer, how long it took to show.
    let mut waits = Vec::new();
    for (sighted, ..) in try_join_all(readers).await? {
        let mut seen = 0;
        for (held, at) in sighted?? {
            waits.extend(sent[seen..held].iter().map(|sent| at - *sent));
            seen = held;
        }
    }
    let rank = waits.len() * 99 / 100;
    Ok(Watched {
        p99: *waits.select_nth_unstable(rank).1,
        kilobytes_each: kilobytes as f64 / viewers as f64,
        redis_seconds,
    })
}

/// Each count of held units that a stream tells of, and when, until all are held.
pub async fn sightings(
    body: &mut (impl BodyExt<Data: AsRef<[u8]>> + Unpin),
    all: usize,
) -> Result<Vec<(usize, Instant)>> {
    let mut seen = Vec::new();
    while seen.last().is_none_or(|(held, _)| *held < all) {
        let frame = body.frame().await.and_then(Result::ok).context("a stream ended")?;
        seen.extend(
            frame
                .data_ref()
                .and_then(|bytes| held_in(bytes.as_ref()))
                .map(|held| (held, Instant::now())),
        );
    }
    Ok(seen)
}

/// The counts come early in a sale's event, before its winners.
fn held_in(event: &[u8]) -> Option<usize> {
    let head = String::from_utf8_lossy(&event[..event.len().min(500)]);
    let held = head.split_once(r#""held":"#)?.1.split_once(',')?.0.parse().ok();
    held.filter(|_| !head.starts_with("event: outline"))
}
