use std::collections::HashSet;
use std::time::Duration;

use blackbox::{Expect, Folder, text};
use crowd::{Client, Fields};
use futures::future::join_all;
use testkit::eventually;

use crate::confirm;

#[tokio::test]
async fn five_hundred_buyers_on_two_servers_get_each_of_forty_pieces_once_and_two_at_most() {
    let folder = Folder::empty();
    let servers = [folder.serve(&[]), folder.serve(&[])];
    let (sale, pieces) = servers[0].merchant().open_drop("pot", (40, 1), &[("limit", &2)]).await;
    let buyers = join_all((0..500).map(|_| servers[0].shopper())).await;

    let grab = async |(n, buyer): (usize, &Client)| {
        let take = async |tap: usize| {
            let form: &Fields = &[("sale", &sale), ("variant", &pieces[(n * 4 + tap) % 40])];
            buyer.at(servers[tap % 2].address).post("/api/sale/claim", form).await.unwrap()
        };
        let replies = join_all((0..4).map(take)).await;
        assert!(replies.iter().all(|reply| [200, 403, 409].contains(&reply.status)), "{replies:?}");
        let hold = replies.iter().find(|reply| reply.status == 200)?.json();
        Some(confirm(&mut buyer.twin(), &hold).await.accepted())
    };
    let orders =
        Vec::from_iter(join_all(buyers.iter().enumerate().map(grab)).await.into_iter().flatten());

    let lines = orders.iter().map(|order| order["lines"].as_array().unwrap());
    assert_eq!(lines.clone().map(Vec::len).max(), Some(2));
    let sold = Vec::from_iter(lines.flatten().map(|line| text(&line["variant"])));
    assert_eq!((sold.len(), HashSet::<&String>::from_iter(&sold).len()), (40, 40));
    assert_eq!(servers[1].merchant().counts(&sale).await, [0, 0, 40]);
    folder.assert_balanced();
}

#[tokio::test]
async fn a_draft_is_a_secret_until_the_opening_publishes_it() {
    let folder = Folder::empty();
    let (server, store) = (folder.serve(&[]), folder.store().await);
    let draft: &Fields = &[
        ("handle", &"moon-jar"),
        ("title", &"Moon jar"),
        ("price", &7000),
        ("stock", &1),
        ("status", &"draft"),
    ];
    let jar = text(
        &server.merchant().0.post("/api/admin/product", draft).await.accepted()["variants"][0]["id"],
    );
    let title = "Winter; kiln, 冬".repeat(6);
    let terms: &Fields = &[
        ("variant_3", &jar),
        ("stock_3", &1),
        ("title", &title),
        ("opens_at", &(store.now() + 600_000)),
    ];
    let (sale, _) = server.merchant().open_drop("pot", (2, 1), terms).await;

    let mut ada = server.client();
    for path in [
        "/",
        "/sales",
        "/products",
        "/api/sales",
        &format!("/sales/{sale}"),
        &format!("/api/sale?id={sale}"),
    ] {
        let page = ada.get(path).await.unwrap();
        assert!(page.status == 200 && !page.text().to_lowercase().contains("moon"), "{path}");
    }
    assert_eq!(ada.get("/api/product?handle=moon-jar").await.unwrap().status, 404);
    let event = ada.get(&format!("/sales/{sale}/calendar.ics")).await.unwrap();
    assert!(event.text().lines().all(|line| line.len() <= 75));
    assert!(
        event
            .text()
            .replace("\r\n ", "")
            .contains(&format!("SUMMARY:{}\r\n", r"Winter\; kiln\, 冬".repeat(6)))
    );

    store.advance_clock(Duration::from_secs(600)).await.unwrap();
    assert_eq!(
        ada.post("/api/sale/claim", &[("sale", &sale), ("variant", &jar)]).await.accepted()["total"],
        7000
    );
    eventually("it is published", async || {
        ada.get("/api/product?handle=moon-jar").await.unwrap().status == 200
    })
    .await;
    folder.assert_balanced();
}
