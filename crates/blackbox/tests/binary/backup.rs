use std::cell::Cell;
use std::fs;
use std::time::Duration;

use blackbox::{Expect, Folder, text};
use serde_json::Value;
use testkit::{Postgres, eventually};

use crate::{account, add, assert_fails_saying, buy, submit};

/// One white pixel.
pub const GIF: &[u8] =
    b"GIF89a\x01\0\x01\0\x80\0\0\xff\xff\xff\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";

#[tokio::test]
async fn a_backup_of_a_busy_shop_restores_as_one_moment() {
    let (folder, restored) = (Folder::empty(), Folder::empty());
    let (server, other_server) = (folder.serve(&["--limit-scale", "1000"]), folder.serve(&[]));
    let (mut merchant, mut ada) = (server.merchant(), server.client());
    let tea = merchant.stock("tea", 300, 1_000_000).await;
    let picture =
        text(&merchant.0.post_bytes("/api/admin/picture", GIF.into()).await.accepted()["url"]);
    let history = "order,code,quantity,time,price\n1,tea,7,2020-02-03,3";
    merchant.0.post_bytes("/api/admin/import?kind=sales", history.into()).await.accepted();
    account(&mut ada, "register", "Ada", "long enough").await.accepted();
    let cart = add(&mut ada, &tea, 1).await;
    let first = submit(&mut ada, &cart).await.accepted();

    let (file, is_done) = (folder.path().join("shop.backup"), Cell::new(false));
    let back_up = async {
        let mut command =
            tokio::process::Command::from(folder.command(&["backup", file.to_str().unwrap()]));
        let output = command.output().await.unwrap();
        is_done.set(true);
        assert!(output.status.success(), "{output:?}");
    };
    let keep_buying = async {
        let mut buyer = server.client();
        while !is_done.get() {
            let cart = add(&mut buyer, &tea, 1).await;
            submit(&mut buyer, &cart).await.accepted();
        }
    };
    tokio::join!(back_up, keep_buying);
    let output = restored.run(&["restore", file.to_str().unwrap()]);
    assert!(output.status.success(), "{output:?}");

    let copy = restored.serve(&[]);
    let audit = copy.merchant().0.get("/api/admin/audit").await.accepted();
    let (orders, mut ada) = (audit["orders"].as_i64().unwrap(), copy.client());
    assert!(audit["ok"] == true && orders > 1, "{audit}");
    account(&mut ada, "login", "Ada", "long enough").await.accepted();
    assert_eq!(ada.get("/api/orders").await.accepted(), Value::from([first]));
    assert_eq!(
        ada.get("/api/product?handle=tea").await.accepted()["variants"][0]["available"],
        1_000_000 - orders
    );
    assert_eq!(
        copy.merchant().0.get("/api/admin/report?days=all").await.accepted()["units"],
        7 + orders
    );
    let original = other_server.client().get(&picture).await.unwrap();
    assert_eq!((original.status, original.body), (200, ada.get(&picture).await.unwrap().body));
}

#[tokio::test]
async fn a_shop_with_postgres_is_backed_up_daily_and_comes_back_whole_in_another() {
    let (folder, restored) = (Folder::empty(), Folder::empty());
    let (lost, next) = (Postgres::start(), Postgres::start());
    let server = folder.serve(&["--ledger", &lost.url()]);
    let mut merchant = server.merchant();
    let tea = merchant.stock("tea", 300, 9).await;
    let picture =
        text(&merchant.0.post_bytes("/api/admin/picture", GIF.into()).await.accepted()["url"]);
    let history = "order,code,quantity,time,price\n1,tea,7,2020-02-03,3";
    merchant.0.post_bytes("/api/admin/import?kind=sales", history.into()).await.accepted();
    buy(&server, &tea, "ada@example.com").await;

    folder.store().await.advance_clock(Duration::from_secs(3600)).await.unwrap();
    eventually("there is a backup", async || {
        merchant.0.get("/api/admin/upkeep").await.accepted()["backups"]["latest"].is_string()
    })
    .await;
    let file = folder.path().join("downloaded.tar");
    fs::write(&file, merchant.0.get("/api/admin/backup").await.unwrap().body).unwrap();
    drop((server, lost));

    let (file, url) = (file.to_str().unwrap(), next.url());
    assert_fails_saying(restored.run(&["restore", file, "--ledger", &url]), "adopt-ledger");
    for words in [&["restore", file][..], &["adopt-ledger", "--ledger", &url]] {
        let output = restored.run(words);
        assert!(output.status.success(), "{output:?}");
    }
    let copy = restored.serve(&["--ledger", &url]);
    assert_eq!(copy.merchant().0.get("/api/admin/report?days=all").await.accepted()["units"], 8);
    assert_eq!(copy.client().get(&picture).await.unwrap().status, 200);
}

#[tokio::test]
async fn a_restore_that_cannot_be_whole_changes_nothing() {
    let (folder, empty) = (Folder::empty(), Folder::empty());
    folder.serve(&["--demo"]).stop();
    assert!(folder.run(&["backup", "shop.backup"]).status.success());
    assert_fails_saying(folder.run(&["restore", "shop.backup"]), "is not empty");

    let (whole, file) =
        (fs::read(folder.path().join("shop.backup")).unwrap(), folder.path().join("bad.backup"));
    let changed = |from: &[u8], to: &[u8]| {
        let (mut bytes, at) =
            (whole.clone(), whole.windows(from.len()).rposition(|part| part == from).unwrap());
        bytes[at..at + to.len()].copy_from_slice(to);
        bytes
    };
    for (bytes, cause) in [
        (whole[..whole.len() - 3000].to_vec(), "not a whole Stampede backup"),
        (b"title,price".to_vec(), "not a whole Stampede backup"),
        (
            changed(
                format!(r#"{{"format":{}"#, store::migration::FORMAT).as_bytes(),
                br#"{"format":9"#,
            ),
            "run a newer Stampede",
        ),
        (changed(b"teapot", b"teapoT"), "not a whole Stampede backup"),
    ] {
        fs::write(&file, bytes).unwrap();
        assert_fails_saying(empty.run(&["restore", file.to_str().unwrap()]), cause);
        assert_eq!(fs::read_dir(empty.path()).unwrap().count(), 0);
    }
}
