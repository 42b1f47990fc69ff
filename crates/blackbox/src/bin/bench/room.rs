//! A workshop: a room of phones with the X-ray open follows a cue, and claims.

use std::cell::RefCell;
use std::pin::pin;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use blackbox::{Expect, Folder, Server, text};
use crowd::Client;
use futures::future::{Either, select, try_join_all};
use http_body_util::BodyExt;
use serde_json::Value;
use tokio::sync::Barrier;
use tokio::time::{sleep, timeout};

use crate::Report;
use crate::viewers::sightings;

const PHONES: usize = 200;
/// As the drawer does: it asks this often, and every fourth time whatever it has seen.
const XRAY_EVERY: Duration = Duration::from_millis(700);
const TIMEOUT: Duration = Duration::from_secs(90);

struct Room<'a> {
    server: &'a Server,
    /// All tap in the same instant.
    together: Barrier,
    taps: RefCell<Vec<Duration>>,
    claimed_at: RefCell<Vec<Instant>>,
}

pub async fn run(report: &mut Report) -> Result<()> {
    let folder = Folder::empty();
    let server = folder.serve(&["--workshop"]);
    let (taps, claimed_at) = Default::default();
    let room = Room { server: &server, together: Barrier::new(PHONES + 1), taps, claimed_at };
    let phones = try_join_all((0..PHONES).map(|number| room.phone(number)));
    let (_, seen) = timeout(TIMEOUT, async { tokio::try_join!(phones, room.stage()) }).await??;

    let (mut taps, claimed_at) = (room.taps.take(), room.claimed_at.take());
    let rank = taps.len() * 99 / 100;
    report.time(
        "200 phones: 99% of taps answered within",
        *taps.select_nth_unstable(rank).1,
        Duration::from_millis(300),
    );
    let shown_at = |claim: usize| seen.iter().find(|(held, _)| *held > claim).map(|(_, at)| *at);
    let lags = claimed_at
        .iter()
        .enumerate()
        .filter_map(|(claim, at)| Some(shown_at(claim)?.saturating_duration_since(*at)));
    report.time(
        "200 phones: the stage is behind by at most",
        lags.max().context("no claim was seen")?,
        Duration::from_secs(1),
    );
    folder.assert_balanced();
    Ok(())
}

impl Room<'_> {
    async fn stage(&self) -> Result<Vec<(usize, Instant)>> {
        let mut presenter = self.server.merchant().0;
        self.together.wait().await;
        presenter
            .post("/api/admin/stage", &[("act", &"rush"), ("units", &PHONES)])
            .await
            .accepted();
        let sale = presenter.get("/api/admin/page/stage").await.accepted()["sale"].take();
        let mut screen = presenter.twin();
        let mut live =
            screen.open(&format!("/live?topics=sale:{}", text(&sale["id"]))).await?.into_body();
        let opens_in =
            sale["opens_at"].as_u64().zip(sale["now"].as_u64()).map(|(at, now)| at - now);
        let opening = async {
            sleep(Duration::from_millis(opens_in.context("no times")?)).await;
            self.together.wait().await;
            sightings(&mut live, PHONES).await
        };
        let pulse = async {
            loop {
                presenter.get("/api/admin/room").await?;
                presenter.get("/api/admin/audit").await?;
                sleep(Duration::from_secs(1)).await;
            }
        };
        select(pin!(opening), pin!(pulse)).await.factor_first().0
    }

    async fn phone(&self, number: usize) -> Result<()> {
        let mut phone = self.server.shopper().await;
        let (drawer, mut listener) = (phone.twin(), phone.twin());
        let taps = async {
            let mut live = listener.open("/live?topics=me,clock,cue").await?.into_body();
            self.together.wait().await;
            let sale = loop {
                let frame =
                    live.frame().await.context("a stream ended")??.into_data().unwrap_or_default();
                if let Some(cue) = str::from_utf8(&frame)?.strip_prefix("event: cue\ndata: ")
                    && let Some(sale) = serde_json::from_str::<Value>(cue)?["sale"].as_str()
                {
                    break sale.to_owned();
                }
            };
            self.tap(phone.get(&format!("/api/page/sale?id={sale}"))).await?;
            let _live = listener
                .twin()
                .open(&format!("/live?topics=me,clock,cue,counts:{sale},outline:{sale}"))
                .await?;
            self.together.wait().await;
            self.tap(phone.post("/api/sale/claim", &[("sale", &sale)])).await?;
            self.claimed_at.borrow_mut().push(Instant::now());
            sleep(2 * XRAY_EVERY).await;
            Ok(())
        };
        match select(pin!(taps), pin!(keep_xray_open(drawer, number))).await {
            Either::Left((done, _)) | Either::Right((done, _)) => done,
        }
    }

    async fn tap(&self, request: impl Future<Output = Result<crowd::Reply>>) -> Result<()> {
        let (began, reply) = (Instant::now(), request.await?);
        self.taps.borrow_mut().push(began.elapsed());
        ensure!(reply.status == 200, "a tap was refused: {}", reply.text());
        Ok(())
    }
}

async fn keep_xray_open(mut phone: Client, number: usize) -> Result<()> {
    sleep(XRAY_EVERY * number as u32 / PHONES as u32).await;
    let mut seen = String::new();
    for turn in number.. {
        let xray = phone
            .get(&format!("/api/xray?seen={}", if turn % 4 == 0 { "" } else { &seen }))
            .await?
            .json();
        if let Some(latest) = xray["actions"][0]["number"].as_u64() {
            seen = latest.to_string();
        }
        sleep(XRAY_EVERY).await;
    }
    Ok(())
}
