use std::cell::{Cell, RefCell};
use std::time::Duration;

use blackbox::{Expect, Folder};
use crowd::{Client, Reply};
use futures::future::join_all;
use rustix::process::Signal;
use serde_json::Value;
use testkit::eventually;
use tokio::time::sleep;

use crate::{add, claim, confirm};

const BUYERS: usize = 20;
const ORDERS_EACH: usize = 15;

#[tokio::test]
async fn killing_the_server_in_mid_sale_loses_no_order() {
    sell_through_a_crash(true, false).await;
}

#[tokio::test]
async fn killing_redis_in_mid_sale_loses_no_order() {
    sell_through_a_crash(false, true).await;
}

#[tokio::test]
async fn killing_both_in_mid_sale_loses_no_order() {
    sell_through_a_crash(true, true).await;
}

/// Shoppers claim and confirm, and repeat whatever got no answer. The crash comes a third of the way.
async fn sell_through_a_crash(kill_server: bool, kill_redis: bool) {
    let (folder, units) = (Folder::empty(), BUYERS * ORDERS_EACH);
    let mut server = Some(folder.serve(&[]));
    let first = server.as_ref().unwrap();
    let sale = first.merchant().open_sale("drop", units, &[]).await;
    let mut shoppers = join_all((0..units).map(|_| first.shopper())).await;
    let (address, unanswered) = (Cell::new(first.address), Cell::new(0));
    let acknowledged = RefCell::new(Vec::new());

    let answer = |reply: anyhow::Result<Reply>| match &reply {
        Ok(Reply { status: 503, .. }) | Err(_) => None,
        Ok(_) => Some(reply.accepted()),
    };
    let buy = async |shopper: &Client| -> Option<Value> {
        let mut shopper = shopper.at(address.get());
        let held = answer(claim(&mut shopper, &sale).await)?;
        answer(confirm(&mut shopper, &held).await)
    };
    let buyer = async |first: usize| {
        for (n, shopper) in shoppers.iter().enumerate().skip(first).step_by(BUYERS) {
            eventually("the order is placed", async || {
                let order = buy(shopper).await;
                unanswered.set(unanswered.get() + usize::from(order.is_none()));
                order.map(|order| acknowledged.borrow_mut().push((n, order))).is_some()
            })
            .await;
        }
    };
    let crash = async {
        while acknowledged.borrow().len() < units / 3 {
            tokio::task::yield_now().await;
        }
        let killed = server.take_if(|_| kill_server).map(drop);
        assert!(!kill_redis || folder.signal_redis(Signal::KILL));
        if killed.is_some() {
            sleep(Duration::from_millis(100)).await;
            address.set(server.insert(folder.serve(&[])).address);
        }
    };
    tokio::join!(join_all((0..BUYERS).map(buyer)), crash);

    assert!(unanswered.get() > 0, "the crash came in mid-sale");
    for (n, order) in acknowledged.into_inner() {
        shoppers[n] = shoppers[n].at(address.get());
        assert_eq!(shoppers[n].get("/api/orders").await.accepted().as_array().unwrap(), &[order]);
    }
    let mut merchant = server.as_ref().unwrap().merchant();
    assert_eq!(merchant.counts(&sale).await, [0, 0, units as i64]);
    eventually("the ledger agrees", async || {
        merchant.0.get("/api/admin/report").await.accepted()["units"] == units
    })
    .await;
    folder.assert_balanced();
}

#[tokio::test]
async fn a_frozen_redis_is_reported_and_a_cart_survives_a_restart() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let tea = server.merchant().stock("tea", 300, 10).await;
    let mut shopper = server.client();
    let cart = add(&mut shopper, &tea, 2).await;

    assert!(folder.signal_redis(Signal::STOP));
    assert_eq!(shopper.get("/api/cart").await.refusal(), "503 unavailable");
    for (path, status) in [("/healthz", 200), ("/readyz", 503), ("/cart", 503)] {
        assert_eq!(shopper.get(path).await.unwrap().status, status, "{path}");
    }
    assert!(folder.signal_redis(Signal::CONT));

    let _open_stream = shopper.open("/live?topics=clock").await.unwrap();
    assert!(server.stop().success());
    assert!(!folder.socket().exists(), "the last server to stop takes Redis with it");
    let server = folder.serve(&[]);
    assert_eq!(shopper.at(server.address).get("/api/cart").await.accepted(), cart);
}
