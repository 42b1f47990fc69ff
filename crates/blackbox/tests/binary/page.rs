use std::time::Duration;

use blackbox::{Expect, Folder};
use futures::future::join_all;
use testkit::eventually;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;

#[tokio::test]
async fn pages_have_true_statuses_whatever_the_address() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    server.merchant().stock("茶", 300, 1).await;
    let found =
        ["/", "/products?page=9", "/p/%E8%8C%B6", "/cart", "/checkout", "/orders", "/boards"];
    let absent =
        ["/p/tea", "/p/%ff", "/sales/0", "/orders/0", "/nowhere", "//", "/pkg/0/stampede.js"];
    for (paths, status) in [(found, 200), (absent, 404)] {
        for path in paths {
            assert_eq!(server.client().get(path).await.unwrap().status, status, "{path}");
        }
    }
}

#[tokio::test]
async fn loading_a_product_puts_it_first_in_recent_views_and_on_the_board_once() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let mut shopper = server.client();
    for handle in ["a", "b", "c", "d", "e", "f", "c", "c"] {
        server.merchant().stock(handle, 300, 1).await;
        shopper.get(&format!("/p/{handle}")).await.accepted();
    }
    let recent = shopper.get("/api/recent").await.accepted();
    let recent: Vec<_> = recent.as_array().unwrap().iter().map(|card| &card["handle"]).collect();
    assert_eq!(recent, ["c", "f", "e", "d", "b"]);

    server.client().get("/p/e").await.accepted();
    eventually("the second shopper's view is counted", async || {
        let board = shopper.get("/api/board?by=views&period=today&limit=2").await.accepted();
        let row = |n: usize| {
            format!("{}:{}", board["entries"][n]["handle"], board["entries"][n]["score"])
        };
        row(0) == r#""e":2"# && row(1).ends_with(":1")
    })
    .await;
}

#[tokio::test]
async fn thirty_thousand_aborted_page_loads_leave_memory_flat() {
    const AT_ONCE: u64 = 10;

    let folder = Folder::empty();
    let server = folder.serve(&["--demo", "--limit-scale", "100"]);
    let abort = async |loads: u64| {
        join_all((0..AT_ONCE).map(async |_| {
            for n in 0..loads / AT_ONCE {
                let mut socket = TcpStream::connect(server.address).await.unwrap();
                socket.set_zero_linger().unwrap();
                socket
                    .write_all(b"GET /p/clay-teapot HTTP/1.1\r\nhost: shop\r\n\r\n")
                    .await
                    .unwrap();
                tokio::time::sleep(Duration::from_millis(n % 3)).await;
                if n % 10 == 0 {
                    // A whole load now and then keeps the aborted ones from piling up.
                    server.client().get("/p/clay-teapot").await.accepted();
                }
            }
        }))
        .await;
        server.resident_kilobytes()
    };

    let warm = abort(5000).await;
    let growth = abort(30_000).await - warm;

    // A leak of one render in ten would add 12 MB.
    assert!(growth < 12_000, "{warm} KB grew by {growth} KB");
}
