//! A shopper's verified address, and what it is good for.

use std::time::Duration;

use blackbox::{Expect, Folder, Mailpit, text};
use crowd::{Client, Fields};
use testkit::eventually;

use crate::{account, jobs};

async fn verify(shopper: &mut Client, mailpit: &Mailpit, about: &str) {
    let before = mailpit.summaries("Your code").await.len();
    shopper
        .post("/api/email/send", &[("email", &"ada@example.com"), ("about", &about)])
        .await
        .accepted();
    eventually("the code comes", async || mailpit.summaries("Your code").await.len() > before)
        .await;
    let code =
        text(&mailpit.mail("Your code").await.details["Subject"]).replace("Your code is", "");
    shopper.post("/api/email/verify", &[("code", &code)]).await.accepted();
}

#[tokio::test]
async fn a_reminder_comes_once_and_one_click_stops_the_next() {
    let (mailpit, folder) = (Mailpit::start(), Folder::empty());
    let (server, store) = (mailpit.serve(&folder, &[]), folder.store().await);
    let (mut merchant, mut ada) = (server.merchant(), server.shopper().await);
    let tea = merchant.stock("tea", 300, 0).await;
    let sale = merchant.open_sale("drop", 1, &[("opens_at", &(store.now() + 1_800_000))]).await;
    verify(&mut ada, &mailpit, &format!("sale.{sale}")).await;
    for about in ["drops", &format!("variant.{tea}")] {
        ada.post("/api/reminder", &[("about", &about)]).await.accepted();
    }
    assert_eq!(merchant.0.get("/api/admin/reminders?handle=tea").await.accepted()["reminders"], 1);
    let is_exported = async || {
        server
            .merchant()
            .0
            .get("/api/admin/export?what=subscribers")
            .await
            .unwrap()
            .text()
            .contains("ada@example.com")
    };

    let restock: &Fields = &[("variant", &tea), ("change", &5), ("reason", &"a delivery")];
    merchant.0.post("/api/admin/stock", restock).await.accepted();
    mailpit.mail("Back in stock: tea").await;
    assert!(mailpit.summaries("Opening soon").await.is_empty());
    store.advance_clock(Duration::from_secs(1000)).await.unwrap();
    let mail = mailpit.mail("Opening soon: drop").await;
    let link = mail.link("/unsubscribe/");
    assert_eq!(mail.headers["List-Unsubscribe"][0], format!("<https://shop.example{link}>"));
    assert_eq!(mail.headers["List-Unsubscribe-Post"][0], "List-Unsubscribe=One-Click");

    assert_eq!(server.client().get(&link).await.unwrap().status, 200);
    assert!(is_exported().await, "a scanner only opened it");
    assert_eq!(
        server.client().post(&link, &[("List-Unsubscribe", &"One-Click")]).await.unwrap().status,
        200
    );
    assert!(!is_exported().await);
    assert_eq!(mailpit.summaries("Back in stock").await.len(), 1);
}

#[tokio::test]
async fn a_reminder_that_would_come_after_the_opening_is_dropped() {
    let (mut mailpit, folder) = (Mailpit::start(), Folder::empty());
    let (server, store) = (mailpit.serve(&folder, &[]), folder.store().await);
    let sale =
        server.merchant().open_sale("drop", 1, &[("opens_at", &(store.now() + 1_800_000))]).await;
    verify(&mut server.shopper().await, &mailpit, &format!("sale.{sale}")).await;
    mailpit.kill();
    store.advance_clock(Duration::from_secs(1000)).await.unwrap();
    eventually("it fails", async || jobs(&server).await["failing_count"] == 1).await;

    store.advance_clock(Duration::from_secs(900)).await.unwrap();
    server.client().get("/readyz").await.unwrap();
    mailpit.restart(&[]);
    eventually("it is dropped", async || jobs(&server).await["failing_count"] == 0).await;
    assert!(mailpit.summaries("Opening soon").await.is_empty());
}

#[tokio::test]
async fn an_account_resets_its_own_password_and_takes_its_address_with_it() {
    let (mailpit, folder) = (Mailpit::start(), Folder::empty());
    let server = mailpit.serve(&folder, &[]);
    let (mut ada, mut elsewhere) = (server.client(), server.shopper().await);
    account(&mut ada, "register", "Ada", "long enough").await.accepted();
    verify(&mut ada, &mailpit, "drops").await;
    assert!(ada.get("/api/account/data").await.unwrap().text().contains("ada@example.com"));

    let mut answers = Vec::new();
    for address in ["nobody@example.com", " ADA@example.com"] {
        answers
            .push(elsewhere.post("/api/account/forgot", &[("email", &address)]).await.accepted());
    }
    assert_eq!(answers[0], answers[1]);
    let link = mailpit.mail("Choose a new password").await.link("/account/reset");
    assert_eq!(server.client().get(&link).await.unwrap().status, 200);
    let reset: &Fields =
        &[("token", &link.split_once('=').unwrap().1), ("new_password", &"another one")];
    elsewhere.post("/api/account/reset", reset).await.accepted();
    assert_eq!(server.client().post("/api/account/reset", reset).await.unwrap().status, 403);
    account(&mut ada, "login", "Ada", "another one").await.accepted();
    assert_eq!(mailpit.summaries("Choose").await.len(), 1);

    ada.post("/api/account/delete", &[("password", &"another one")]).await.accepted();
    let mut redis = redis::Client::open(format!("unix://{}", folder.socket().display())).unwrap();
    for pattern in ["*email*", "*mailbox:*", "*remind*"] {
        let keys: Vec<String> = redis::cmd("KEYS").arg(pattern).query(&mut redis).unwrap();
        assert!(keys.iter().all(|key| key.contains("limit")), "{keys:?}");
    }
}

#[tokio::test]
async fn a_shop_without_mail_offers_none_and_says_so() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    server.merchant().stock("tea", 300, 0).await;
    let mut ada = server.shopper().await;
    for path in ["/api/email/send", "/api/account/forgot"] {
        assert_eq!(
            ada.post(path, &[("email", &"ada@example.com")]).await.refusal(),
            "403 forbidden mail"
        );
    }
    for (page, offer) in [("/p/tea", "href=\"/email"), ("/account/forgot", "Send me a link")] {
        let page = ada.get(page).await.unwrap();
        assert!(page.status == 200 && !page.text().contains(offer), "{offer}");
    }
    assert!(
        server
            .merchant()
            .0
            .get("/admin/mail")
            .await
            .unwrap()
            .text()
            .contains("The shop sends no mail")
    );
}
