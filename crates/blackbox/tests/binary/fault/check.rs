//! Holds the shop to what its shoppers heard.

use std::collections::BTreeSet;

use blackbox::{Expect, text};
use ledger::Ledger;
use model::report::OrderFilter;
use serde_json::Value;
use testkit::eventually;

use super::shopper::Visit;
use super::{GOODS, Street};
use crate::fleet::Fleet;

/// Whoever was charged has the goods or the money back, and the shop takes nobody else for paid.
pub async fn money(fleet: &Fleet) {
    let (stripe, mut merchant) = (fleet.stripe.as_ref().unwrap(), fleet.servers[0].merchant());
    let sessions = stripe.all("checkout/sessions").await;
    let paid = || sessions.iter().filter(|session| session["payment_status"] == "paid");
    let orders: BTreeSet<_> =
        sessions.iter().map(|session| text(&session["metadata"]["order"])).collect();
    eventually("Stripe has kept just what the orders say", async || {
        merchant.0.post("/api/admin/jobs/retry", &[]).await.accepted();
        let refunds = stripe.all("refunds").await;
        for id in &orders {
            let order =
                merchant.0.get(&format!("/api/admin/order?id={id}")).await.accepted()[0].take();
            let own: Vec<_> =
                paid().filter(|session| session["metadata"]["order"] == **id).collect();
            let back = refunds
                .iter()
                .filter(|r| own.iter().any(|s| s["payment_intent"] == r["payment_intent"]));
            assert!(
                own.len() <= 1 && back.clone().count() <= own.len(),
                "charged or refunded twice: {order}"
            );
            let kept = own.iter().map(|s| s["amount_total"].as_i64().unwrap()).sum::<i64>()
                - back.map(|refund| refund["amount"].as_i64().unwrap()).sum::<i64>();
            let is_paid = order["state"] == "placed" && order["paid_at"].is_i64();
            if kept != if is_paid { order["total"].as_i64().unwrap() } else { 0 } {
                return false;
            }
        }
        true
    })
    .await;
    let refunds = stripe.all("refunds").await.len();
    println!("{} payments, {refunds} refunds", paid().count());
    assert!(refunds > 0 && paid().count() > refunds, "people paid, and some were refunded");
}

pub async fn everything(fleet: &Fleet, street: &Street, visits: &[Visit]) {
    let (server, mut orders) = (&fleet.servers[0], Vec::new());
    for visit in visits {
        let own = visit.client.at(server.address).get("/api/orders").await.accepted();
        let own = own.as_array().unwrap();
        if let Err(broken) = promises_to(visit, own) {
            panic!("{broken}\nheard: {:#?}\nhas: {own:#?}", visit.heard);
        }
        orders.extend(own.iter().map(|order| (visit.wanted, order.clone())));
    }
    let replies = || visits.iter().flat_map(|visit| &visit.heard);
    let unanswered = replies().filter(|heard| matches!(heard.status, None | Some(503))).count();
    println!("{} replies, {unanswered} unanswered, {} orders", replies().count(), orders.len());
    assert!(unanswered > 0, "the faults were felt");

    let mut merchant = server.merchant();
    for (nth, (handle, units, is_sale)) in GOODS.into_iter().enumerate() {
        let count = |state: &str| {
            let own = orders.iter().filter(|(of, order)| *of == nth && order["state"] == state);
            own.map(|(_, order)| order["lines"].as_array().unwrap().len() as i64).sum::<i64>()
        };
        let left = units as i64 - count("held") - count("placed");
        assert!(left >= 0, "{handle} is oversold");
        if is_sale {
            let counts = merchant.counts(&street.offers[nth]).await;
            assert_eq!(counts, [left, count("held"), count("placed")], "{handle}");
        } else {
            let product = merchant.0.get(&format!("/api/product?handle={handle}")).await.accepted();
            assert_eq!(product["variants"][0]["available"], left, "{handle}");
        }
    }
    fleet.assert_balanced();

    eventually("the ledger catches up", async || {
        merchant.0.get("/api/admin/ledger").await.accepted()["behind"] == 0
    })
    .await;
    let ledger = Ledger::postgres(&fleet.postgres.url()).unwrap();
    let once_placed =
        || orders.iter().map(|(_, order)| order).filter(|order| order["placed_at"].is_i64());
    for (filter, state) in
        [(OrderFilter::Unfulfilled, "placed"), (OrderFilter::Cancelled, "cancelled")]
    {
        let in_till = once_placed().filter(|order| order["state"] == state);
        let in_ledger = ledger.find_orders("", filter, 0, orders.len() + 1).await.unwrap();
        assert_eq!(
            in_ledger.iter().map(|id| id.to_string()).collect::<BTreeSet<_>>(),
            in_till.map(|order| text(&order["id"])).collect(),
            "{state} orders in the ledger and in the till"
        );
    }
    let placed = once_placed().filter(|order| order["state"] == "placed");
    let revenue: i64 = placed.map(|order| order["total"].as_i64().unwrap()).sum();
    assert_eq!(merchant.0.get("/api/admin/report").await.accepted()["revenue"], revenue);
}

/// `own` is the orders that the shopper has in the end.
fn promises_to(visit: &Visit, own: &[Value]) -> Result<(), &'static str> {
    let is_sale = GOODS[visit.wanted].2;
    // A claim that was slow on its way may arrive after a cancellation, and is then a new one.
    // A cart whose payment page could not be opened is given up, and may be sent again.
    let counts =
        |order: &&Value| order["state"] != "cancelled" || (!is_sale && order["placed_at"].is_i64());
    if own.iter().filter(counts).count() > 1 {
        return Err("one purchase became two orders");
    }
    let mut may_be = Vec::new();
    let mut acknowledged: Option<&Value> = None;
    for heard in &visit.heard {
        match (heard.status, heard.path, heard.json["code"].as_str()) {
            (Some(200), "/api/cart/set", _) => {}
            (Some(303), "/pay", _) => may_be = vec!["placed".into()],
            (Some(200), "/api/admin/order/change", _) => may_be = vec!["cancelled".into()],
            (Some(200), ..) => {
                if acknowledged.is_some_and(|earlier| earlier["id"] != heard.json["id"]) {
                    return Err("two replies named different orders");
                }
                (acknowledged, may_be) = (Some(&heard.json), vec![text(&heard.json["state"])]);
            }
            // What got no answer may have happened or not.
            (None | Some(503), "/api/order/confirm", _) => may_be.push("placed".into()),
            (None | Some(503), "/api/order/cancel" | "/api/admin/order/change", _) => {
                may_be.push("cancelled".into())
            }
            (None | Some(503), ..) => {}
            // Carts do not wait for replicas, so a failover may undo a change to one.
            (Some(409), _, Some("sold_out" | "cart_changed")) => {}
            _ => return Err("a reply that nothing here should cause"),
        }
    }
    let Some(told) = acknowledged else { return Ok(()) };
    let may_have_grown = visit
        .heard
        .last()
        .is_some_and(|last| last.path == "/api/sale/claim" && last.status != Some(200));
    let has_total = |kept: &Value| {
        kept["total"] == told["total"]
            || (may_have_grown && kept["total"].as_i64() > told["total"].as_i64())
    };
    match own.iter().filter(|order| order["id"] == told["id"]).collect::<Vec<_>>()[..] {
        [kept] if has_total(kept) && may_be.contains(&text(&kept["state"])) => Ok(()),
        [_] => Err("an acknowledged order is not as it was told"),
        _ => Err("an acknowledged order does not exist exactly once"),
    }
}
