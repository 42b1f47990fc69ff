use std::collections::HashMap;
use std::time::Duration;

use blackbox::{Expect, Folder, text};
use futures::future::join_all;
use model::id::SaleId;
use model::sale::Claim;
use sha2::{Digest, Sha256};
use testkit::{eventually, shopper};

#[tokio::test]
async fn a_draw_whose_server_is_killed_half_way_gives_the_result_in_its_proof() {
    const ENTRIES: usize = 6000;
    const UNITS: usize = 5000;

    let folder = Folder::empty();
    let (server, store) = (folder.serve(&[]), folder.store().await);
    let opens_at = store.now() + 600_000;
    let sale = server
        .merchant()
        .open_sale("drop", UNITS, &[("mode", &"draw"), ("opens_at", &opens_at)])
        .await;
    let (path, id) = (format!("/api/sale/proof?id={sale}"), SaleId::trusted(&sale));
    let sealed = server.client().get(&path).await.accepted();
    assert_eq!(sealed.as_object().unwrap().keys().collect::<Vec<_>>(), ["commitment"]);
    let (mut owners, request) = (HashMap::new(), Claim::one_of(&id));
    for _ in 0..ENTRIES / 100 {
        let enter =
            async |who| (store.enter(&who, &request).await.unwrap().unwrap().to_string(), who);
        owners.extend(join_all((0..100).map(|_| enter(shopper()))).await);
    }
    let held = async || store.sale(&id).await.unwrap().unwrap().held as usize;

    store.advance_clock(Duration::from_secs(600)).await.unwrap();
    eventually("the draw begins", async || held().await > 0).await;
    drop(server);
    assert!(held().await < UNITS, "the server was killed half way");
    let server = folder.serve(&[]);
    eventually("the draw ends", async || held().await == UNITS).await;

    let proof = server.client().get(&path).await.accepted();
    let (seed, sha256) = (text(&proof["seed"]), |text: &str| hex::encode(Sha256::digest(text)));
    assert_eq!(sha256(&seed), sealed["commitment"]);
    let mut tickets: Vec<_> = owners.keys().cloned().collect();
    tickets.sort_by_cached_key(|ticket| sha256(&format!("{seed}:{ticket}")));
    assert_eq!(proof["tickets"], serde_json::json!(tickets));
    for (position, ticket) in tickets.iter().enumerate() {
        let orders = store.orders(&owners[ticket], 0, 2).await.unwrap();
        let numbers: Vec<_> = orders.iter().map(|order| order.number as usize).collect();
        assert_eq!(numbers, Vec::from_iter((position < UNITS).then_some(position + 1)));
    }
    folder.assert_balanced();
}
