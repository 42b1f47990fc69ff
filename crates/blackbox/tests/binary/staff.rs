use std::collections::BTreeSet;
use std::process::Command;

use blackbox::{Expect, Folder, Server, text};
use crowd::Client;
use serde_json::Value;

use crate::{buy, change};

/// The scopes that may, the method, and the routes under `/api/admin/`.
const ROUTES: [(&str, &str, &str); 8] = [
    (
        "full read",
        "GET",
        "unpaid upkeep audit report activity ledger alerts jobs reminders payments zones products visitors
        page/dashboard page/mail page/money page/zone page/picker page/product page/sales
        page/drop page/schedule page/sale page/settings page/server export?what=catalog",
    ),
    (
        "full read orders",
        "GET",
        "entrants orders order order/history page/order winners export?what=orders export?what=winners&sale=1",
    ),
    ("full read orders", "POST", "logout"),
    ("full orders", "POST", "order/change order/refund"),
    ("full", "GET", "pictures/progress page/brand page/features page/content page/collection pages collections page/import page/rewards invitations webhooks export?what=subscribers"),
    (
        "full",
        "POST",
        "entrant/remove alert/dismiss jobs/retry ledger/retry mail/test zone product stock picture import packet
        pool pool/end credit sale sale/control invite settings reset webhook webhook/remove
        webhook/resend brand features content collection rehearsed backed-up unpaid/cancel pictures/copy",
    ),
    ("", "GET", "backup keys room page/stage"),
    ("", "POST", "key key/revoke crowd room/address room/lesson stage"),
];

fn routes() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    ROUTES.into_iter().flat_map(|(scopes, method, paths)| {
        paths.split_whitespace().map(move |path| (scopes, method, path))
    })
}

async fn make_key(server: &Server, scope: &str) -> (Value, Client) {
    let key = server
        .merchant()
        .0
        .post("/api/admin/key", &[("name", &"Bo"), ("scope", &scope)])
        .await
        .accepted();
    let client =
        server.client().with_header("authorization", &format!("Bearer {}", text(&key["token"])));
    (key, client)
}

#[test]
fn the_table_has_every_admin_route() {
    let mut grep = Command::new("grep");
    grep.args([
        "-rhoE",
        r#"(endpoint = "|route\("/api/|^ *"/api/)admin/[^"]*"#,
        "app/src",
        "server/src",
    ]);
    let found =
        grep.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).output().unwrap().stdout;
    let found =
        str::from_utf8(&found).unwrap().lines().map(|line| line.split_once("admin/").unwrap().1);
    let listed = routes().map(|(_, _, path)| path.split('?').next().unwrap());
    assert_eq!(BTreeSet::from_iter(found), BTreeSet::from_iter(listed));
}

#[tokio::test]
async fn each_scope_reaches_its_own_routes_and_no_others() {
    let folder = Folder::empty();
    let server = folder.serve(&["--workshop", "--limit-scale", "100"]);
    let mut callers = vec![("owner", server.merchant().0)];
    for scope in ["full", "orders", "read"] {
        callers.push((scope, make_key(&server, scope).await.1));
    }
    for token in ["", "Bearer ", "Bearer wrong", "Bearer 1.wrong"] {
        callers.push(("nobody", server.client().with_header("authorization", token)));
    }
    for (who, client) in &mut callers {
        for (scopes, method, path) in routes() {
            let url = format!("/api/admin/{path}");
            let reply =
                if method == "GET" { client.get(&url).await } else { client.post(&url, &[]).await };
            if *who == "nobody" {
                assert_eq!(reply.refusal(), "401 sign_in_required", "{path}");
            } else if *who == "owner" || scopes.contains(*who) {
                let reply = reply.unwrap();
                assert!(
                    ![401, 405].contains(&reply.status) && reply.json()["field"] != "scope",
                    "{who} {path}"
                );
            } else {
                assert_eq!(reply.refusal(), "403 forbidden scope", "{who} {path}");
            }
        }
    }
    let mut forger = server.client().with_header("cookie", "admin=9999999999999.00");
    assert_eq!(forger.get("/admin/orders").await.unwrap().status, 401);
}

#[tokio::test]
async fn a_key_is_named_in_histories_and_revoked_on_every_server_and_browser_at_once() {
    let folder = Folder::empty();
    let (server, other) = (folder.serve(&[]), folder.serve(&[]));
    let (mut owner, (key, mut packer)) = (server.merchant(), make_key(&server, "orders").await);
    let order = buy(&server, &owner.stock("tea", 300, 9).await, "").await;
    change(&mut packer, &order, "fulfil").await;
    let history = owner
        .0
        .get(&format!("/api/admin/order/history?id={}", text(&order["id"])))
        .await
        .accepted();
    assert_eq!([&history[1]["what"], &history[1]["staff"]], ["fulfilled", "Bo"]);
    assert!(!owner.0.get("/api/admin/keys").await.unwrap().text().contains(&text(&key["token"])));

    let signed_in =
        other.client().get(&format!("/admin?token={}", text(&key["token"]))).await.unwrap();
    assert_eq!(signed_in.header("location"), "/admin/orders");
    let mut cookies =
        signed_in.headers.get_all("set-cookie").iter().map(|cookie| cookie.to_str().unwrap());
    let pass =
        cookies.find(|cookie| cookie.starts_with("admin=")).unwrap().split(';').next().unwrap();
    let browser = || other.client().with_header("cookie", pass);
    browser().get("/api/admin/orders").await.accepted();

    owner.0.post("/api/admin/key/revoke", &[("id", &text(&key["id"]))]).await.accepted();
    for mut client in [browser(), packer] {
        assert_eq!(client.get("/api/admin/orders").await.refusal(), "401 sign_in_required");
    }
}
