use blackbox::{Expect, Folder, text};
use crowd::Fields;

use crate::{COLLECTION, add, claim, confirm, inline_scripts};

#[tokio::test]
async fn a_shopper_cannot_read_or_change_anothers_order() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let sale = server.merchant().open_sale("drop", 1, &[]).await;
    let (mut ada, mut eve) = (server.client(), server.client());
    let order = claim(&mut ada, &sale).await.accepted();
    let (id, key) = (text(&order["id"]), text(&order["key"]));

    assert_eq!(confirm(&mut eve, &order).await.refusal(), "404 not_found order");
    let cancel: &Fields = &[("order", &id), ("key", &key)];
    assert_eq!(eve.post("/api/order/cancel", cancel).await.refusal(), "404 not_found order");
    assert_eq!(eve.get("/api/orders").await.accepted(), serde_json::json!([]));
    for (query, status) in
        [("", 404), ("?key=", 404), ("?key=0", 404), (&format!("?key={key}"), 200)]
    {
        assert_eq!(
            eve.get(&format!("/orders/{id}{query}")).await.unwrap().status,
            status,
            "{query}"
        );
    }
    assert_eq!(ada.get("/api/orders").await.accepted()[0], order);
}

#[tokio::test]
async fn a_post_from_another_site_is_refused() {
    let folder = Folder::empty();
    let server = folder.serve(&["--public-url", "https://shop.example/"]);
    let tea = server.merchant().stock("tea", 300, 10).await;
    let mut ada = server.shopper().await;
    let form: &Fields = &[("variant", &tea), ("quantity", &1)];

    for (name, value) in
        [("origin", "http://other.example"), ("origin", "null"), ("sec-fetch-site", "cross-site")]
    {
        let reply =
            ada.at(server.address).with_header(name, value).post("/api/cart/add", form).await;
        assert_eq!(reply.refusal(), "403 forbidden", "{value}");
    }
    assert_eq!(ada.get("/api/cart/add?variant=1&quantity=1").await.refusal(), "405 invalid");
    assert_eq!(ada.get("/api/cart").await.accepted()["total"], 0);

    for own in ["https://shop.example", &format!("http://{}", server.address)] {
        ada.at(server.address)
            .with_header("origin", own)
            .post("/api/cart/add", form)
            .await
            .accepted();
    }
}

#[tokio::test]
async fn bad_input_is_refused_by_name_and_changes_nothing() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let mut merchant = server.merchant();
    let (tea, sale) =
        (merchant.stock("tea", 300, 10).await, merchant.open_sale("drop", 5, &[]).await);
    let mut client = merchant.0;
    let cart = add(&mut client, &tea, 1).await;
    let (token, long, huge) = (text(&cart["token"]), "长".repeat(2000), "9".repeat(30));

    let line: &Fields = &[("variant", &tea), ("quantity", &1)];
    let checkout = &[&[("token", &token as _), ("total", &300 as _)], COLLECTION].concat();
    let claim: &Fields = &[("sale", &sale)];
    let newcomer: &Fields = &[("name", &"Ada"), ("password", &"long enough")];
    let product: &Fields = &[("handle", &"tea"), ("title", &"Tea"), ("price", &1)];
    let terms: &Fields = &[
        ("variant", &tea),
        ("price", &1),
        ("stock", &1),
        ("opens_at", &0),
        ("closes_at", &7_000_000_000_000_i64),
        ("hold_seconds", &60),
    ];
    let cases: [(&str, &Fields, &str, &[&str]); 19] = [
        ("account/register", newcomer, "name", &["", &long]),
        ("account/register", newcomer, "password", &["", "short", &long]),
        ("sale/enter", claim, "code", &["?", &long]),
        ("admin/sale", terms, "list_hold_seconds", &["59"]),
        ("admin/invite", claim, "count", &["", "0", "10001"]),
        ("cart/set", line, "quantity", &["-1", "1000", &huge, "", "1.5", "two"]),
        ("cart/add", line, "quantity", &["999", &huge]),
        ("cart/add", line, "variant", &["", &long, "{till}"]),
        ("checkout", checkout, "name", &["", "  ", &long, "a\0b"]),
        ("checkout", checkout, "total", &["-300", &huge, ""]),
        ("checkout", checkout, "pay", &["", "card"]),
        ("checkout", checkout, "note", &[&long]),
        ("sale/claim", claim, "quantity", &["0", "-1", "2", &huge]),
        ("sale/claim", claim, "sale", &["", &long]),
        ("admin/product", product, "price", &["-1", &huge, "", "9.99"]),
        ("admin/product", product, "handle", &["", "a/b", &long]),
        ("admin/sale", terms, "stock", &["0", "11", &huge]),
        ("admin/sale", terms, "closes_at", &["1", "", &huge]),
        ("admin/sale", terms, "mode", &["auction"]),
    ];
    let store = folder.store().await;
    let mut events = store.follow_events().await.unwrap();
    for (function, good, field, values) in cases {
        for value in values {
            let form = [good, &[(field, value as _)]].concat();
            let reply = client.post(&format!("/api/{function}"), &form).await;
            assert_eq!(reply.refusal(), format!("422 invalid {field}"), "{function} {value:.20}");
        }
    }
    let twice = client.post_bytes("/api/cart/add", "variant=1&quantity=1&quantity=2".into()).await;
    assert_eq!(twice.refusal(), "422 invalid quantity");
    for body in [&b"\xff\xfe=%ff"[..], b"variant[a]=1&&==", br#"{"variant":"1"}"#, &[b'a'; 300_000]]
    {
        let reply = client.post_bytes("/api/cart/add", body.to_vec().into()).await;
        assert!(reply.refusal().starts_with("422 invalid"));
    }
    assert_eq!(client.at(server.address).get("/api/cart").await.accepted(), cart);
    assert_eq!(events.next().await.unwrap().events, []);
}

#[tokio::test]
async fn a_page_allows_no_inline_script_but_by_its_own_nonce() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let (page, another) =
        (server.client().get("/").await.unwrap(), server.client().get("/").await.unwrap());
    let policy = page.header("content-security-policy");
    assert!(policy.contains("frame-ancestors 'none'") && !policy.contains("'unsafe-"), "{policy}");
    assert_ne!(policy, another.header("content-security-policy"));
    let nonce = policy.split("'nonce-").nth(1).unwrap().split('\'').next().unwrap();
    assert_eq!(inline_scripts(page.text()), page.text().matches(nonce).count());
    assert_eq!(page.header("x-content-type-options"), "nosniff");
}

#[tokio::test]
async fn cookies_are_secure_behind_https_and_only_a_trusted_proxy_says_so() {
    let folder = Folder::empty();
    for (flags, is_secure) in [
        (&[][..], false),
        (&["--trusted-proxy", "10.0.0.0/8"], false),
        (&["--trusted-proxy", "10.0.0.0/8,127.0.0.1"], true),
        (&["--public-url", "https://shop.example"], true),
    ] {
        let server = folder.serve(flags);
        let page =
            server.client().with_header("x-forwarded-proto", "https").get("/").await.unwrap();
        let cookie = page.header("set-cookie");
        assert!(cookie.contains("HttpOnly") && cookie.contains("SameSite=Lax"), "{cookie}");
        assert_eq!(cookie.contains("; Secure"), is_secure, "{flags:?}");
        assert_eq!(!page.header("strict-transport-security").is_empty(), is_secure);
    }
}
