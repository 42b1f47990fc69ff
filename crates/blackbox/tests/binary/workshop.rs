use std::fs;
use std::process::Stdio;

use blackbox::{Expect, Folder, Server, text};
use serde_json::Value;
use testkit::eventually;

use crate::{add, assert_fails_saying, claim};

#[tokio::test]
async fn outside_a_workshop_none_of_it_is_there_and_a_real_shop_is_refused() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let mut merchant = server.merchant();
    merchant.stock("tea", 300, 5).await;
    for path in "/stage /lab /lessons /lessons/cart /xray /api/xray /api/lab /api/admin/room /live?topics=cue".split(' ') {
        assert_eq!(merchant.0.get(path).await.unwrap().status, 404, "{path}");
    }
    for path in ["/api/admin/stage", "/api/lab/run"] {
        assert_eq!(
            merchant.0.post(path, &[("act", &"reset"), ("experiment", &"race")]).await.refusal(),
            "404 not_found"
        );
    }
    assert_fails_saying(folder.run(&["serve", "--workshop"]), "real shop");
    let url = format!("http://{}", server.address);
    assert_fails_saying(folder.run(&["crowd", "--url", &url]), "--rehearsal");

    let (copy, backup) = (Folder::empty(), folder.path().join("shop.tar"));
    assert!(folder.run(&["backup", backup.to_str().unwrap()]).status.success());
    assert!(copy.run(&["restore", backup.to_str().unwrap(), "--rehearsal"]).status.success());
    let rehearsal = copy.serve(&[]);
    let (sale, url) = (
        rehearsal.merchant().open_sale("drop", 30, &[]).await,
        format!("http://{}", rehearsal.address),
    );
    let crowd = ["crowd", "--url", &url, "--shoppers", "100", "--seconds", "6", "--json"];
    assert_fails_saying(
        copy.command(&crowd).env("STAMPEDE_ADMIN_TOKEN", "wrong").output().unwrap(),
        "admin token",
    );
    let report: Value = serde_json::from_slice(&copy.run(&crowd).stdout).unwrap();
    assert!(report["ok"] == true && report["orders"] != 0 && report["failures"] == 0, "{report}");
    let winners =
        &rehearsal.client().get(&format!("/api/sale?id={sale}")).await.accepted()["winners"];
    assert!(text(&winners[0]["nickname"]["name"]).ends_with("(simulated)"));
}

#[tokio::test]
async fn a_demo_with_a_merchants_own_data_is_a_real_shop() {
    let (imported, named) = (Folder::empty(), Folder::empty());
    let server = imported.serve(&["--demo"]);
    fs::write(imported.path().join("own.csv"), "title,price\nMy tea,3.00\n").unwrap();
    assert!(imported.run(&["import", "catalog", "own.csv"]).status.success());
    assert_fails_saying(imported.run(&["serve", "--workshop"]), "real shop");
    drop(server);

    let server = named.serve(&["--demo"]);
    server.merchant().0.post("/api/admin/settings", &[("name", &"Ada's")]).await.accepted();
    assert_fails_saying(named.run(&["serve", "--workshop"]), "real shop");
    let with_ledger = Folder::empty().run(&["serve", "--workshop", "--ledger", "real.sqlite"]);
    assert_fails_saying(with_ledger, "--ledger");
}

#[tokio::test]
async fn a_reset_empties_this_shop_and_no_other() {
    let folder = Folder::empty();
    let (server, neighbour) = (
        folder.serve(&["--workshop"]),
        folder.serve(&["--prefix", "stampede:next", "--ledger", "next.sqlite"]),
    );
    let (mut presenter, mut ada) = (server.merchant(), server.client());
    let sale = presenter.open_sale("extra", 5, &[]).await;
    claim(&mut ada, &sale).await.accepted();
    neighbour.merchant().stock("tea", 300, 5).await;
    assert_eq!(
        ada.post("/api/admin/stage", &[("act", &"reset")]).await.refusal(),
        "401 sign_in_required"
    );

    presenter.0.post("/api/admin/stage", &[("act", &"reset")]).await.accepted();

    assert_eq!(ada.get("/api/orders").await.accepted(), serde_json::json!([]));
    let listing = ada.get("/api/products").await.accepted();
    assert!(
        listing["total"] == 60 && listing["items"][0]["handle"] == "trail-runners",
        "{listing}"
    );
    assert_eq!(neighbour.client().get("/api/products").await.accepted()["total"], 1);
    folder.assert_balanced();
}

