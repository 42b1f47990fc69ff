use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;

use blackbox::{ADMIN_TOKEN, Expect, Folder, Server, text};
use futures::future::join_all;
use futures::stream::{FuturesUnordered, StreamExt};
use rustix::process::Signal;
use testkit::eventually;

use crate::{add, claim, confirm};

#[tokio::test]
async fn a_crowd_of_new_visitors_shares_a_page_but_no_cookie_or_nonce() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let (mut merchant, mut ada) = (server.merchant(), server.shopper().await);
    add(&mut ada, &merchant.stock("tea", 300, 500).await, 77).await;
    let visit = async |_| {
        let mut visitor = server.client().with_header("accept-encoding", "gzip");
        let (reply, mut html) = (visitor.get("/p/tea").await.unwrap(), String::new());
        flate2::read::GzDecoder::new(&reply.body[..]).read_to_string(&mut html).unwrap();
        let nonce = reply
            .header("content-security-policy")
            .split('\'')
            .find_map(|word| word.strip_prefix("nonce-"))
            .unwrap();
        assert_eq!(crate::inline_scripts(&html), html.matches(nonce).count());
        assert!(!html.contains(">77<"));
        assert_eq!(visitor.get("/api/recent").await.accepted()[0]["handle"], "tea");
        (nonce.to_owned(), reply.header("set-cookie").to_owned(), html)
    };
    let (visits, own) = tokio::join!(join_all((0..100).map(visit)), ada.get("/p/tea"));

    assert!(own.unwrap().text().contains(">77<"));
    assert_eq!(
        visits.iter().flat_map(|(nonce, cookie, _)| [nonce, cookie]).collect::<HashSet<_>>().len(),
        200
    );
    eventually("each view is counted once", async || {
        ada.get("/api/board?by=views&period=today").await.accepted()["entries"][0]["score"] == 101
    })
    .await;
    merchant.stock("tea", 4321, 0).await;
    eventually("the edit shows", async || {
        join_all((0..20).map(visit)).await.iter().all(|(.., html)| html.contains("43.21"))
    })
    .await;
}

#[tokio::test]
async fn past_what_it_can_serve_it_says_so_and_a_holder_still_confirms() {
    let folder = Folder::empty();
    let server = folder.serve(&["--limit-scale", "100"]);
    let (sale, mut ada) = (server.merchant().open_sale("drop", 1, &[]).await, server.client());
    let hold = claim(&mut ada, &sale).await.accepted();

    // While Redis is frozen, each call keeps its place.
    let mut crowd = Vec::from_iter((0..4200).map(|_| ada.twin()));
    eventually("some are turned away, and the holder is not", async || {
        join_all(crowd.iter_mut().map(|tab| tab.get("/healthz"))).await;
        folder.signal_redis(Signal::STOP);
        let mut calls =
            FuturesUnordered::from_iter(crowd.iter_mut().map(|tab| tab.get("/api/cart")));
        let is_full = calls.next().await.unwrap().refusal() == "503 unavailable load";
        let thaw = async {
            tokio::time::sleep(std::time::Duration::from_millis(100)).await;
            folder.signal_redis(Signal::CONT);
        };
        let (confirmed, (), _) = tokio::join!(confirm(&mut ada, &hold), thaw, calls.count());
        let confirmed = confirmed.unwrap().json();
        assert_ne!(confirmed["field"], "load");
        is_full && confirmed["state"] == "placed"
    })
    .await;
    server.client().get("/api/cart").await.accepted();
}

#[tokio::test]
async fn metrics_need_the_token_and_logs_have_request_ids_and_no_secrets() {
    let folder = Folder::empty();
    let log = folder.path().join("log");
    let flags = ["serve", "--log", "debug", "--log-format", "json"];
    let server = Server::start(folder.command(&flags).stderr(File::create(&log).unwrap()));
    let (mut merchant, mut ada) = (server.merchant(), server.client());
    let order = claim(&mut ada, &merchant.open_sale("drop", 1, &[]).await).await.accepted();
    let page = ada
        .get(&format!("/orders/{}?key={}", text(&order["id"]), text(&order["key"])))
        .await
        .unwrap();
    crate::account(&mut ada, "register", "Ada", "long enough").await.accepted();

    assert_eq!(ada.get("/metrics").await.refusal(), "401 sign_in_required");
    let metrics = merchant.0.get("/metrics").await.unwrap();
    for line in [
        r#"stampede_requests_total{route="/api/sale/claim",status="200"} 1"#,
        "stampede_orders 1",
        "stampede_redis_up 1",
    ] {
        assert!(metrics.text().contains(line), "{}", metrics.text());
    }
    folder.signal_redis(Signal::STOP);
    assert!(merchant.0.get("/metrics").await.unwrap().text().contains("stampede_redis_up 0"));
    folder.signal_redis(Signal::CONT);

    assert!(server.stop().success());
    let log = fs::read_to_string(log).unwrap();
    let lines: Vec<serde_json::Value> =
        log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines.iter().any(|line| line["span"]["id"] == page.header("x-request-id")
        && line["span"]["route"] == "/orders"));
    for secret in [&text(&order["key"]), ADMIN_TOKEN, "long enough", "shopper="] {
        assert!(!log.contains(secret), "{secret}");
    }
}
