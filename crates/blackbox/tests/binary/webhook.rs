use blackbox::{Expect, Folder, text};
use crowd::Fields;
use testkit::eventually;

use crate::receiver::Receiver;
use crate::{buy, change, jobs};

#[tokio::test]
async fn each_step_of_an_order_is_signed_and_delivered_and_can_be_sent_again() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let (mut merchant, receiver) = (server.merchant(), Receiver::add_to(&server, 200).await);
    let tea = merchant.stock("tea", 300, 9).await;
    let (kept, dropped) =
        (buy(&server, &tea, "ada@example.com").await, buy(&server, &tea, "").await);
    for (order, action) in [(&kept, "paid"), (&kept, "fulfil"), (&dropped, "cancel")] {
        change(&mut merchant.0, order, action).await;
    }
    let refund: &Fields = &[("id", &text(&kept["id"])), ("amount", &100)];
    merchant.0.post("/api/admin/order/refund", refund).await.accepted();

    let requests = receiver.requests(6).await;
    let told = requests.iter().map(|(_, body)| {
        format!(
            "{} {} {}",
            body["data"]["number"],
            text(&body["type"]),
            text(&body["data"]["state"])
        )
    });
    let mut told = Vec::from_iter(told);
    told.sort();
    assert_eq!(
        told,
        [
            "1 order.fulfilled fulfilled",
            "1 order.paid placed",
            "1 order.placed placed",
            "1 order.refunded fulfilled",
            "2 order.cancelled cancelled",
            "2 order.placed placed",
        ]
    );
    let (id, body) = requests.iter().find(|(_, body)| body["type"] == "order.paid").unwrap();
    assert_eq!(body["data"]["details"]["email"], "ada@example.com");

    eventually("all are noted", async || jobs(&server).await["waiting"] == 0).await;
    merchant
        .0
        .post("/api/admin/webhook/resend", &[("id", &receiver.id), ("delivery", id)])
        .await
        .accepted();
    assert_eq!(receiver.requests(7).await[6..], [(id.clone(), body.clone())]);
}

#[tokio::test]
async fn a_redirect_is_a_failure_that_is_tried_again_under_the_same_id() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let receiver = Receiver::add_to(&server, 307).await;
    buy(&server, &server.merchant().stock("tea", 300, 9).await, "").await;
    eventually("it fails", async || {
        text(&receiver.deliveries(&server).await[0]["answer"]).starts_with("307")
    })
    .await;
    receiver.answer_with(200);
    eventually("it arrives", async || {
        receiver.deliveries(&server).await[0]["status"] == "delivered"
    })
    .await;
    let requests = receiver.requests(2).await;
    assert!(requests.iter().all(|request| *request == requests[0]));
}
