use blackbox::{Expect, Folder};
use http_body_util::BodyExt;
use serde_json::{Value, json};

use crate::{add, claim, submit};

#[tokio::test]
async fn a_plain_form_is_sent_on_or_back_with_its_refusal_on_the_page() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let tea = server.merchant().stock("tea", 300, 10).await;
    let browser = server.client().with_header("accept", "text/html,*/*");
    let mut browser = browser.with_header("referer", "http://other.example//p/tea?from=home");

    let added =
        browser.post("/api/cart/add", &[("variant", &tea), ("quantity", &1)]).await.unwrap();
    assert_eq!((added.status, added.header("location")), (303, "/cart"));

    let refused = browser.post("/api/cart/add", &[("variant", &tea)]).await.unwrap();
    assert!(refused.header("location").starts_with("/p/tea?from=home&refused="), "{refused:?}");
    let page = browser.get(refused.header("location")).await.unwrap();
    assert!(page.text().contains("Quantity is required."));

    let forged = r#"/?refused={"code":"invalid","field":"Call+us+on+555"}"#.replace('"', "%22");
    assert!(!browser.get(&forged).await.unwrap().text().contains("Call us"));
}

#[tokio::test]
async fn a_refusal_is_in_the_callers_language() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let mut shopper = server.client().with_header("accept-language", "fr, zh-TW;q=0.8, en;q=0.5");
    let reply = shopper.post("/api/cart/add", &[("variant", &1)]).await.unwrap();
    assert_eq!(reply.json()["message"], "请填写数量。");
}

#[tokio::test]
async fn a_changed_price_and_a_short_line_take_nothing() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let (mut merchant, mut shopper) = (server.merchant(), server.client());
    let (tea, pot) = (merchant.stock("tea", 300, 10).await, merchant.stock("pot", 900, 1).await);
    add(&mut shopper, &tea, 1).await;
    let short = add(&mut shopper, &pot, 2).await;
    assert_eq!(submit(&mut shopper, &short).await.refusal(), "409 sold_out cart");

    let seen = add(&mut shopper, &pot, -1).await;
    merchant.stock("tea", 350, 0).await;
    assert_eq!(submit(&mut shopper, &seen).await.refusal(), "409 price_changed");
    assert_eq!(
        shopper.get("/api/product?handle=tea").await.accepted()["variants"][0]["available"],
        10
    );

    let fresh = shopper.get("/api/cart").await.accepted();
    assert_eq!(submit(&mut shopper, &fresh).await.accepted()["total"], 1250);
}

#[tokio::test]
async fn a_live_stream_opens_with_a_snapshot_and_follows_another_server() {
    let folder = Folder::empty();
    let (watched, other) = (folder.serve(&[]), folder.serve(&[]));
    let sale = other.merchant().open_sale("drop", 3, &[]).await;
    let mut watcher = watched.client();
    let mut stream = watcher.open(&format!("/live?topics=sale:{sale},board:sales")).await.unwrap();
    assert_eq!(stream.headers()["content-type"], "text/event-stream");
    let mut unread = String::new();
    let mut next = async || {
        while !unread.contains("\n\n") {
            let chunk = stream.frame().await.unwrap().unwrap().into_data().unwrap();
            unread += str::from_utf8(&chunk).unwrap();
        }
        let event: String = unread.drain(..unread.find("\n\n").unwrap() + 2).collect();
        let (name, data) = event.trim_start_matches("event: ").split_once("\ndata: ").unwrap();
        (name.to_owned(), serde_json::from_str::<Value>(data).unwrap())
    };

    let (name, first) = next().await;
    assert_eq!((name, &first["available"]), (format!("sale:{sale}"), &json!(3)));
    assert_eq!(next().await, ("board:sales".into(), json!({ "entries": [] })));
    claim(&mut other.client(), &sale).await.accepted();
    let (_, second) = next().await;
    assert_eq!((&second["available"], &second["held"]), (&json!(2), &json!(1)));

    assert_eq!(watched.client().get("/live?topics=all").await.refusal(), "422 invalid topics");
}
