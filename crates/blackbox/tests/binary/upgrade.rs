//! A shop that a release of format 1 wrote, opened by this binary. `fixtures/record.ts` recorded it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::LazyLock;
use std::time::{Duration, Instant, UNIX_EPOCH};

use blackbox::{Expect, Folder, Server, text};
use crowd::{Client, Fields};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use store::migration::FORMAT;
use testkit::eventually;

use crate::{account, claim, confirm, submit};

const SETTINGS: &str = "stampede:{till}:settings";
const HOUR: Duration = Duration::from_secs(3600);
/// Fields that depend on the moment of asking.
const MOMENTARY: [&str; 4] = ["now", "op", "seen", "seen_at"];

static RECORDING: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_slice(&fs::read(fixture("replies.json")).unwrap()).unwrap());

#[tokio::test]
async fn a_released_data_folder_opens_whole_and_trades_on() {
    assert_whole_and_trading(&released_folder()).await;
}

#[tokio::test]
async fn a_released_backup_restores_whole_and_trades_on() {
    assert_whole_and_trading(&restored(&fixture("backup.tar"))).await;
}

#[tokio::test]
async fn a_migration_that_is_killed_is_finished_by_the_next_start() {
    let folder = released_folder();
    let mut serve = tokio::process::Command::from(folder.command(&["serve", "--log", "error"]));
    let mut server = serve.stdout(Stdio::null()).kill_on_drop(true).spawn().unwrap();
    let under_way = Some((FORMAT, 1));
    eventually("the migration begins", async || progress(&folder) == under_way).await;
    server.kill().await.unwrap();
    assert_eq!(progress(&folder), under_way, "the server was killed half way");

    assert_whole_and_trading(&folder).await;
    assert_eq!(format_of(&automatic_backup(&folder)), 1);
}

#[tokio::test]
async fn a_migration_first_takes_a_backup_in_the_old_format() {
    let folder = released_folder();
    assert!(folder.serve(&[]).stop().success());

    let backup = automatic_backup(&folder);
    assert_eq!(format_of(&backup), 1);
    assert_whole_and_trading(&restored(&backup)).await;
}

#[test]
fn taking_a_backup_does_not_migrate() {
    let folder = released_folder();
    run(&folder, &["backup", "shop.tar"]);

    assert_eq!(format_of(&folder.path().join("shop.tar")), 1);
    assert_eq!(run(&folder, &["redis-cli", "HGET", SETTINGS, "format"]), "1");
    assert!(!automatic_backup(&folder).exists());
}

#[tokio::test]
async fn a_server_stops_serving_when_a_newer_one_migrates_its_shop() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let (tea, mut ada) = (server.merchant().stock("tea", 300, 5).await, server.shopper().await);

    run(&folder, &["redis-cli", "HSET", SETTINGS, "format", "99"]);
    let changed_at = Instant::now();
    eventually("it is not ready, and has no pages", async || {
        ada.get("/readyz").await.unwrap().status == 503
            && ada.get("/p/tea").await.unwrap().status == 503
    })
    .await;

    assert!(changed_at.elapsed() < Duration::from_secs(10));
    let ready = ada.get("/readyz").await.unwrap();
    assert!(ready.text().contains("run a newer Stampede"), "{}", ready.text());
    let line: &Fields = &[("variant", &tea), ("quantity", &1)];
    assert_eq!(ada.post("/api/cart/add", line).await.unwrap().status, 503);
}

async fn assert_whole_and_trading(folder: &Folder) {
    let server = folder.serve(&["--limit-scale", "1000"]);
    assert_eq!(progress(folder), Some((FORMAT, FORMAT)));
    assert_replies_are_kept(&server).await;
    folder.assert_balanced();

    assert_accounts_open(&server).await;
    assert_orders_go_on(&server).await;
    assert_sales_go_on(&server).await;
    assert_rewards_go_on(&server).await;
    assert_draw_is_made(folder, &server).await;
    assert_deadlines_fall_due(folder, &server).await;
    folder.assert_balanced();
}

async fn assert_replies_are_kept(server: &Server) {
    // Boards and reports are rebuilt in the background at a start.
    let deadline = Instant::now() + Duration::from_secs(15);
    loop {
        let changes = changed_replies(server).await;
        if changes.is_empty() {
            break;
        }
        assert!(Instant::now() < deadline, "replies have changed:\n{}", changes.join("\n"));
        tokio::time::sleep(Duration::from_millis(200)).await;
    }
    let settings = caller(server, "merchant").post("/api/admin/settings", &[]).await.accepted();
    let changes = differences("settings", &RECORDING["settings"], &settings);
    assert!(changes.is_empty(), "{changes:#?}");
}

async fn assert_accounts_open(server: &Server) {
    let (mut ada, password) = (server.client(), text(&RECORDING["passwords"]["ada"]));
    account(&mut ada, "login", "ada", &password).await.accepted();
    assert_eq!(ada.get("/api/me").await.accepted()["cart_units"], 3);

    let reset: &Fields = &[("token", &id("reset_token")), ("new_password", &"long enough")];
    assert_eq!(server.client().post("/api/account/reset", reset).await.accepted()["name"], "eve");
}

