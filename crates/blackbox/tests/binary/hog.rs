//! One client who takes all that they can, and the others who must still be served.

use std::fs::{self, File};
use std::time::Duration;

use blackbox::{Expect, Folder, Server, text};
use crowd::Client;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;

use crate::{account, add, submit};

const HOG: &str = "192.0.2.66";

fn from(server: &Server, address: &str) -> Client {
    server.client().with_header("x-forwarded-for", address)
}

fn redis(folder: &Folder, words: &[&str]) -> String {
    String::from_utf8(folder.run(&[&["redis-cli"], words].concat()).stdout).unwrap()
}

#[tokio::test]
async fn slow_bodies_take_no_place_even_from_their_own_network() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let (tea, mut sockets) = (server.merchant().stock("tea", 300, 9).await, Vec::new());
    for _ in 0..4200 {
        let mut socket = TcpStream::connect(server.address).await.unwrap();
        let head = b"POST /api/cart/add HTTP/1.1\r\nhost: shop\r\ncontent-length: 100\r\n\r\nv";
        socket.write_all(head).await.unwrap();
        sockets.push(socket);
    }
    let mut ada = server.client();
    let cart = add(&mut ada, &tea, 1).await;
    submit(&mut ada, &cart).await.accepted();
}

#[tokio::test]
async fn a_cookie_and_a_network_have_only_a_share_of_the_streams() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let (mut hog, mut open) = (from(&server, HOG), Vec::new());
    'cookies: loop {
        hog.forget_cookie();
        hog.get("/api/recent").await.accepted();
        let mut tabs = Vec::from_iter((0..40).map(|_| hog.twin()));
        let streams =
            futures::future::join_all(tabs.iter_mut().map(|tab| tab.open("/live?topics=clock")))
                .await;
        let granted: Vec<_> =
            streams.into_iter().flatten().filter(|reply| reply.status() == 200).collect();
        assert!(granted.len() <= 32);
        if granted.is_empty() {
            break 'cookies;
        }
        open.push((tabs, granted));
    }
    assert_eq!(open.iter().map(|(_, granted)| granted.len()).sum::<usize>(), 2000);
    let merchant = server.merchant().0.with_header("x-forwarded-for", HOG);
    for mut other in [from(&server, "192.0.2.1"), merchant] {
        assert_eq!(other.open("/live?topics=clock").await.unwrap().status(), 200);
    }
}

#[tokio::test]
async fn wrong_admin_tokens_are_limited_and_logged_whatever_the_cookie() {
    let folder = Folder::empty();
    let log = folder.path().join("log");
    let server = Server::start(folder.command(&["serve"]).stderr(File::create(&log).unwrap()));
    let mut guesser = server.shopper().await.with_header("x-forwarded-for", HOG);
    for _ in 0..29 {
        assert_eq!(guesser.get("/admin?token=guess").await.unwrap().status, 303);
    }
    guesser.set_header("authorization", "Bearer guess");
    assert_eq!(guesser.get("/api/admin/audit").await.refusal(), "401 sign_in_required");
    guesser.set_header("authorization", &format!("Bearer {}", blackbox::ADMIN_TOKEN));
    assert_eq!(guesser.get("/api/admin/audit").await.refusal(), "429 rate_limited");
    server.merchant().0.get("/api/admin/audit").await.accepted();
    let log = fs::read_to_string(log).unwrap();
    assert!(log.matches(HOG).count() == 2 && !log.contains("guess"), "{log}");
}

#[tokio::test]
async fn the_merchant_sees_what_a_network_has_tied_up_and_cancels_it_in_one_step() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let (tea, mut merchant) =
        (server.merchant().stock("tea", 300, 1000).await, server.merchant().0);
    let order = async |address, units| {
        let mut shopper = from(&server, address);
        let cart = add(&mut shopper, &tea, units).await;
        submit(&mut shopper, &cart).await
    };
    assert_eq!(order(HOG, 101).await.refusal(), "403 forbidden unpaid_units");
    for _ in 0..5 {
        order(HOG, 10).await.accepted();
    }
    assert_eq!(order(HOG, 1).await.refusal(), "403 forbidden unpaid_orders");
    order("192.0.2.1", 2).await.accepted();

    folder.store().await.advance_clock(Duration::from_secs(6 * 24 * 3600)).await.unwrap();
    testkit::eventually("all six are about to lapse", async || {
        let unpaid = merchant.get("/api/admin/unpaid").await.accepted();
        unpaid["units"] == 52 && unpaid["lapsing"].as_array().unwrap().len() == 6
    })
    .await;
    let worst = merchant.get("/api/admin/unpaid").await.accepted()["networks"][0].take();
    assert!(worst["orders"] == 5 && worst["units"] == 50, "{worst}");
    assert_eq!(
        merchant
            .post("/api/admin/unpaid/cancel", &[("network", &text(&worst["id"]))])
            .await
            .accepted(),
        5
    );
    assert_eq!(
        merchant.get("/api/product?handle=tea").await.accepted()["variants"][0]["available"],
        998
    );
    folder.assert_balanced();
}

