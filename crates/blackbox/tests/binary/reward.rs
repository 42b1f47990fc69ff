use blackbox::{Expect, Folder, text};
use crowd::Fields;
use futures::future::join_all;
use serde_json::json;

use crate::{account, add};

#[tokio::test]
async fn a_crowd_grabs_a_packet_and_a_winner_spends_their_share() {
    let folder = Folder::empty();
    let server = folder.serve(&["--limit-scale", "100"]);
    let (mut merchant, later) = (server.merchant(), folder.store().await.now() + 600_000);
    let tea = merchant.stock("tea", 100, 5).await;
    let terms: &Fields = &[("total", &9000), ("count", &50), ("expires_at", &later)];
    let packet = text(&merchant.0.post("/api/admin/packet", terms).await.accepted()["id"]);
    let grab = async |_| {
        let mut client = server.client();
        (client.post("/api/packet/grab", &[("packet", &packet)]).await, client)
    };
    let (mut winners, losers): (Vec<_>, Vec<_>) = join_all((0..500).map(grab))
        .await
        .into_iter()
        .partition(|(reply, _)| reply.as_ref().unwrap().status == 200);
    assert_eq!(winners.len(), 50);
    assert!(losers.into_iter().all(|(reply, _)| reply.refusal() == "409 packet_empty"));

    let (reply, mut ada) = winners.remove(0);
    let share = reply.accepted()["amount"].as_i64().unwrap();
    account(&mut ada, "register", "Ada", "long enough").await.accepted();
    let token = text(&add(&mut ada, &tea, 1).await["token"]);
    ada.post(
        "/api/checkout",
        &[("token", &token), ("total", &100), ("name", &"Ada"), ("pay", &"wallet")],
    )
    .await
    .accepted();
    assert_eq!(ada.get("/api/wallet").await.accepted()["balance"], share - 100);

    let for_accounts = merchant
        .0
        .post("/api/admin/packet", &[terms, &[("entry", &"account")]].concat())
        .await
        .accepted();
    let grab: &Fields = &[("packet", &text(&for_accounts["id"]))];
    assert_eq!(
        server.client().post("/api/packet/grab", grab).await.refusal(),
        "401 sign_in_required account"
    );
    ada.post("/api/packet/grab", grab).await.accepted();
    let own: &Fields = &[("total", &1000), ("count", &1)];
    assert_eq!(
        server.client().post("/api/packet/send", own).await.refusal(),
        "401 sign_in_required account"
    );
    folder.assert_balanced();
}

#[tokio::test]
async fn likes_check_ins_and_filters_answer_a_new_shopper() {
    let folder = Folder::empty();
    let server = folder.serve(&["--demo"]);
    let mut ada = server.client();
    for (on, count) in [(true, 1), (true, 1), (false, 0)] {
        assert_eq!(
            ada.post("/api/like", &[("handle", &"kite"), ("on", &on)]).await.accepted()["count"],
            count
        );
    }
    assert_eq!(server.client().post("/api/checkin", &[]).await.accepted()["streak"], 1);
    let found = ada.get("/api/products?all=tea&not=gift&sort=price&q=m").await.accepted();
    assert_eq!((&found["total"], &found["items"][0]["handle"]), (&json!(1), &json!("matcha")));
    for (query, field) in [
        ("sort=up", "sort"),
        ("min_price=1.5", "min_price"),
        ("any=1,2,3,4,5,6,7,8,9,10,11", "any"),
    ] {
        assert_eq!(
            ada.get(&format!("/api/products?{query}")).await.refusal(),
            format!("422 invalid {field}")
        );
    }
    let page = ada.get("/products?from=abc&q=%25ff%00&page=0").await.unwrap();
    assert!(page.status == 200 && page.text().contains("Lowest price is not"), "{}", page.status);
}