async fn assert_orders_go_on(server: &Server) {
    let mut merchant = caller(server, "merchant");
    for name in ["ada", "guest"] {
        let cart = recorded(name, "/api/cart");
        assert_eq!(
            submit(&mut caller(server, name), cart).await.accepted()["total"],
            cart["total"]
        );
    }
    let fulfil: &Fields = &[("id", &id("paid")), ("action", &"fulfil")];
    merchant.post("/api/admin/order/change", fulfil).await.accepted();
    assert_eq!(order(server, "paid").await["state"], "fulfilled");

    // The recorded report has the imported sales, and the two carts had four units.
    let path = "/api/admin/report?days=all";
    let units = recorded("merchant", path)["units"].as_i64().unwrap() + 4;
    eventually("the report has old and new sales", async || {
        merchant.get(path).await.accepted()["units"] == units
    })
    .await;
}

async fn assert_sales_go_on(server: &Server) {
    let mut guest = caller(server, "guest");
    assert_eq!(confirm(&mut guest, &json!({"id": id("hold")})).await.accepted()["state"], "placed");
    assert_eq!(claim(&mut server.client(), &id("rush")).await.accepted()["state"], "held");

    let last_unit: &Fields = &[("order", &id("last_unit"))];
    caller(server, "cy").post("/api/order/cancel", last_unit).await.accepted();
    assert_eq!(standing(server, "guest", "sold_out").await["order"]["state"], "held");
    assert_eq!(standing(server, "ada", "sold_out").await["ticket"]["fate"], "waiting");

    let invited: &Fields = &[("sale", &id("by_invitation")), ("code", &id("invitation"))];
    server.client().post("/api/sale/claim", invited).await.accepted();
    assert_eq!(
        server.client().post("/api/sale/claim", invited).await.refusal(),
        "403 forbidden code"
    );
}

async fn assert_rewards_go_on(server: &Server) {
    let (mut ada, mut cy) = (caller(server, "ada"), caller(server, "cy"));
    let grab = cy.post("/api/packet/grab", &[("packet", &id("packet"))]).await.accepted();
    let before = recorded("cy", "/api/wallet")["balance"].as_i64().unwrap();
    let after = before + grab["amount"].as_i64().unwrap();
    assert_eq!(cy.get("/api/wallet").await.accepted()["balance"], after);
    assert_eq!(cy.post("/api/checkin", &[]).await.accepted()["streak"], 2);

    let ticket: &Fields = &[("pool", &id("pool")), ("op", &"second")];
    assert_eq!(ada.post("/api/prize/draw", ticket).await.accepted()["credit"], 150);
    assert_eq!(confirm(&mut ada, &json!({"id": id("prize")})).await.accepted()["state"], "placed");
}

async fn assert_draw_is_made(folder: &Folder, server: &Server) {
    let (mut merchant, draw) = (server.merchant(), id("draw"));
    folder.store().await.advance_clock(4 * HOUR).await.unwrap();
    eventually("the draw is made", async || merchant.counts(&draw).await == [0, 2, 0]).await;

    let path = format!("/api/sale/proof?id={draw}");
    let proof = server.client().get(&path).await.accepted();
    let seed = text(&proof["seed"]);
    assert_eq!(recorded("guest", &path)["commitment"], sha256(&seed));
    let mut entries = Vec::from_iter(RECORDING["tickets"].as_object().unwrap());
    entries.sort_by_key(|(_, ticket)| sha256(format!("{seed}:{}", text(ticket))));
    assert_eq!(proof["tickets"].as_array().unwrap().len(), entries.len());
    for (place, (name, ticket)) in entries.into_iter().enumerate() {
        assert_eq!(&proof["tickets"][place], ticket);
        let fate = if place < 2 { "won" } else { "waiting" };
        assert_eq!(standing(server, name, "draw").await["ticket"]["fate"], fate);
    }
}

async fn assert_deadlines_fall_due(folder: &Folder, server: &Server) {
    let (mut guest, packet) = (caller(server, "guest"), format!("/api/packet?id={}", id("packet")));
    assert_eq!(order(server, "unpaid").await["state"], "placed");
    folder.store().await.advance_clock(48 * HOUR).await.unwrap();
    eventually("the unpaid order is cancelled, and the packet expires", async || {
        order(server, "unpaid").await["cancelled_by"] == "deadline"
            && guest.get(&packet).await.accepted()["state"] == "expired"
    })
    .await;
}

