//! Shoppers buy while one thing after another breaks, and then what they were told is checked.
//!
//! `STAMPEDE_FAULT_ROUNDS=20` makes it long, and `STAMPEDE_FAULT_SEED` picks other faults and
//! choices. The seed cannot fix how processes interleave, so a failure prints what was recorded.

mod check;
mod shopper;
mod trouble;

use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures::future::try_join_all;
use rand::prelude::*;
use testkit::eventually;

use self::trouble::TROUBLES;
use crate::fleet::Fleet;
use crate::stand_in::StandIn;

const SHOPPERS_AT_ONCE: usize = 12;
/// Before each fault, and after the last.
const ORDERS_BETWEEN: usize = 30;
/// A handle, its units, and whether they are in a sale. The scarce ones sell out.
const GOODS: [(&str, usize, bool); 5] = [
    ("tea", 500_000, false),
    ("pot", 15, false),
    ("drop", 500_000, true),
    ("rare", 15, true),
    (PAIR, 500_000, true),
];
/// A drop of two products, of which each shopper takes both.
const PAIR: &str = "pair";

/// What the shoppers share with whoever is breaking things.
#[derive(Default)]
struct Street {
    servers: Mutex<Vec<SocketAddr>>,
    /// The variant or the sale, for each of `GOODS`.
    offers: Vec<String>,
    pieces: Vec<String>,
    orders_acknowledged: AtomicUsize,
    is_closing: AtomicBool,
}

impl Street {
    async fn until_business_is_back(&self, fleet: &Fleet) {
        *self.servers.lock().unwrap() = fleet.servers.iter().map(|server| server.address).collect();
        fleet.redis.until_whole().await;
        let goal = self.orders_acknowledged.load(Relaxed) + ORDERS_BETWEEN;
        eventually("orders flow", async || self.orders_acknowledged.load(Relaxed) >= goal).await;
    }
}

fn setting(name: &str) -> u64 {
    std::env::var(name).map_or(1, |text| text.parse().expect("a whole number"))
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn whatever_breaks_every_acknowledged_order_stands_and_nothing_is_oversold() {
    let mut random = StdRng::seed_from_u64(setting("STAMPEDE_FAULT_SEED"));
    let (mut fleet, mut street) =
        (Fleet::start_with(Some(StandIn::start())).await, Street::default());
    let mut merchant = fleet.servers[0].merchant();
    for (handle, units, is_sale) in GOODS {
        let terms: &crowd::Fields = &[("hold_seconds", &3600), ("pay", &"any"), ("limit", &2)];
        street.offers.push(match is_sale {
            true if handle == PAIR => {
                let (sale, pieces) = merchant.open_drop(handle, (2, units / 2), terms).await;
                street.pieces = pieces;
                sale
            }
            true => merchant.open_sale(handle, units, terms).await,
            false => merchant.stock(handle, 300, units).await,
        });
    }
    street.servers = vec![fleet.servers[0].address].into();
    let street = Arc::new(street);
    let queue = |_| tokio::spawn(shopper::queue(street.clone(), StdRng::from_rng(&mut random)));
    let queues: Vec<_> = (0..SHOPPERS_AT_ONCE).map(queue).collect();

    for _ in 0..setting("STAMPEDE_FAULT_ROUNDS") {
        let mut troubles = TROUBLES;
        troubles.shuffle(&mut random);
        for trouble in troubles {
            street.until_business_is_back(&fleet).await;
            let lasting = Duration::from_millis(random.random_range(300..1800));
            println!("{trouble:?} for {lasting:?}");
            trouble.strike(&mut fleet, lasting).await;
        }
    }
    street.until_business_is_back(&fleet).await;
    street.is_closing.store(true, Relaxed);
    let visits: Vec<_> = try_join_all(queues).await.unwrap().into_iter().flatten().collect();

    // A new server, so that no request that was given up on is still on its way.
    fleet.servers.clear();
    fleet.servers.push(fleet.serve());
    check::money(&fleet).await;
    check::everything(&fleet, &street, &visits).await;
}
