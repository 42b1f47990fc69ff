//! What is mailed, through Mailpit with TLS and a password.

use std::time::Duration;

use blackbox::{Expect, Folder, Mailpit, Server, text};
use crowd::Fields;
use model::id::SaleId;
use model::sale::Claim;
use serde_json::Value;
use testkit::{PASSWORD, eventually, shoppers, verify};

use crate::{COLLECTION, add, buy, change, jobs};

#[tokio::test]
async fn a_buyer_is_told_of_each_step_and_the_merchant_of_the_order() {
    let (mailpit, folder) = (Mailpit::start(), Folder::empty());
    let server = mailpit.serve(&folder, &["--timezone", "Europe/Berlin"]);
    let mut merchant = server.merchant();
    let settings: &Fields = &[
        ("name", &"Clay & Co"),
        ("payment_text", &"IBAN DE02"),
        ("merchant_email", &"potter@example.com"),
    ];
    merchant.0.post("/api/admin/settings", settings).await.accepted();
    let order = buy(&server, &merchant.stock("tea", 300, 9).await, "ada@example.com").await;
    let id = text(&order["id"]);

    let placed = mailpit.mail("Order no. 1 is placed").await;
    assert_eq!(
        [&placed.details["From"]["Name"], &placed.details["Username"]],
        ["Clay & Co", "shop"]
    );
    assert!(placed.text.contains("IBAN DE02") && placed.html.contains("IBAN DE02"), "{placed:?}");
    assert_eq!(server.client().get(&placed.link("/orders/")).await.unwrap().status, 200);
    assert_eq!(
        mailpit.mail("New order: no. 1").await.details["To"][0]["Address"],
        "potter@example.com"
    );

    change(&mut merchant.0, &order, "paid").await;
    assert!(mailpit.mail("Order no. 1 is paid").await.text.contains("INV-1"));
    let shipped: &Fields = &[("id", &id), ("action", &"fulfil"), ("tracking", &"DHL 0034")];
    merchant.0.post("/api/admin/order/change", shipped).await.accepted();
    assert!(mailpit.mail("Order no. 1 has shipped").await.text.contains("DHL 0034"));
    let notice: &Fields = &[("number", &1), ("name", &"Ada"), ("email", &"ada@example.com")];
    server.client().post("/api/order/withdraw", notice).await.accepted();
    assert!(
        mailpit.mail("Your withdrawal from order no. 1").await.text.contains("(Europe/Berlin)")
    );
    merchant.0.post("/api/admin/order/refund", &[("id", &id), ("amount", &120)]).await.accepted();
    assert!(mailpit.mail("A refund for order no. 1").await.text.contains("1.20"));

    let tea = text(&order["lines"][0]["variant"]);
    change(&mut merchant.0, &buy(&server, &tea, "bo@example.com").await, "cancel").await;
    assert_eq!(
        mailpit.mail("Order no. 2 is cancelled").await.details["To"][0]["Address"],
        "bo@example.com"
    );
}

#[tokio::test]
async fn names_stay_text_and_an_address_is_read_as_it_is_typed() {
    const MARKUP: &str = r#"<img src=x> "Bcc: eve@example.com", 茶"#;

    let (mailpit, folder) = (Mailpit::start(), Folder::empty());
    let server = mailpit.serve(&folder, &[]);
    let mut merchant = server.merchant();
    merchant.0.post("/api/admin/settings", &[("name", &MARKUP)]).await.accepted();
    let product: &Fields =
        &[("handle", &"tea"), ("title", &MARKUP), ("price", &300), ("stock", &9)];
    let tea =
        text(&merchant.0.post("/api/admin/product", product).await.accepted()["variants"][0]["id"]);

    let mut ada =
        server.client().with_header("accept-language", "zh-CN").with_header("host", "eve.example");
    let cart = add(&mut ada, &tea, 1).await;
    let (token, name) =
        (text(&cart["token"]), format!("Ada\r\nBcc: eve@example.com\r\n.\r\n{MARKUP}"));
    let typed: &Fields =
        &[("token", &token), ("total", &300), ("name", &name), ("email", &"  ADA@Bücher.Example ")];
    let order = ada.post("/api/checkout", &[COLLECTION, typed].concat()).await.accepted();
    change(&mut merchant.0, &order, "paid").await;

    let mail = mailpit.mail("订单 1 已付款").await;
    assert_eq!(text(&mail.details["To"][0]["Address"]).to_lowercase(), "ada@xn--bcher-kva.example");
    assert_eq!(
        (&mail.details["From"]["Name"], &mail.details["Bcc"]),
        (&MARKUP.into(), &Value::Array(Vec::new()))
    );
    assert_eq!(
        mail.text.matches(MARKUP).count(),
        4,
        "as the heading, the seller, the buyer and the product: {}",
        mail.text
    );
    assert!(mail.html.contains("&lt;img") && !mail.html.contains("<img"), "{}", mail.html);
    assert!(!mail.text.contains("eve.example/") && mail.link("/orders/").contains("key="));
}