/// Asks for every recorded reply again.
async fn changed_replies(server: &Server) -> Vec<String> {
    let mut changes = Vec::new();
    for entry in RECORDING["replies"].as_array().unwrap() {
        let (name, path, old) = (text(&entry["caller"]), text(&entry["path"]), &entry["reply"]);
        let reply = caller(server, &name).get(&path).await.unwrap();
        let at = format!("{name} {path} ");
        changes.extend(if reply.status != 200 {
            vec![format!("{at}: {} {}", reply.status, reply.text())]
        } else if path.starts_with("/pictures/") {
            differences(&at, old, &sha256(&reply.body).into())
        } else if path.starts_with("/api/admin/export") {
            // The changelog has this step: what `stock` was is now `available`.
            let old = text(old).replacen("\"stock\"", "\"available\"", 1);
            differences(&at, &csv_rows(&old), &csv_rows(reply.text()))
        } else {
            differences(&at, old, &reply.json())
        });
    }
    changes
}

/// Where `new` does not contain `old`. An object may gain fields, and an array keeps its length.
fn differences(at: &str, old: &Value, new: &Value) -> Vec<String> {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => old
            .iter()
            .filter(|(name, _)| !MOMENTARY.contains(&name.as_str()))
            .flat_map(|(name, old)| match new.get(name) {
                Some(new) => differences(&format!("{at}.{name}"), old, new),
                None => vec![format!("{at}.{name}: was {old}, is missing")],
            })
            .collect(),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => (0..old.len())
            .flat_map(|index| differences(&format!("{at}[{index}]"), &old[index], &new[index]))
            .collect(),
        _ if old == new => Vec::new(),
        _ => vec![format!("{at}: was {old}, is {new}")],
    }
}

/// Each row as an object, so that an export may gain columns.
fn csv_rows(file: &str) -> Value {
    let mut reader = csv::Reader::from_reader(file.trim_start_matches('\u{feff}').as_bytes());
    let headings = reader.headers().unwrap().clone();
    let rows = reader.records().map(Result::unwrap);
    rows.map(|row| headings.iter().zip(&row).collect::<Value>()).collect()
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1").join(name)
}

/// The recorded data folder, still in format 1, with its clock put back.
fn released_folder() -> Folder {
    let folder = Folder::empty();
    tar::Archive::new(File::open(fixture("data.tar")).unwrap()).unpack(folder.path()).unwrap();
    run(&folder, &["redis-cli", "SET", "stampede:{till}:clock-offset", &clock_offset()]);
    folder
}

/// A backup, restored and so migrated, with its clock put back.
fn restored(backup: &Path) -> Folder {
    let folder = Folder::empty();
    run(&folder, &["restore", backup.to_str().unwrap()]);
    run(&folder, &["redis-cli", "HSET", SETTINGS, "clock_offset", &clock_offset()]);
    folder
}

/// The offset that makes the shop's time a second after the recording.
fn clock_offset() -> String {
    let real_now = UNIX_EPOCH.elapsed().unwrap().as_millis() as i64;
    (RECORDING["now"].as_i64().unwrap() + 1000 - real_now).to_string()
}

/// What a command prints. It must succeed.
#[track_caller]
fn run(folder: &Folder, words: &[&str]) -> String {
    let output = folder.run(words);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

/// The settings' `format` and `migrated_to`, if Redis is running and has both.
fn progress(folder: &Folder) -> Option<(u32, u32)> {
    let client = redis::Client::open(format!("redis+unix://{}", folder.socket().display())).ok()?;
    let mut connection = client.get_connection().ok()?;
    redis::cmd("HMGET").arg((SETTINGS, "format", "migrated_to")).query(&mut connection).ok()
}

fn automatic_backup(folder: &Folder) -> PathBuf {
    folder.path().join(format!("before-format-{FORMAT}.tar"))
}

/// The format in a backup's manifest.
fn format_of(backup: &Path) -> u64 {
    let mut archive = tar::Archive::new(File::open(backup).unwrap());
    let mut entries = archive.entries().unwrap().map(Result::unwrap);
    let file = entries.find(|entry| entry.path().unwrap().ends_with("stampede.json")).unwrap();
    let manifest: Value = serde_json::from_reader(file).unwrap();
    manifest["format"].as_u64().unwrap()
}

/// A recorded shopper, or the merchant, with the cookie that they had.
fn caller(server: &Server, name: &str) -> Client {
    let client = if name == "merchant" { server.merchant().0 } else { server.client() };
    client.with_header("cookie", &text(&RECORDING["cookies"][name]))
}

fn id(name: &str) -> String {
    RECORDING["ids"][name].as_str().expect("a recorded id").to_owned()
}

fn recorded(name: &str, path: &str) -> &'static Value {
    let mut replies = RECORDING["replies"].as_array().unwrap().iter();
    &replies.find(|entry| entry["caller"] == name && entry["path"] == path).unwrap()["reply"]
}

async fn order(server: &Server, name: &str) -> Value {
    let path = format!("/api/admin/order?id={}", id(name));
    caller(server, "merchant").get(&path).await.accepted()[0].take()
}

/// A shopper's order and ticket in a recorded sale.
async fn standing(server: &Server, name: &str, sale: &str) -> Value {
    let me = caller(server, name).get("/api/me").await.accepted();
    let mut standings = me["standings"].as_array().unwrap().iter();
    standings.find(|standing| standing["sale"] == id(sale)).unwrap().clone()
}

fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}
