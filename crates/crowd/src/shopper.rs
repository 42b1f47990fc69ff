//! How one simulated shopper behaves. Most of the time they only look.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;
use rand::{random_bool, random_range};
use serde_json::Value;
use tokio::time::sleep;

use crate::{Client, Fields, Reply, Simulation};

const DETAILS: &Fields = &[("name", &"Simulated shopper"), ("pay", &"later")];

pub struct Shopper<'a> {
    simulation: &'a Simulation,
    client: Client,
    /// The sales that they have tried, and the holds that they have decided on.
    seen: HashSet<String>,
    is_waiting: bool,
}

impl<'a> Shopper<'a> {
    pub fn new(simulation: &'a Simulation, client: Client) -> Self {
        Self { simulation, client, seen: HashSet::new(), is_waiting: false }
    }

    /// Never returns. A step that is refused or fails is simply left.
    pub async fn shop(mut self) {
        loop {
            sleep(Duration::from_millis(random_range(100..3000))).await;
            match self.untried_sale() {
                Some(sale) => self.join(&sale).await,
                None if self.is_waiting && random_bool(0.5) => self.look_for_a_hold().await,
                None => self.browse().await,
            };
        }
    }

    fn untried_sale(&mut self) -> Option<Value> {
        let can_join = |sale: &&Value| {
            sale["mode"] == "draw" || sale["now"].as_i64() >= sale["opens_at"].as_i64()
        };
        let sales = self.simulation.sales.lock();
        sales.iter().filter(can_join).find(|sale| self.seen.insert(text(&sale["id"]))).cloned()
    }

    async fn join(&mut self, sale: &Value) -> Option<()> {
        let (id, is_draw) = (text(&sale["id"]), sale["awaits_draw"] == true);
        self.get(&format!("/sales/{id}")).await?;
        if !is_draw && let Some(order) = self.post("sale/claim", &[("sale", &id)]).await {
            return self.decide(&order).await;
        } else if is_draw || random_bool(0.3) {
            self.is_waiting |= self.post("sale/enter", &[("sale", &id)]).await.is_some();
        }
        Some(())
    }

    async fn look_for_a_hold(&mut self) -> Option<()> {
        let me = self.get("/api/me").await?;
        let mut orders =
            me["standings"].as_array()?.iter().map(|participation| &participation["order"]);
        let hold = orders
            .find(|order| order["state"] == "held" && !self.seen.contains(&text(&order["id"])))?;
        self.decide(hold).await
    }

    async fn decide(&mut self, hold: &Value) -> Option<()> {
        let id = text(&hold["id"]);
        self.seen.insert(id.clone());
        if random_bool(0.25) {
            self.simulation.count(|summary| summary.abandoned_holds += 1);
            return None;
        }
        sleep(Duration::from_millis(random_range(500..4000))).await;
        self.place("order/confirm", &[("order", &id)]).await
    }

    async fn browse(&mut self) -> Option<()> {
        let handle = {
            // The lesser of two draws, so that some products are favourites and the boards have a shape.
            let handles = self.simulation.handles.lock();
            let handle =
                &handles[random_range(0..handles.len()).min(random_range(0..handles.len()))];
            form_urlencoded::byte_serialize(handle.as_bytes()).collect::<String>()
        };
        self.get(&format!("/p/{handle}")).await?;
        random_bool(0.08).then_some(())?;
        let product = self.get(&format!("/api/product?handle={handle}")).await?;
        let variant = text(
            &product["variants"].as_array()?.iter().find(|variant| variant["available"] != 0)?["id"],
        );
        let cart = self.post("cart/add", &[("variant", &variant), ("quantity", &1)]).await?;
        random_bool(0.7).then_some(())?;
        self.place("checkout", &[("token", &text(&cart["token"])), ("total", &cart["total"])]).await
    }

    async fn place(&mut self, function: &str, fields: &Fields<'_>) -> Option<()> {
        self.post(function, &[fields, DETAILS].concat()).await?;
        self.simulation.count(|summary| summary.orders += 1);
        Some(())
    }

    async fn get(&mut self, path: &str) -> Option<Value> {
        measured(self.simulation, self.client.get(path)).await
    }

    async fn post(&mut self, function: &str, fields: &Fields<'_>) -> Option<Value> {
        measured(self.simulation, self.client.post(&format!("/api/{function}"), fields)).await
    }
}

async fn measured(
    simulation: &Simulation,
    request: impl Future<Output = Result<Reply>>,
) -> Option<Value> {
    let began = Instant::now();
    let reply = request.await;
    simulation.record(&reply, began.elapsed());
    reply.ok().filter(|reply| reply.status == 200).map(|reply| reply.json())
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}
