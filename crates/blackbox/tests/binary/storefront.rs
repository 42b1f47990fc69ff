use blackbox::{Expect, Folder, Server, text};
use crowd::Client;
use serde_json::{Value, json};

use crate::backup::GIF;

/// Would end an attribute, an element, a script, a style and a JSON string.
const NASTY: &str = r#""></title></script></style><zap a='b'>&amp;\"#;

fn new_shop(folder: &Folder, flags: &[&str]) -> Server {
    let mut command = folder.command(&["serve", "--log", "error"]);
    Server::start(command.env_remove("STAMPEDE_FEATURES").args(flags))
}

async fn html(client: &mut Client, path: &str) -> String {
    let reply = client.get(path).await.unwrap();
    assert_eq!(reply.status, 200, "{path}");
    reply.text().to_owned()
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).and_then(|(_, rest)| rest.split(end).next()).unwrap_or_default()
}

fn json_ld(html: &str) -> Value {
    serde_json::from_str(between(html, r#"<script type="application/ld+json">"#, "</script>"))
        .unwrap()
}

#[tokio::test]
async fn a_new_shop_is_plain_and_what_is_off_has_no_link_page_topic_or_route() {
    let folder = Folder::empty();
    let server = new_shop(&folder, &[]);
    let (mut merchant, mut ada) = (server.merchant(), server.shopper().await);
    merchant.stock("tea", 300, 9).await;
    assert_eq!(merchant.0.post("/api/admin/features", &[]).await.accepted(), json!(["boards"]));

    for (feature, link, paths) in [
        (
            "likes",
            "/likes",
            "/likes /people /api/likes /api/likers?handle=tea /live/poll?topics=likes:tea",
        ),
        ("checkins", "/checkin", "/checkin /api/streak"),
        ("prizes", "/prizes", "/prizes /api/prizes"),
        ("packets", "/wallet", ""),
        (
            "boards",
            "/boards",
            "/boards /api/board?by=sales&period=all /live/poll?topics=board:sales",
        ),
        ("presence", "here now", "/live/poll?topics=here"),
        ("second_language", "/api/language", ""),
    ] {
        for (is_on, status) in [(true, 200), (false, 404)] {
            merchant.0.post("/api/admin/features", &[(feature, &is_on)]).await.accepted();
            // A page that is asked for this often shares its reading for half a second.
            testkit::eventually(feature, async || {
                (html(&mut ada, "/").await + &html(&mut ada, "/p/tea").await).contains(link)
                    == is_on
            })
            .await;
            for path in paths.split_whitespace() {
                assert_eq!(ada.get(path).await.unwrap().status, status, "{path}");
            }
        }
    }
    for route in
        ["like", "follow", "checkin", "prize/draw", "packet/grab", "packet/send", "language"]
    {
        assert_eq!(
            ada.post(&format!("/api/{route}"), &[]).await.refusal(),
            "404 not_found",
            "{route}"
        );
    }
    let mut chinese = server.client().with_header("accept-language", "zh");
    assert!(html(&mut chinese, "/cart").await.contains(r#"<html lang="en""#));
    merchant.0.post("/api/admin/settings", &[("language", &"zh")]).await.accepted();
    assert!(html(&mut ada, "/cart").await.contains(r#"<html lang="zh-Hans""#));

    let sale = merchant.open_sale("drop", 2, &[]).await;
    ada.post("/api/sale/claim", &[("sale", &sale)]).await.accepted();
    let sale = ada.get(&format!("/api/sale?id={sale}")).await.accepted();
    assert_eq!((&sale["winners"], &sale["winner_count"]), (&json!([]), &json!(1)));

    ada.post("/api/account/register", &[("name", &"ada"), ("password", &"correct horse")])
        .await
        .accepted();
    merchant.0.post("/api/admin/credit", &[("name", &"ada"), ("amount", &300)]).await.accepted();
    let variant = merchant.stock("tea", 300, 9).await;
    let cart =
        ada.post("/api/cart/add", &[("variant", &variant), ("quantity", &1)]).await.accepted();
    let fields: &crowd::Fields =
        &[("token", &text(&cart["token"])), ("total", &300), ("name", &"Ada"), ("pay", &"wallet")];
    assert_eq!(ada.post("/api/checkout", fields).await.accepted()["credit"], 300);
}

#[tokio::test]
async fn a_demo_has_every_feature_and_a_preview_that_chats_accept() {
    let folder = Folder::empty();
    let server = new_shop(&folder, &["--demo"]);
    let on = server.merchant().0.post("/api/admin/features", &[]).await.accepted();
    assert_eq!(on.as_array().unwrap().len(), 8);

    let page = html(&mut server.client(), "/p/clay-teapot").await;
    let picture = between(&page, r#"og:image" content=""#, "\"")
        .replace(&format!("http://{}", server.address), "");
    assert_eq!(server.client().get(&picture).await.unwrap().header("content-type"), "image/jpeg");
}

#[tokio::test]
async fn public_pages_describe_themselves_truly_and_private_ones_are_noindex() {
    let folder = Folder::empty();
    let server = new_shop(&folder, &["--public-url", "https://shop.example", "--currency", "EUR"]);
    let (mut merchant, mut ada) = (server.merchant(), server.shopper().await);
    let picture =
        text(&merchant.0.post_bytes("/api/admin/picture", GIF.into()).await.accepted()["url"]);
    let product: &crowd::Fields = &[
        ("handle", &"茶"),
        ("title", &"Tea"),
        ("description", &"**Green**\nand fresh"),
        ("pictures", &picture),
        ("tags", &"Hot drinks"),
        ("option", &"S"),
        ("price", &123_450),
        ("stock", &1),
        ("option_2", &"L"),
        ("price_2", &900),
    ];
    merchant.0.post("/api/admin/product", product).await.accepted();
    merchant
        .0
        .post(
            "/api/admin/product",
            &[("handle", &"secret"), ("title", &"S"), ("price", &1), ("status", &"draft")],
        )
        .await
        .accepted();
    merchant.0.post("/api/admin/settings", &[("country", &"DE")]).await.accepted();
    merchant
        .0
        .post("/api/admin/content", &[("slug", &"about"), ("title", &"Us"), ("body", &"a\nb")])
        .await
        .accepted();
    let sale = merchant.open_sale("kite", 2, &[("title", &"Spring kites")]).await;

    let page = html(&mut ada, "/p/%E8%8C%B6?variant=2&utm=x").await;
    for part in [
        r#"<link rel="canonical" href="https://shop.example/p/%E8%8C%B6">"#,
        r#"og:description" content="Green and fresh""#,
        &format!(r#"og:image" content="https://shop.example{picture}?size=preview""#),
        "1.234,50\u{a0}€",
    ] {
        assert!(page.contains(part), "{part}");
    }
    let offer = |offer: &Value| {
        format!(
            "{} {}",
            text(&offer["price"]),
            text(&offer["availability"]).replace("https://schema.org/", "")
        )
    };
    let offers =
        |page: &str| Vec::from_iter(json_ld(page)["offers"].as_array().unwrap().iter().map(offer));
    assert_eq!(offers(&page), ["1234.50 InStock", "9.00 OutOfStock"]);
    assert_eq!(offers(&html(&mut ada, "/p/kite").await), ["5.00 LimitedAvailability"]);
    let bare = json_ld(&html(&mut ada, "/p/kite").await);
    assert_eq!((bare.get("description"), bare.get("image")), (None, None));
    let page = html(&mut ada, &format!("/sales/{sale}")).await;
    let opens_at =
        ada.get(&format!("/api/sale?id={sale}")).await.accepted()["opens_at"].as_i64().unwrap();
    assert!(between(&page, r#"og:title" content=""#, "\"").ends_with("Spring kites"));
    assert!(
        between(&page, r#"og:description" content=""#, "\"")
            .contains(&folder.store().await.shown_time(opens_at))
    );

    let sitemap = html(&mut ada, "/sitemap.xml").await;
    let paths = Vec::from_iter(
        sitemap.split("<loc>https://shop.example").skip(1).map(|rest| between(rest, "", "<")),
    );
    assert_eq!(
        paths,
        [
            "/",
            "/products",
            "/sales",
            "/boards",
            "/pages/about",
            &format!("/sales/{sale}"),
            "/p/%E8%8C%B6",
            "/p/kite"
        ]
    );
    assert!(
        html(&mut ada, "/robots.txt").await.contains("Sitemap: https://shop.example/sitemap.xml")
    );
    for path in paths.into_iter().chain(["/collections/hot-drinks"]) {
        assert!(!html(&mut ada, path).await.contains("noindex"), "{path}");
    }
    for path in
        ["/cart", "/orders", "/account", "/wallet", "/products?q=tea", "/admin", "/p/secret"]
    {
        assert!(ada.get(path).await.unwrap().text().contains(r#"content="noindex""#), "{path}");
    }
}

#[tokio::test]
async fn whatever_a_merchant_types_stays_text() {
    let folder = Folder::empty();
    let server = new_shop(&folder, &[]);
    let (mut merchant, mut ada) = (server.merchant(), server.shopper().await);
    let picture = format!("/x{}", NASTY.replace(' ', ""));
    let alts = format!("{picture}\t{NASTY}");
    for (route, fixed, typed, pictures) in [
        ("settings", "", "name", ""),
        ("brand", "accent=#ff0", "headline announcement", "logo home_picture"),
        ("content", "slug=terms place=menu", "title body", ""),
        ("collection", "slug=all", "tag title", "picture"),
        (
            "product",
            "handle=tea price=1 stock=2 option_2=b",
            "title description tags sku option option_names",
            "pictures variant_picture",
        ),
    ] {
        let fixed =
            Vec::from_iter(fixed.split_whitespace().filter_map(|pair| pair.split_once('=')));
        let mut fields = Vec::from_iter(fixed.iter().map(|(name, value)| (*name, value as _)));
        fields.extend(typed.split_whitespace().map(|name| (name, &NASTY as _)));
        fields.extend(pictures.split_whitespace().map(|name| (name, &picture as _)));
        fields.push(("alts", &alts as _));
        merchant.0.post(&format!("/api/admin/{route}"), &fields).await.accepted();
    }
    let sale = merchant.open_sale("kite", 2, &[("title", &NASTY), ("about", &NASTY)]).await;
    for path in [
        "/",
        "/p/tea",
        "/pages/terms",
        "/collections/all",
        &format!("/sales/{sale}"),
        "/sitemap.xml",
    ] {
        // Between an attribute's quotes it is text, once its own quotes are escaped.
        let page = html(&mut ada, path).await.replace("&quot;></title></script></style><zap", "");
        assert!(!page.contains("<zap"), "{path}");
    }
    assert_eq!(json_ld(&html(&mut ada, "/p/tea").await)["name"], NASTY);
    for field in ["accent", "type_style", "social_links", "contact_email"] {
        assert_eq!(
            merchant.0.post("/api/admin/brand", &[(field, &NASTY)]).await.refusal(),
            format!("422 invalid {field}")
        );
    }
}

#[tokio::test]
async fn pictures_follow_the_ledger_and_are_not_given_up_unasked() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let picture = text(
        &server.merchant().0.post_bytes("/api/admin/picture", GIF.into()).await.accepted()["url"],
    );
    server.stop();

    assert!(folder.run(&["adopt-ledger", "--ledger", "second.sqlite"]).status.success());
    // The data folder's own file is out of date from here on.
    let refused = folder.run(&["adopt-ledger", "--ledger", "third.sqlite"]);
    assert!(
        !refused.status.success() && String::from_utf8_lossy(&refused.stderr).contains("--from")
    );
    assert!(
        folder
            .run(&["adopt-ledger", "--ledger", "third.sqlite", "--from", "second.sqlite"])
            .status
            .success()
    );
    assert_eq!(
        folder.serve(&["--ledger", "third.sqlite"]).client().get(&picture).await.unwrap().status,
        200
    );
}
