//! Large imports from the command line, while a shopper keeps changing their cart.

use std::fmt::Write;
use std::ops::Range;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use blackbox::{Folder, Server, resident_kilobytes};

use crate::Report;

const PRODUCTS: usize = 10_000;
const SALES: usize = 500_000;

#[derive(Default)]
pub struct Imported {
    pub took: Duration,
    pub max_megabytes: i64,
    pub slowest_reply: Duration,
}

pub async fn run(folder: &Folder, server: &Server, report: &mut Report) -> Result<()> {
    let (catalog, sales) =
        (catalog(folder, server, 0..PRODUCTS).await?, sales(folder, server).await?);
    report.time("Importing 10,000 products", catalog.took, Duration::from_secs(10));
    report.time("Importing 500,000 sales", sales.took, Duration::from_secs(60));
    report.amount(
        "An import's memory",
        catalog.max_megabytes.max(sales.max_megabytes) as f64,
        300.0,
        " MB",
    );
    report.time(
        "A shopper's worst wait meanwhile",
        catalog.slowest_reply.max(sales.slowest_reply),
        Duration::from_millis(500),
    );
    Ok(())
}

/// Each has `bench`, one of 3 kinds, and one of 50 tags.
pub async fn catalog(folder: &Folder, server: &Server, numbers: Range<usize>) -> Result<Imported> {
    let mut file = String::from(
        "Handle,Title,Body (HTML),Tags,Option1 Value,Variant SKU,Variant Price,Variant Inventory Qty\n",
    );
    let body = "<p>A <b>sturdy</b> thing, made to last and easy to fix.</p>".repeat(5);
    for n in numbers.clone() {
        writeln!(
            file,
            "item-{n},Item {n},\"{body}\",\"tag-{}, kind-{}, bench\",Small,S{n},{}.50,20",
            n % 50,
            n % 3,
            n % 97
        )?;
        writeln!(file, "item-{n},,,,Large,L{n},12.50,20")?;
    }
    import(folder, server, "catalog", &file, ("products", numbers.len())).await
}

async fn sales(folder: &Folder, server: &Server) -> Result<Imported> {
    let mut file =
        String::from("InvoiceNo,StockCode,Description,Quantity,InvoiceDate,UnitPrice,Country\n");
    for n in 0..SALES {
        let (item, month, day) = (n * 7919 % PRODUCTS, n * 12 / SALES + 1, n % 28 + 1);
        writeln!(
            file,
            "{},S{item},ITEM {item} SMALL SIZE,{},2020-{month:02}-{day:02} 10:30:00,9.50,United Kingdom",
            n / 20,
            n % 9 + 1
        )?;
    }
    import(folder, server, "sales", &file, ("new_rows", SALES)).await
}

async fn import(
    folder: &Folder,
    server: &Server,
    kind: &str,
    file: &str,
    (count, expected): (&str, usize),
) -> Result<Imported> {
    std::fs::write(folder.path().join("import.csv"), file)?;
    let (variant, mut shopper) =
        (server.merchant().stock("meanwhile", 100, 9).await, server.client());
    let (began, mut imported) = (Instant::now(), Imported::default());
    let mut import =
        folder.command(&["import", kind, "import.csv", "--json"]).stdout(Stdio::piped()).spawn()?;
    for quantity in (0..2).cycle() {
        imported.max_megabytes = imported.max_megabytes.max(resident_kilobytes(import.id()) / 1000);
        let sent = Instant::now();
        let reply = shopper
            .post("/api/cart/set", &[("variant", &variant), ("quantity", &quantity)])
            .await?;
        ensure!(reply.status == 200, "a shopper was refused: {}", reply.text());
        imported.slowest_reply = imported.slowest_reply.max(sent.elapsed());
        if import.try_wait()?.is_some() {
            break;
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    imported.took = began.elapsed();
    let report: serde_json::Value = serde_json::from_slice(&import.wait_with_output()?.stdout)?;
    ensure!(report["written"] == true && report[count] == expected, "{report}");
    Ok(imported)
}
