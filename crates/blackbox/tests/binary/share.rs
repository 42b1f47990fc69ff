//! What a script can get at default limits. `-- --nocapture` prints the figures in `docs/fairness.md`.

use std::collections::HashSet;
use std::time::Duration;

use blackbox::{Expect, Folder, Server, text};
use crowd::{Client, Fields};
use futures::future::join_all;
use serde_json::Value;
use testkit::eventually;

use crate::claim;

const USUAL_SHARE: &Fields = &[("per_network", &"")];
const SCRIPT: u8 = 1;
const PEOPLE: u8 = 2;

/// Sends a request from each of so many new shoppers on each of so many loopback addresses.
/// Gives those who were accepted, with their replies.
async fn from_each(
    server: &Server,
    who: u8,
    (addresses, each): (u8, usize),
    path: &str,
    form: &Fields<'_>,
) -> Vec<(Client, Value)> {
    let from_one = async |address: u8| {
        let (mut client, mut accepted) =
            (server.client().with_source([127, 0, who, address].into()), Vec::new());
        for _ in 0..each {
            client.forget_cookie();
            let reply = client.post(path, form).await.unwrap();
            accepted.extend((reply.status == 200).then(|| (client.twin(), reply.json())));
        }
        accepted
    };
    join_all((1..=addresses).map(from_one)).await.into_iter().flatten().collect()
}

#[tokio::test]
async fn one_address_takes_a_fiftieth_of_a_rush_by_claims_and_by_the_waiting_list() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let mut merchant = server.merchant();
    let sale = merchant.open_sale("drop", 1000, USUAL_SHARE).await;
    let form: &Fields = &[("sale", &sale)];
    assert_eq!(from_each(&server, SCRIPT, (1, 1000), "/api/sale/claim", form).await.len(), 20);
    assert_eq!(from_each(&server, SCRIPT, (1, 500), "/api/sale/enter", form).await.len(), 500);
    assert_eq!(merchant.counts(&sale).await, [980, 20, 0]);
    assert_eq!(from_each(&server, PEOPLE, (100, 5), "/api/sale/claim", form).await.len(), 500);

    let refused = claim(&mut server.client().with_source([127, 0, SCRIPT, 1].into()), &sale).await;
    assert_eq!(refused.refusal(), "429 rate_limited network");
    let page = merchant.0.get(&format!("/admin/sale?sale={sale}")).await.unwrap();
    assert!(page.text().contains("moved a ticket back: 1481"));
    folder.assert_balanced();
}

/// How many of 120 units go to a script's 1,000 tickets, beside 500 people on 100 addresses.
async fn won_by_a_script_on(addresses: u8) -> usize {
    let folder = Folder::empty();
    let (server, store) = (folder.serve(&[]), folder.store().await);
    let terms: &Fields = &[("mode", &"draw"), ("opens_at", &(store.now() + 600_000))];
    let sale = server.merchant().open_sale("drop", 120, &[terms, USUAL_SHARE].concat()).await;
    let form: &Fields = &[("sale", &sale)];
    let script = from_each(
        &server,
        SCRIPT,
        (addresses, 1000 / usize::from(addresses)),
        "/api/sale/enter",
        form,
    )
    .await;
    let people = from_each(&server, PEOPLE, (100, 5), "/api/sale/enter", form).await;
    assert_eq!((script.len(), people.len()), (1000, 500));

    store.advance_clock(Duration::from_secs(600)).await.unwrap();
    eventually("the draw ends", async || server.merchant().counts(&sale).await[1] == 120).await;
    let proof = server.client().get(&format!("/api/sale/proof?id={sale}")).await.accepted();
    let [tickets, moved] = ["tickets", "moved"]
        .map(|list| Vec::from_iter(proof[list].as_array().unwrap().iter().map(text)));
    assert_eq!(moved.len(), 1500 - 3 * (100 + usize::from(addresses)));
    let winners: HashSet<_> =
        tickets.into_iter().filter(|ticket| !moved.contains(ticket)).take(120).collect();
    let mut won = 0;
    for (mut entrant, reply) in script {
        let has_won =
            entrant.get("/api/me").await.accepted()["standings"][0]["ticket"]["fate"] == "won";
        assert_eq!(
            has_won,
            winners.contains(&text(&reply["ticket"])),
            "the holds follow the proof"
        );
        won += usize::from(has_won);
    }
    println!("a script on {addresses} addresses won {won} of 120");
    won
}

#[tokio::test]
async fn a_thousand_tickets_from_one_address_win_at_most_three() {
    assert!(won_by_a_script_on(1).await <= 3);
}

#[tokio::test]
async fn a_hundred_addresses_still_win_much() {
    assert!((50..110).contains(&won_by_a_script_on(100).await));

    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let sale = server.merchant().open_sale("drop", 1000, USUAL_SHARE).await;
    assert_eq!(
        from_each(&server, SCRIPT, (100, 12), "/api/sale/claim", &[("sale", &sale)]).await.len(),
        1000
    );
}

#[tokio::test]
async fn a_demo_has_no_shares() {
    let folder = Folder::empty();
    let server = folder.serve(&["--demo"]);
    let sale = server.merchant().open_sale("drop", 30, USUAL_SHARE).await;
    assert_eq!(
        from_each(&server, SCRIPT, (1, 30), "/api/sale/claim", &[("sale", &sale)]).await.len(),
        30
    );
}

#[tokio::test]
async fn a_proxy_on_loopback_is_believed_and_the_dashboard_names_one_that_is_not() {
    for (flags, accepted) in [(&[][..], 30), (&["--trusted-proxy", "10.0.0.0/8"], 3)] {
        let folder = Folder::empty();
        let server = folder.serve(flags);
        let sale = server.merchant().open_sale("drop", 30, USUAL_SHARE).await;
        for number in 0..30 {
            claim(
                &mut server.client().with_header("x-forwarded-for", &format!("192.0.2.{number}")),
                &sale,
            )
            .await
            .unwrap();
        }
        let page = server.merchant().0.get("/admin").await.unwrap();
        assert_eq!(page.text().contains("--trusted-proxy 127.0.0.1"), accepted == 3);
        assert_eq!(server.merchant().counts(&sale).await[1], accepted);
    }
}
