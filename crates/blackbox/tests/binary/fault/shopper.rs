//! Shoppers who each try to buy one unit or a pair, repeat what gets no answer, and record every reply.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use blackbox::{ADMIN_TOKEN, text};
use crowd::{Client, Fields};
use rand::prelude::*;
use serde_json::Value;
use tokio::time::sleep;

use super::{GOODS, PAIR, Street};
use crate::COLLECTION;

const ONLINE: &Fields = &[("name", &"Ada"), ("pay", &"online")];
const PAUSE: Duration = Duration::from_millis(60);

#[derive(Debug)]
pub struct Heard {
    pub path: &'static str,
    /// `None` if the connection failed.
    pub status: Option<u16>,
    pub json: Value,
}

pub struct Visit {
    pub client: Client,
    /// A place in `GOODS`.
    pub wanted: usize,
    pub heard: Vec<Heard>,
    random: StdRng,
}

/// One visit after another, until closing time.
pub async fn queue(street: Arc<Street>, mut random: StdRng) -> Vec<Visit> {
    let mut visits = Vec::new();
    while !street.is_closing.load(Relaxed) {
        sleep(PAUSE).await;
        let mut client = Client::new(any_server(&street, &mut random));
        // The cookie comes first, so that a repeat is by the same shopper.
        if client.get("/api/recent").await.is_ok_and(|reply| reply.status == 200) {
            let (wanted, random) =
                (random.random_range(..GOODS.len()), StdRng::from_rng(&mut random));
            let mut visit = Visit { client, wanted, heard: Vec::new(), random };
            visit.buy(&street).await;
            visits.push(visit);
        }
    }
    visits
}

fn any_server(street: &Street, random: &mut StdRng) -> std::net::SocketAddr {
    *street.servers.lock().unwrap().choose(random).unwrap()
}

impl Visit {
    async fn buy(&mut self, street: &Street) -> Option<()> {
        let (offer, is_sale) = (&street.offers[self.wanted], GOODS[self.wanted].2);
        let pays = if self.random.random_bool(0.4) { ONLINE } else { COLLECTION };
        let mut order = if GOODS[self.wanted].0 == PAIR {
            self.post(
                street,
                "/api/sale/claim",
                &[("sale", offer), ("variant", &street.pieces[0])],
            )
            .await?;
            self.post(street, "/api/sale/claim", &[("sale", offer), ("variant", &street.pieces[1])])
                .await?
        } else if is_sale {
            self.post(street, "/api/sale/claim", &[("sale", offer)]).await?
        } else {
            let line: &Fields = &[("variant", offer), ("quantity", &1)];
            let cart = self.post(street, "/api/cart/set", line).await?;
            let seen: &Fields = &[("token", &text(&cart["token"])), ("total", &cart["total"])];
            self.post(street, "/api/checkout", &[seen, pays].concat()).await?
        };
        street.orders_acknowledged.fetch_add(1, Relaxed);
        let id = text(&order["id"]);
        if is_sale && self.random.random_bool(0.8) {
            order = self
                .post(street, "/api/order/confirm", &[&[("order", &id as _)], pays].concat())
                .await?;
        }
        if order["pay_url"].is_string() && self.random.random_bool(0.8) {
            self.pay(&text(&order["pay_url"])).await;
            if self.random.random_bool(0.3) {
                // The merchant cancels, before or after the shop has heard of the money.
                sleep(PAUSE * self.random.random_range(0..2) * 50).await;
                self.client = self
                    .client
                    .twin()
                    .with_header("authorization", &format!("Bearer {ADMIN_TOKEN}"));
                self.post(street, "/api/admin/order/change", &[("id", &id), ("action", &"cancel")])
                    .await?;
            }
        } else if self.random.random_bool(0.3) {
            self.post(street, "/api/order/cancel", &[("order", &id)]).await?;
        }
        Some(())
    }

    /// No webhook follows, and the shopper never comes back.
    async fn pay(&mut self, url: &str) {
        let (address, path) = url.trim_start_matches("http://").split_once('/').unwrap();
        let reply = Client::new(address.parse().unwrap()).post(&format!("/{path}"), &[]).await;
        self.heard.push(Heard {
            path: "/pay",
            status: Some(reply.unwrap().status),
            json: Value::Null,
        });
    }

    /// Gives `None` if it is refused, or if the shopper runs out of patience.
    async fn post(
        &mut self,
        street: &Street,
        path: &'static str,
        form: &Fields<'_>,
    ) -> Option<Value> {
        for _ in 0..self.random.random_range(1..40) {
            self.client = self.client.at(any_server(street, &mut self.random));
            let reply = self.client.post(path, form).await.ok();
            let status = reply.as_ref().map(|reply| reply.status);
            let json = reply.map(|reply| reply.json()).unwrap_or_default();
            self.heard.push(Heard { path, status, json: json.clone() });
            match status {
                None | Some(503) => sleep(PAUSE).await,
                Some(status) => return (status == 200).then_some(json),
            }
        }
        None
    }
}
