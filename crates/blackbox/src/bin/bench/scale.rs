//! One shop at two sizes, and filters on the larger.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use blackbox::{Folder, Server};
use crowd::{Client, Load, Measured};

use crate::bare::{info, longest_call, redis};
use crate::till::{PRICE, check_out, fill_cart, ledger_catches_up};
use crate::{Report, WRITES, import};

/// Products, and as many shoppers with an order each.
const SMALL: usize = 5000;
const LARGE: usize = 50_000;
const ONE_BY_ONE: Load =
    Load { connections: 1, max_requests: 500, longest: Duration::from_secs(20) };
/// `#` is another product each time.
const REQUESTS: [&str; 9] = [
    "/",
    "/products",
    "/products?all=tag-7&sort=price",
    "/p/item-#",
    "/api/product?handle=item-#",
    "/boards",
    "/cart",
    "/orders",
    "A cart and its checkout",
];

pub async fn run(folder: &Folder, server: &Server, report: &mut Report) -> Result<()> {
    let variant = server.merchant().stock("plenty", PRICE, 1_000_000).await;
    let (mut medians, mut restores) = (Vec::new(), Vec::new());
    for (from, to) in [(0, SMALL), (SMALL, LARGE)] {
        import::catalog(folder, server, from..to).await?;
        let (shopper, order) = populate(folder, server, &variant, to - from).await?;
        if to == LARGE {
            report
                .state("Redis's memory for a shopper with a cart", &format!("{shopper:.0} bytes"));
            report.state("What their order adds", &format!("{order:.0} bytes"));
        }
        for request in REQUESTS {
            let measured = one_by_one(server, request, &variant).await?;
            medians.push(measured.median.as_secs_f64());
            report.show(&format!("{to}: {request}"), measured);
        }
        restores.push(restore(folder)?.as_secs_f64());
    }
    report.state(
        "Restoring a backup of each size",
        &format!("{:.1} and {:.1} s", restores[0], restores[1]),
    );
    report.amount(
        "At ten times the size, a restore takes",
        restores[1] / restores[0],
        12.0,
        " times",
    );
    let (small, large) = medians.split_at(REQUESTS.len());
    let slowdown = small.iter().zip(large).map(|(small, large)| large / small).fold(0.0, f64::max);
    report.amount("At ten times the size, the worst slowdown", slowdown, 2.0, " times");

    let (filtered, longest) = longest_call(folder, filters(server)).await?;
    report.time(
        "A new filter on 50,000 products, 99th percentile",
        filtered.p99,
        Duration::from_millis(50),
    );
    report.time("Its longest Redis call", longest, Duration::from_millis(20));
    report.show("50000: a new filter each time", filtered);
    Ok(())
}

fn restore(folder: &Folder) -> Result<Duration> {
    let (file, copy) = (folder.path().join("shop.tar").display().to_string(), Folder::empty());
    ensure!(folder.run(&["backup", &file]).status.success(), "the backup failed");
    let began = Instant::now();
    ensure!(copy.run(&["restore", &file]).status.success(), "the restore failed");
    Ok(began.elapsed())
}

/// Shoppers view a product, fill a cart and order. Gives the bytes for each before the order, and for it.
async fn populate(
    folder: &Folder,
    server: &Server,
    variant: &str,
    count: usize,
) -> Result<(f64, f64)> {
    let (load, carts) = (
        Load { max_requests: count, longest: Duration::from_secs(180), ..WRITES },
        RefCell::new(Vec::new()),
    );
    let empty = memory(folder, server).await?;
    let arrive = load.run(server.address, async |client| {
        client.forget_cookie();
        let token = fill_cart(client, variant).await;
        ensure!(client.get("/p/plenty").await?.status == 200, "a page failed");
        carts.borrow_mut().push((client.cookie().context("no cookie")?, token));
        Ok(())
    });
    arrive.await?;
    let with_shoppers = memory(folder, server).await?;
    let order = load.run(server.address, async |client| {
        let (cookie, token) = carts.borrow_mut().pop().context("too few carts")?;
        client.use_cookie(cookie);
        check_out(client, &token).await
    });
    order.await?;
    Ok((
        (with_shoppers - empty) / count as f64,
        (memory(folder, server).await? - with_shoppers) / count as f64,
    ))
}

/// Without the event stream, which is trimmed, and once limits' windows have passed.
async fn memory(folder: &Folder, server: &Server) -> Result<f64> {
    ledger_catches_up(server).await?;
    tokio::time::sleep(Duration::from_secs(12)).await;
    let events = ("USAGE", folder.store().await.keys().till.events(), "SAMPLES", 0);
    Ok(info(folder, "used_memory")?
        - redis::cmd("MEMORY").arg(events).query::<f64>(&mut redis(folder)?)?)
}

async fn one_by_one(server: &Server, request: &str, variant: &str) -> Result<Measured> {
    let turn = Cell::new(0);
    let measured = ONE_BY_ONE.run(server.address, async |client: &mut Client| {
        if client.cookie().is_none() || !request.starts_with('/') {
            let token = fill_cart(client, variant).await;
            return check_out(client, &token).await;
        }
        let path = request.replace('#', &(turn.replace(turn.get() + 1) * 7919 % SMALL).to_string());
        ensure!(client.get(&path).await?.status == 200, "{path} failed");
        Ok(())
    });
    measured.await
}

/// No two are the same, so none is answered from the cache of pages.
async fn filters(server: &Server) -> Result<Measured> {
    let turn = Cell::new(0);
    let measured = ONE_BY_ONE.run(server.address, async |client| {
        let n = turn.replace(turn.get() + 1);
        let (tag, other, kind) = (n % 50, n / 50, n % 3);
        let tags = [
            format!("all=bench,kind-{kind}&not=tag-{tag},tag-{other}"),
            format!("any=kind-{kind},tag-{tag},tag-{other}&in_stock=1"),
            format!("not=tag-{tag},tag-{other}"),
            format!("q=ite+{n}&all=bench"),
        ];
        let path = format!(
            "/products?{}&sort={}&to={}",
            tags[n % 4],
            ["price", "popular", "newest"][kind],
            100 + n
        );
        let page = client.get(&path).await?;
        ensure!(page.status == 200 && page.text().contains("/p/item-"), "{path} found nothing");
        Ok(())
    });
    measured.await
}
