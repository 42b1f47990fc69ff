//! The release binary, with its own Redis, seen from outside.

mod account;
mod api;
mod backup;
mod command;
mod crash;
mod draw;
mod drop;
mod email;
mod fault;
mod file;
mod fleet;
mod guard;
mod hog;
mod limit;
mod mail;
mod operation;
mod outage;
mod outside_redis;
mod page;
mod proxy;
mod receiver;
mod reward;
mod rush;
mod share;
mod staff;
mod stand_in;
mod storefront;
mod upgrade;
mod upkeep;
mod webhook;
mod workshop;

use std::net::Ipv4Addr;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use blackbox::{Expect, Server, text};
use crowd::{Client, Fields, Reply};
use serde_json::Value;

const COLLECTION: &Fields = &[("name", &"Ada"), ("pay", &"later")];

async fn add(shopper: &mut Client, variant: &str, quantity: i64) -> Value {
    shopper
        .post("/api/cart/add", &[("variant", &variant), ("quantity", &quantity)])
        .await
        .accepted()
}

async fn submit(shopper: &mut Client, cart: &Value) -> anyhow::Result<Reply> {
    let seen: &Fields = &[("token", &text(&cart["token"])), ("total", &cart["total"])];
    shopper.post("/api/checkout", &[seen, COLLECTION].concat()).await
}

/// One unit, for a new shopper on a network of their own, who gives an address.
async fn buy(server: &Server, variant: &str, email: &str) -> Value {
    static NETWORKS: AtomicU32 = AtomicU32::new(0x0a00_0001);
    let network = Ipv4Addr::from(NETWORKS.fetch_add(1, Relaxed)).to_string();
    let mut shopper = server.client().with_header("x-forwarded-for", &network);
    let cart = add(&mut shopper, variant, 1).await;
    let seen: &Fields =
        &[("token", &text(&cart["token"])), ("total", &cart["total"]), ("email", &email)];
    shopper.post("/api/checkout", &[seen, COLLECTION].concat()).await.accepted()
}

async fn change(merchant: &mut Client, order: &Value, action: &str) {
    let form: &Fields = &[("id", &text(&order["id"])), ("action", &action)];
    merchant.post("/api/admin/order/change", form).await.accepted();
}

async fn jobs(server: &Server) -> Value {
    server.merchant().0.get("/api/admin/jobs").await.accepted()
}

async fn claim(shopper: &mut Client, sale: &str) -> anyhow::Result<Reply> {
    shopper.post("/api/sale/claim", &[("sale", &sale)]).await
}

async fn confirm(shopper: &mut Client, order: &Value) -> anyhow::Result<Reply> {
    let order: &Fields = &[("order", &text(&order["id"]))];
    shopper.post("/api/order/confirm", &[order, COLLECTION].concat()).await
}

fn inline_scripts(html: &str) -> usize {
    html.split("<script")
        .skip(1)
        .filter_map(|rest| rest.split('>').next())
        .filter(|tag| !tag.contains("src=") && !tag.contains("ld+json"))
        .count()
}

#[track_caller]
fn assert_fails_saying(output: std::process::Output, cause: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && said.contains(cause), "{said}");
}

/// `action` is `register` or `login`.
async fn account(
    shopper: &mut Client,
    action: &str,
    name: &str,
    password: &str,
) -> anyhow::Result<Reply> {
    shopper
        .post(&format!("/api/account/{action}"), &[("name", &name), ("password", &password)])
        .await
}
