//! The release binary, with its own Redis, seen from outside.

mod account;
mod api;
mod backup;
mod command;
mod crash;
mod draw;
mod fault;
mod file;
mod fleet;
mod guard;
mod limit;
mod operation;
mod page;
mod proxy;
mod reward;
mod rush;
mod stand_in;
mod upgrade;
mod workshop;

use blackbox::{Expect, text};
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

async fn claim(shopper: &mut Client, sale: &str) -> anyhow::Result<Reply> {
    shopper.post("/api/sale/claim", &[("sale", &sale)]).await
}

async fn confirm(shopper: &mut Client, order: &Value) -> anyhow::Result<Reply> {
    let order: &Fields = &[("order", &text(&order["id"]))];
    shopper.post("/api/order/confirm", &[order, COLLECTION].concat()).await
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