#[tokio::test]
async fn a_draw_tells_its_winner_then_the_others_and_then_the_next_in_line() {
    let (mailpit, folder) = (Mailpit::start(), Folder::empty());
    let (server, store) = (mailpit.serve(&folder, &[]), folder.store().await);
    let terms: &Fields = &[("mode", &"draw"), ("opens_at", &(store.now() + 600_000))];
    let sale = server.merchant().open_sale("drop", 1, terms).await;
    for entrant in shoppers::<3>() {
        verify(&store, &entrant, &format!("{entrant}@example.com")).await;
        store.enter(&entrant, &Claim::one_of(&SaleId::trusted(&sale))).await.unwrap().unwrap();
    }
    assert_eq!(
        server.merchant().0.get(&format!("/api/admin/reminders?sale={sale}")).await.accepted()["entrants"],
        3
    );
    let count = async |subject| mailpit.summaries(subject).await.len();

    store.advance_clock(Duration::from_secs(601)).await.unwrap();
    let first = mailpit.mail("You won: drop").await;
    eventually("the others are told", async || count("You were not drawn: drop").await == 2).await;
    store.advance_clock(Duration::from_secs(1201)).await.unwrap();
    eventually("the next is told", async || count("You won").await == 2).await;

    let (link, mut stranger) = (mailpit.mail("You won").await.link("/orders/"), server.client());
    assert_ne!(link, first.link("/orders/"));
    let (id, pass) = link.trim_start_matches("/orders/").split_once("?pass=").unwrap();
    let key = text(
        &server.merchant().0.get(&format!("/api/admin/order?id={id}")).await.accepted()[0]["key"],
    );
    for (field, secret, status) in [("key", &*key, 404), ("pass", &key, 404), ("pass", pass, 200)] {
        let form: &Fields = &[("order", &id), (field, &secret)];
        assert_eq!(
            stranger.post("/api/order/confirm", &[form, COLLECTION].concat()).await.unwrap().status,
            status
        );
    }
    store.advance_clock(Duration::from_secs(3600)).await.unwrap();
    assert_eq!(
        mailpit.mail("The sale has closed: drop").await.details["To"][0]["Address"],
        "shop@shop.example"
    );
}

async fn test_mail(server: &Server) -> Value {
    server
        .merchant()
        .0
        .post("/api/admin/mail/test", &[("email", &"ada@example.com")])
        .await
        .accepted()
}

#[tokio::test]
async fn a_test_mail_gives_the_servers_own_error() {
    let (mut mailpit, folder) = (Mailpit::start(), Folder::empty());
    let refused =
        test_mail(&mailpit.serve(&folder, &["--smtp", &mailpit.url("smtp", "wrong")])).await;
    assert!(refused["sent"] == false && text(&refused["error"]).contains("535"), "{refused}");

    mailpit.restart(&["--smtp-require-tls"]);
    let flags = ["--smtp", &mailpit.url("smtps", PASSWORD), "--mail-from", "shop@shop.example"];
    let untrusted = test_mail(&folder.serve(&flags)).await;
    assert!(text(&untrusted["error"]).contains("certificate"), "{untrusted}");
    assert_eq!(test_mail(&mailpit.serve(&folder, &flags[..2])).await["sent"], true);
    assert_eq!(mailpit.summaries("").await.len(), 1);
}

#[tokio::test]
async fn a_4xx_is_tried_again_and_a_5xx_is_shown_on_the_order() {
    let (mut mailpit, folder) = (Mailpit::start(), Folder::empty());
    mailpit.restart(&["--enable-chaos", "--chaos-triggers", "Recipient:451:100"]);
    let server = mailpit.serve(&folder, &[]);
    let tea = server.merchant().stock("tea", 300, 9).await;
    let (_, refused) =
        (buy(&server, &tea, "ada@example.com").await, buy(&server, &tea, "bo@gone.example").await);
    eventually("all three fail", async || jobs(&server).await["failing_count"] == 3).await;
    assert!(text(&jobs(&server).await["failing"][0]["error"]).contains("451"));

    mailpit.restart(&["--smtp-allowed-recipients", "@(example.com|shop.example)$"]);
    mailpit.mail("Order no. 1 is placed").await;
    eventually("none is left failing", async || jobs(&server).await["failing_count"] == 0).await;
    let page = server
        .merchant()
        .0
        .get(&format!("/admin/order?id={}", text(&refused["id"])))
        .await
        .unwrap();
    assert!(page.text().contains("(550)"), "{}", page.text());
}

#[tokio::test]
async fn a_demo_sends_nothing_and_shows_each_their_own_mail() {
    let (mailpit, folder) = (Mailpit::start(), Folder::empty());
    let server = mailpit.serve(&folder, &["--demo"]);
    let mut ada = server.shopper().await;
    ada.post("/api/email/send", &[("email", &"ada@example.com")]).await.accepted();
    eventually("it is kept", async || {
        ada.get("/mail").await.unwrap().text().contains("Your code is")
    })
    .await;
    assert_eq!(server.shopper().await.get("/api/mail").await.accepted(), Value::Array(Vec::new()));
    assert_eq!(
        (test_mail(&server).await["sent"].clone(), mailpit.summaries("").await.len()),
        (true.into(), 0)
    );
}
