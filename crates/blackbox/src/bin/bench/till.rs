//! Claims, checkouts and refusals over HTTP, and scripts without it.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use blackbox::{Expect, Folder, Server, text};
use crowd::{Client, Fields, Load, Measured};
use model::details::Details;
use model::id::{CartToken, ShopperId};
use model::order::{Checkout, Placement};

use crate::bare::{RANDOM, benchmark, cpu_seconds, redis};
use crate::{READS, Report, WRITES, health};

const CHECKOUTS: Load = Load { max_requests: 20_000, ..WRITES };
/// So many more than are checked out that `redis-benchmark` seldom picks one twice.
const BARE_CARTS: usize = 200_000;
/// The least that a claim could be: it checks, decrements and records.
const MINIMAL_CLAIM: &str = "if tonumber(redis.call('GET', KEYS[1])) < 1 then return 0 end
    redis.call('DECR', KEYS[1])
    return redis.call('HSET', KEYS[2], ARGV[1], 1)";
pub const PRICE: i64 = 100;

pub async fn run(folder: &Folder, server: &Server, report: &mut Report) -> Result<()> {
    let (few, health_then) = (
        report.show("Sold-out refusals", refusals(server, 1).await?),
        health(server, report).await?,
    );
    let many = report.show("The same once 15,000 have claimed", refusals(server, 15_000).await?);

    let (mut shares, mut costs) = (Vec::new(), Vec::new());
    for _ in 0..3 {
        ledger_catches_up(server).await?;
        let (measured, cost) = with_cpu(folder, claims(server)).await?;
        let rate = report.show("Accepted claims", measured);
        ledger_catches_up(server).await?;
        shares.push(rate / health(server, report).await?);
        costs.push(cost);
    }
    report.ratio("Claims, of /healthz: the median of three", median(shares), 0.13);
    let mut minimal = redis::cmd("EVAL");
    minimal.arg((MINIMAL_CLAIM, 2, "bench:stock", "bench:winners", RANDOM.repeat(2)));
    redis::cmd("SET").arg(("bench:stock", WRITES.max_requests)).exec(&mut redis(folder)?)?;
    let (measured, least) =
        with_cpu(folder, async { benchmark(folder, &minimal, WRITES, 2_000_000_000) }).await?;
    report.show("redis-benchmark, a minimal durable claim", measured);
    let cost = median(costs);
    report.state(
        "Redis's CPU for a claim, and for a minimal one",
        &format!("{cost:.0} and {least:.0} µs"),
    );

    let variant = server.merchant().stock("plenty", PRICE, 1_000_000).await;
    // The ledger slows as it fills, so the taxed ones come between two runs of the others.
    let before = report.show("Cart checkouts", checkouts(server, &variant, &[]).await?);
    let behind = ledger_catches_up(server).await?;
    let taxed =
        report.show("Checkouts with a zone and tax", taxed_checkouts(server, &variant).await?);
    ledger_catches_up(server).await?;
    let after = report.show("Cart checkouts", checkouts(server, &variant, &[]).await?);
    let checkouts = f64::midpoint(before, after);
    report.ratio("Checkouts with a zone and tax, of those without", taxed / checkouts, 0.75);
    ledger_catches_up(server).await?;
    let bare = report
        .show("redis-benchmark, the checkout script", bare_checkouts(folder, &variant).await?);
    report.ratio("Checkouts, of redis-benchmark", checkouts / bare, 0.3);
    report.time("The ledger, after the last checkout", behind, Duration::from_secs(5));
    report.ratio("Refusals, of /healthz", few / health_then, 0.6);
    report.ratio("The same once 15,000 have claimed", many / health_then, 0.6);
    Ok(())
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// With the microseconds of Redis's CPU for each request.
async fn with_cpu(
    folder: &Folder,
    work: impl Future<Output = Result<Measured>>,
) -> Result<(Measured, f64)> {
    let (before, measured) = (cpu_seconds(folder)?, work.await?);
    let each = (cpu_seconds(folder)? - before) * 1e6 / measured.requests as f64;
    Ok((measured, each))
}

async fn refusals(server: &Server, units: usize) -> Result<Measured> {
    let sale = server.merchant().open_sale(&format!("gone-{units}"), units, &[]).await;
    claim_all(server, &sale, units).await?;
    ledger_catches_up(server).await?;
    let measured = READS.run(server.address, async |client| {
        let reply = client.post("/api/sale/claim", &[("sale", &sale)]).await?;
        ensure!(reply.status == 409 && reply.text().contains("sold_out"), "{}", reply.text());
        Ok(())
    });
    measured.await
}

/// Each is a new shopper, who is also given a cookie.
pub async fn claims(server: &Server) -> Result<Measured> {
    let sale = server
        .merchant()
        .open_sale(
            &format!("over-http-{}", store::random_token()),
            WRITES.max_requests,
            &[("per_network", &"")],
        )
        .await;
    claim_all(server, &sale, WRITES.max_requests).await
}

async fn claim_all(server: &Server, sale: &str, units: usize) -> Result<Measured> {
    let measured = Load { max_requests: units, ..WRITES }.run(server.address, async |client| {
        client.forget_cookie();
        let reply = client.post("/api/sale/claim", &[("sale", &sale)]).await?;
        ensure!(reply.status == 200, "a claim was refused: {}", reply.text());
        Ok(())
    });
    all_held(server, sale, measured.await?).await
}

async fn all_held(server: &Server, sale: &str, measured: Measured) -> Result<Measured> {
    let [_, held, _] = server.merchant().counts(sale).await;
    ensure!(held as u64 == measured.requests, "{} claims hold {held} units", measured.requests);
    Ok(measured)
}

/// Gives the cart's token.
pub async fn fill_cart(client: &mut Client, variant: &str) -> String {
    text(
        &client.post("/api/cart/set", &[("variant", &variant), ("quantity", &1)]).await.accepted()
            ["token"],
    )
}

pub async fn check_out(client: &mut Client, token: &str) -> Result<()> {
    check_out_with(client, token, &[]).await
}

async fn check_out_with(client: &mut Client, token: &str, more: &Fields<'_>) -> Result<()> {
    let form: &Fields =
        &[("token", &token), ("total", &PRICE), ("name", &"Ada"), ("pay", &"later")];
    let reply = client.post("/api/checkout", &[form, more].concat()).await?;
    ensure!(reply.status == 200, "a checkout was refused: {}", reply.text());
    Ok(())
}

/// The carts are filled first, and that is not counted.
async fn checkouts(server: &Server, variant: &str, more: &Fields<'_>) -> Result<Measured> {
    let carts = RefCell::new(Vec::new());
    let fill = CHECKOUTS.run(server.address, async |client| {
        client.forget_cookie();
        let token = fill_cart(client, variant).await;
        carts.borrow_mut().push((client.cookie().context("no cookie")?, token));
        Ok(())
    });
    fill.await?;
    let measured = CHECKOUTS.run(server.address, async |client| {
        let (cookie, token) = carts.borrow_mut().pop().context("too few carts")?;
        client.use_cookie(cookie);
        check_out_with(client, &token, more).await
    });
    measured.await
}

async fn taxed_checkouts(server: &Server, variant: &str) -> Result<Measured> {
    let zone: &Fields = &[("name", &"EU"), ("countries", &"EU"), ("fee", &490), ("tax_rate", &19)];
    let id = text(&server.merchant().0.post("/api/admin/zone", zone).await.accepted()["id"]);
    let address: &Fields = &[
        ("deliver", &true),
        ("email", &"ada@example.com"),
        ("phone", &"030 1234567"),
        ("country", &"DE"),
        ("address", &"Ufer 1"),
        ("postcode", &"10115"),
        ("city", &"Berlin"),
    ];
    let measured = checkouts(server, variant, address).await;
    server.merchant().0.post("/api/admin/zone", &[("id", &id), ("remove", &true)]).await.accepted();
    measured
}

async fn bare_checkouts(folder: &Folder, variant: &str) -> Result<Measured> {
    let (store, mut redis) = (folder.store().await, redis(folder)?.get_connection()?);
    for first in (0..BARE_CARTS).step_by(1000) {
        let (mut carts, till) = (redis::pipe(), &store.keys().till);
        for shopper in (first..first + 1000).map(|number| format!("{number:012}")) {
            carts.hset(till.cart(&shopper), variant, 1).set(till.cart_token(&shopper), "token");
        }
        carts.exec(&mut redis)?;
    }
    let placement = Placement {
        details: Details { name: "Ada".into(), ..Details::default() },
        ..Placement::default()
    };
    let checkout = Checkout { token: CartToken::trusted("token"), total_seen: PRICE, placement };
    let (command, before) = (
        store.checkout_command(&ShopperId::trusted(RANDOM), &checkout, &RANDOM.repeat(3)),
        store.order_count().await?,
    );
    let measured = benchmark(folder, &command, CHECKOUTS, BARE_CARTS)?;
    let placed = store.order_count().await? - before;
    ensure!(placed * 10 > CHECKOUTS.max_requests * 9, "only {placed} were new orders");
    Ok(measured)
}

pub async fn ledger_catches_up(server: &Server) -> Result<Duration> {
    let (began, mut merchant) = (Instant::now(), server.merchant());
    while merchant.0.get("/api/admin/ledger").await.accepted()["behind"] != 0 {
        ensure!(began.elapsed() < Duration::from_secs(120), "the ledger never caught up");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    Ok(began.elapsed())
}