#[tokio::test]
async fn the_xray_has_a_page_load_and_every_lesson_has_its_source() {
    let folder = Folder::empty();
    let server = folder.serve(&["--workshop"]);
    let (mut ada, mut ben) = (server.shopper().await, server.shopper().await);
    add(&mut ben, "1", 1).await;
    ada.get("/p/kite").await.unwrap();
    let xray = ada.get("/api/xray").await.accepted();
    assert_eq!(xray["actions"][0]["request"], "GET /p/kite");
    assert!(
        text(&xray["sources"]["visit/view.lua"]).contains("ZREMRANGEBYRANK")
            && !xray.to_string().contains("cart/change.lua")
    );

    let lessons = ada.get("/api/lessons").await.accepted();
    assert_eq!(lessons.as_array().unwrap().len(), 22);
    for slug in lessons.as_array().unwrap().iter().map(|entry| text(&entry["slug"])) {
        let lesson = ada.get(&format!("/api/lessons/one?slug={slug}")).await.accepted();
        for source in lesson["sources"].as_array().unwrap() {
            let file = format!("{}/../../{}", env!("CARGO_MANIFEST_DIR"), text(&source[0]));
            let (shown, whole) = (text(&source[1]), fs::read_to_string(file).unwrap());
            assert!(shown.split("\n\n").all(|part| whole.contains(part)), "{slug}: {shown}");
            assert!((1..=40).contains(&shown.lines().count()), "it must fit a projector: {shown}");
        }
        assert_eq!(ada.get(&text(&lesson["try_at"])).await.unwrap().status, 200, "{slug}");
    }
    assert_eq!(folder.run(&["redis-cli", "HLEN", "stampede:{catalog}:index"]).stdout, b"60\n");
}

#[tokio::test]
async fn a_reset_sends_a_terminals_crowd_away_and_leaves_nothing_of_it() {
    let folder = Folder::empty();
    let server = folder.serve(&["--workshop"]);
    let (mut presenter, mut ada) = (server.merchant().0, server.shopper().await);
    ada.post("/api/lab/run", &[("experiment", &"queues")]).await.accepted();
    let url = format!("http://{}", server.address);
    let crowd = ["crowd", "--url", &url, "--shoppers", "600", "--seconds", "600"];
    let mut crowd = folder.command(&crowd).stdout(Stdio::null()).spawn().unwrap();
    let mut viewed = async || {
        ada.get("/api/board?by=views&period=today").await.accepted()["entries"][0].is_object()
    };
    eventually("the crowd views", &mut viewed).await;

    presenter.post("/api/admin/stage", &[("act", &"reset"), ("units", &"none")]).await.accepted();
    eventually("the crowd leaves", async || crowd.try_wait().unwrap().is_some()).await;
    assert!(crowd.wait().unwrap().success());
    assert_eq!(presenter.get("/api/admin/room").await.accepted()["orders"], 0);
    assert!(!viewed().await);
    assert_eq!(
        ada.get("/api/xray").await.accepted()["actions"].to_string().matches("lab/run").count(),
        0
    );
    assert!(ada.get("/api/lab?experiment=queues").await.accepted()["findings"].is_null());
}

#[tokio::test]
async fn the_printed_links_have_no_token_and_each_works_once() {
    let folder = Folder::empty();
    let mut server =
        Server::start(folder.command(&["serve", "--workshop"]).env_remove("STAMPEDE_ADMIN_TOKEN"));
    let token = fs::read_to_string(folder.path().join("admin-token")).unwrap();
    let mut links = [server.says("Present from"), server.says("on a phone")].to_vec();
    links.push(String::from_utf8(folder.run(&["sign-in-link"]).stdout).unwrap());
    for link in links {
        assert!(!link.contains(token.trim()), "{link}");
        let path = &link.trim()[link.rfind('/').unwrap()..];
        let signs_in = async || {
            let reply = server.client().get(path).await.unwrap();
            reply
                .headers
                .get_all("set-cookie")
                .iter()
                .any(|cookie| cookie.as_bytes().starts_with(b"admin="))
        };
        assert_eq!([signs_in().await, signs_in().await], [true, false], "{link}");
    }
}

#[test]
fn exercises_are_handed_out_and_then_checked() {
    let folder = Folder::empty();
    let said = |words: &str| {
        let output = folder.run(&["exercise"]);
        assert!(String::from_utf8_lossy(&output.stdout).contains(words), "{output:?}");
        output.status.success()
    };
    assert!(said("5-sliding-window.lua") && !said("0 of 5"));
    for solution in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../lab/tests/lab/solutions"))
        .unwrap()
        .flatten()
    {
        fs::copy(solution.path(), folder.path().join("exercises").join(solution.file_name()))
            .unwrap();
    }
    assert!(said("5 of 5"));
}
