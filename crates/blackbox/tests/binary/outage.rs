//! Mail and webhooks, while what sends or takes them is down, stuck or restored.

use std::collections::BTreeSet;
use std::time::Duration;

use blackbox::{Expect, Folder, Mailpit, text};
use testkit::eventually;

use crate::receiver::{NEVER_ANSWERS, Receiver};
use crate::{buy, change, claim, jobs};

#[tokio::test]
async fn an_outage_and_a_kill_lose_nothing_and_two_servers_send_each_once() {
    const ORDERS: usize = 40;

    let (mut mailpit, folder) = (Mailpit::start(), Folder::empty());
    mailpit.kill();
    let (server, store) = (mailpit.serve(&folder, &[]), folder.store().await);
    let (tea, receiver) =
        (server.merchant().stock("tea", 300, 99).await, Receiver::add_to(&server, 503).await);
    for number in 0..ORDERS {
        buy(&server, &tea, &format!("{number}@example.com")).await;
    }
    drop(server);

    // Past every lease that the dead server held.
    store.advance_clock(Duration::from_secs(60)).await.unwrap();
    mailpit.restart(&[]);
    tokio::time::sleep(Duration::from_millis(200)).await;
    let refused = receiver.requests(0).await.len();
    receiver.answer_with(200);
    let servers = [mailpit.serve(&folder, &[]), mailpit.serve(&folder, &[])];
    eventually("only the next digest is left", async || jobs(&servers[0]).await["waiting"] == 1)
        .await;

    let mails = mailpit.summaries("Order no.").await;
    let buyers = BTreeSet::from_iter(mails.iter().map(|mail| text(&mail["To"][0]["Address"])));
    assert_eq!((mails.len(), buyers.len()), (ORDERS, ORDERS));
    let requests = receiver.requests(0).await;
    let ids = |from: usize| BTreeSet::from_iter(requests[from..].iter().map(|(id, _)| id));
    assert_eq!(
        (ids(0).len(), ids(refused).len(), requests.len() - refused),
        (ORDERS, ORDERS, ORDERS)
    );
}

#[tokio::test]
async fn a_mail_whose_sender_died_before_it_was_noted_has_the_same_message_id() {
    let (mailpit, folder) = (Mailpit::start(), Folder::empty());
    let (server, store) = (mailpit.serve(&folder, &[]), folder.store().await);
    let order =
        buy(&server, &server.merchant().stock("tea", 300, 9).await, "ada@example.com").await;
    eventually("it is sent", async || jobs(&server).await["waiting"] == 0).await;
    drop(server);

    // No kill can be timed between the two, so the job is put back as a lapsed lease leaves it.
    let mut redis = redis::Client::open(format!("unix://{}", folder.socket().display())).unwrap();
    let job = (
        store.keys().till.jobs("mail-normal"),
        store.now(),
        format!("order:{}:1", text(&order["id"])),
    );
    redis::cmd("ZADD").arg(job).exec(&mut redis).unwrap();
    let _server = mailpit.serve(&folder, &[]);
    eventually("it is repeated", async || mailpit.summaries("Order no. 1").await.len() == 2).await;
    let mails = mailpit.summaries("Order no. 1").await;
    assert_eq!(mails[0]["MessageID"], mails[1]["MessageID"]);
    assert_ne!(mails[0]["MessageID"], mailpit.mail("New order").await.details["MessageID"]);
}

#[tokio::test]
async fn a_mail_server_and_a_receiver_that_hang_hold_up_nothing_else() {
    let (mailpit, folder) = (Mailpit::start(), Folder::empty());
    mailpit.freeze();
    let server = mailpit.serve(&folder, &[]);
    let (stuck, working) =
        (Receiver::add_to(&server, NEVER_ANSWERS).await, Receiver::add_to(&server, 200).await);
    let mut merchant = server.merchant();
    let (tea, sale) =
        (merchant.stock("tea", 300, 99).await, merchant.open_sale("drop", 1, &[]).await);
    for number in 0..50 {
        buy(&server, &tea, &format!("{number}@example.com")).await;
    }
    stuck.requests(4).await;

    claim(&mut server.client(), &sale).await.accepted();
    assert_eq!(working.requests(50).await.len(), 50);
    assert_eq!(jobs(&server).await["failing_count"], 0, "all that was before any had timed out");
    eventually("both time out", async || jobs(&server).await["failing_count"].as_i64() >= Some(8))
        .await;
}

#[tokio::test]
async fn a_restored_shop_sends_nothing_old_again() {
    let (mut mailpit, folder, restored) = (Mailpit::start(), Folder::empty(), Folder::empty());
    mailpit.kill();
    let server = mailpit.serve(&folder, &[]);
    let (tea, receiver) =
        (server.merchant().stock("tea", 300, 9).await, Receiver::add_to(&server, 503).await);
    let order = buy(&server, &tea, "ada@example.com").await;
    let file = folder.path().join("shop.backup");
    assert!(folder.run(&["backup", file.to_str().unwrap()]).status.success());
    receiver.answer_with(200);
    mailpit.restart(&[]);
    eventually("it all goes out", async || jobs(&server).await["waiting"] == 0).await;
    let (mails, webhooks) = (mailpit.summaries("").await.len(), receiver.requests(1).await.len());
    drop(server);

    assert!(restored.run(&["restore", file.to_str().unwrap()]).status.success());
    let server = mailpit.serve(&restored, &[]);
    change(&mut server.merchant().0, &order, "paid").await;
    eventually("what is new goes out", async || jobs(&server).await["waiting"] == 0).await;
    assert_eq!(
        Vec::from_iter(mailpit.summaries("").await[mails..].iter().map(|mail| &mail["Subject"])),
        ["Order no. 1 is paid"]
    );
    assert_eq!(
        Vec::from_iter(
            receiver.requests(0).await[webhooks..].iter().map(|(_, body)| &body["type"])
        ),
        ["order.paid"]
    );
}