#[tokio::test]
async fn ordering_and_cancelling_with_many_cookies_leaves_little_in_redis() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let (tea, mut orders) = (server.merchant().stock("tea", 300, 9).await, 0);
    let refusal = loop {
        let mut hog = from(&server, HOG);
        let cart = add(&mut hog, &tea, 1).await;
        let reply = submit(&mut hog, &cart).await.unwrap();
        if reply.status != 200 {
            break Ok(reply).refusal();
        }
        hog.post("/api/order/cancel", &[("order", &text(&reply.json()["id"]))]).await.accepted();
        orders += 1;
    };
    assert_eq!((orders, &*refusal), (100, "429 rate_limited"));
    let sum = "local sum = 0 for _, key in ipairs(redis.call('KEYS', '*')) do sum = sum + redis.call('MEMORY', 'USAGE', key) end return sum";
    let bytes: usize = redis(&folder, &["EVAL", sum, "0"]).trim().parse().unwrap();
    assert!(bytes < 400_000, "{bytes}");
}

#[tokio::test]
async fn when_redis_is_full_people_still_browse_and_sign_in_and_the_merchant_is_told() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    assert!(!redis(&folder, &["CONFIG", "GET", "maxmemory"]).ends_with("\n0\n"));
    let (tea, mut merchant) = (server.merchant().stock("tea", 300, 9).await, server.merchant().0);
    merchant.post("/api/admin/settings", &[("name", &"Tea")]).await.accepted();
    let (mut ada, mut guest) = (server.shopper().await, server.shopper().await);
    account(&mut ada, "register", "Ada", "long enough").await.accepted();
    add(&mut guest, &tea, 1).await;
    guest.get("/p/tea").await.unwrap();
    guest.get("/orders").await.unwrap();

    redis(&folder, &["CONFIG", "SET", "maxmemory", "100kb"]);
    assert_eq!(
        ada.post("/api/cart/add", &[("variant", &tea), ("quantity", &1)]).await.refusal(),
        "503 unavailable"
    );
    for path in ["/", "/p/tea", "/products", "/boards", "/cart", "/orders", "/account", "/checkin"]
    {
        for shopper in [&mut ada, &mut guest, &mut server.shopper().await] {
            assert_eq!(shopper.get(path).await.unwrap().status, 200, "{path}");
        }
    }
    account(&mut guest, "login", "Ada", "long enough").await.accepted();
    for path in ["/admin", "/admin/orders", "/admin/products", "/admin/shoppers", "/admin/settings"]
    {
        assert_eq!(merchant.get(path).await.unwrap().status, 200, "{path}");
    }
    assert!(merchant.get("/admin").await.unwrap().text().contains("% full"));
    for words in [&["sign-in-link"][..], &["backup", "full.tar"]] {
        let output = folder.run(words);
        assert!(output.status.success(), "{output:?}");
    }
    let second =
        folder.serve(&["--currency", "USD", "--timezone", "Europe/Berlin", "--features", "all"]);
    assert_eq!(second.client().get("/p/tea").await.unwrap().status, 200);
}

#[tokio::test]
async fn an_encoding_that_is_refused_is_not_sent_and_a_read_answers_head() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let page = server.client().get("/").await.unwrap();
    let sheet = page.text().split('"').find(|part| part.ends_with(".css")).unwrap();
    for (path, asked, sent) in [
        ("/", "gzip;q=0", ""),
        (sheet, "gzip;q=0", ""),
        (sheet, "gzip, br;q=0", "gzip"),
        (sheet, "gzip, br", "br"),
    ] {
        let reply = server.client().with_header("accept-encoding", asked).get(path).await.unwrap();
        assert_eq!(reply.header("content-encoding"), sent, "{path} {asked}");
    }
    let url = format!("http://{}/api/products", server.address);
    let head = std::process::Command::new("curl")
        .args(["--silent", "--noproxy", "*", "--head", &url])
        .output()
        .unwrap();
    assert!(head.stdout.starts_with(b"HTTP/1.1 200"), "{head:?}");
}
