use blackbox::{Expect, Folder};
use crowd::{Client, Fields};
use http_body_util::BodyExt;
use serde_json::{Value, json};

use crate::{account, add, claim, submit};

const PASSWORD: &str = "correct horse";

async fn name_of(shopper: &mut Client) -> Value {
    shopper.get("/api/account").await.accepted()["name"].clone()
}

#[tokio::test]
async fn a_guests_things_follow_them_and_their_old_cookie_opens_nothing() {
    let folder = Folder::empty();
    let (one, two) = (folder.serve(&[]), folder.serve(&[]));
    let (tea, sale) =
        (one.merchant().stock("tea", 300, 9).await, one.merchant().open_sale("drop", 5, &[]).await);
    let mut phone = one.client();
    phone.get("/p/tea").await.accepted();
    phone.get("/p/drop").await.accepted();
    add(&mut phone, &tea, 2).await;
    let hold = claim(&mut phone, &sale).await.accepted();
    let (mut old_cookie, me) = (phone.at(one.address), phone.get("/api/me").await.accepted());

    assert_eq!(account(&mut phone, "register", " Ada ", PASSWORD).await.accepted()["name"], "Ada");

    let mut laptop = two.shopper().await;
    add(&mut laptop, &tea, 1).await;
    claim(&mut laptop, &sale).await.accepted();
    assert_eq!(
        account(&mut laptop, "register", "ADA", PASSWORD).await.refusal(),
        "409 name_taken name"
    );
    for (name, password) in [("Ada", "wrong"), ("Nobody", PASSWORD)] {
        assert_eq!(
            account(&mut laptop, "login", name, password).await.refusal(),
            "401 sign_in_required password"
        );
    }
    for _ in 0..2 {
        account(&mut laptop, "login", "ada", PASSWORD).await.accepted();
    }
    assert_eq!(laptop.get("/api/cart").await.accepted()["total"], 900);
    assert_eq!(laptop.get("/api/me").await.accepted()["nickname"], me["nickname"]);
    let recent = laptop.get("/api/recent").await.accepted();
    assert_eq!([&recent[0]["handle"], &recent[1]["handle"]], ["drop", "tea"]);
    assert_eq!(claim(&mut laptop, &sale).await.accepted(), hold);
    assert_eq!(one.merchant().counts(&sale).await, [4, 1, 0]);

    assert_eq!(name_of(&mut old_cookie).await, Value::Null);
    assert_eq!(old_cookie.get("/api/orders").await.accepted(), json!([]));
    assert_eq!(old_cookie.get("/api/cart").await.accepted()["total"], 0);
}

#[tokio::test]
async fn signing_out_and_changing_the_password_end_sessions_on_every_server() {
    let folder = Folder::empty();
    let (one, two) = (folder.serve(&[]), folder.serve(&[]));
    account(&mut one.client(), "register", "Ada", PASSWORD).await.accepted();
    let signed_in = async |password| {
        let mut device = one.client();
        account(&mut device, "login", "Ada", password).await.accepted();
        let copy = device.at(two.address);
        (device, copy)
    };

    let ((mut phone, mut stolen), (mut laptop, mut laptop_copy)) =
        (signed_in(PASSWORD).await, signed_in(PASSWORD).await);
    phone.post("/api/account/logout", &[]).await.accepted();
    assert_eq!([name_of(&mut phone).await, name_of(&mut stolen).await], [Value::Null, Value::Null]);
    assert_eq!(name_of(&mut laptop_copy).await, "Ada");

    let change = |old: &'static &'static str| -> [(&str, &(dyn std::fmt::Display + Sync)); 2] {
        [("password", old), ("new_password", &"battery staple")]
    };
    assert_eq!(
        laptop.post("/api/account/password", &change(&"wrong")).await.refusal(),
        "401 sign_in_required password"
    );
    laptop.post("/api/account/password", &change(&PASSWORD)).await.accepted();
    assert_eq!(
        [name_of(&mut laptop).await, name_of(&mut laptop_copy).await],
        [json!("Ada"), Value::Null]
    );
    assert_eq!(account(&mut phone, "login", "Ada", PASSWORD).await.unwrap().status, 401);

    let (_, mut watcher) = signed_in("battery staple").await;
    let mut stream = watcher.open("/live?topics=me").await.unwrap();
    stream.frame().await.unwrap().unwrap();
    laptop.post("/api/account/logout", &[("everywhere", &true)]).await.accepted();
    let (mut later, _) = signed_in("battery staple").await;
    later.post("/api/me/nickname", &[("nickname", &"Countess")]).await.accepted();
    assert!(stream.frame().await.is_none(), "the stream ends instead of telling");
    assert_eq!(name_of(&mut watcher).await, Value::Null);
}

#[tokio::test]
async fn a_shopper_downloads_their_data_and_then_deletes_it() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let (tea, mut ada) = (server.merchant().stock("tea", 300, 9).await, server.client());
    account(&mut ada, "register", "Ada", PASSWORD).await.accepted();
    let cart = add(&mut ada, &tea, 2).await;
    let order = submit(&mut ada, &cart).await.accepted();

    let data = ada.get("/api/account/data").await.accepted();
    assert_eq!((&data["account"]["name"], &data["orders"]), (&json!("Ada"), &json!([order])));
    assert!(!data.to_string().contains("argon2"));
    assert_eq!(ada.get("/api/account/data").await.refusal(), "429 rate_limited");

    let (wrong, right): (&Fields, &Fields) =
        (&[("password", &"wrong")], &[("password", &PASSWORD)]);
    let mut other_tab = ada.at(server.address);
    assert_eq!(
        ada.post("/api/account/delete", wrong).await.refusal(),
        "401 sign_in_required password"
    );
    ada.post("/api/account/delete", right).await.accepted();
    assert_eq!(other_tab.get("/api/orders").await.accepted(), json!([]));
    assert_eq!(account(&mut ada, "login", "Ada", PASSWORD).await.unwrap().status, 401);
    folder.assert_balanced();
}

#[tokio::test]
async fn registering_again_after_a_lost_reply_keeps_the_hold_and_signing_out_ends_claims() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let (sale, mut ada) = (server.merchant().open_sale("drop", 5, &[]).await, server.client());
    let hold = claim(&mut ada, &sale).await.accepted();
    account(&mut ada.at(server.address), "register", "Ada", PASSWORD).await.accepted();

    account(&mut ada, "register", "Ada", PASSWORD).await.accepted();

    assert_eq!(claim(&mut ada, &sale).await.accepted(), hold);
    assert_eq!(account(&mut ada, "register", "Bob", PASSWORD).await.refusal(), "429 rate_limited");
    ada.at(server.address).post("/api/account/logout", &[]).await.accepted();
    assert_eq!(claim(&mut ada, &sale).await.refusal(), "401 sign_in_required account");
}
