//! A bounded visit by many simulated shoppers, and what was measured of it.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Result, ensure};
use futures::future::{join_all, select};
use hdrhistogram::Histogram;
use parking_lot::Mutex;
use serde::Serialize;
use serde_json::Value;
use tokio::time::{sleep, timeout};

use crate::shopper::Shopper;
use crate::{Client, Reply};

pub const MAX_SHOPPERS: usize = 5000;
pub const MAX_SECONDS: u64 = 600;

pub struct Simulation {
    /// What the shop has now. One shopper looks for all, as if the others had the page open.
    pub(crate) sales: Mutex<Vec<Value>>,
    pub(crate) handles: Mutex<Vec<String>>,
    results: Mutex<(Summary, Histogram<u64>)>,
}

#[derive(Clone, Default, Serialize)]
pub struct Summary {
    pub requests: u64,
    pub orders: u64,
    pub abandoned_holds: u64,
    /// By code.
    pub refusals: BTreeMap<String, u64>,
    /// No answer, or a 5xx.
    pub failures: u64,
    pub median_ms: f64,
    pub p95_ms: f64,
    pub p99_ms: f64,
}

impl Default for Simulation {
    fn default() -> Self {
        let micros = Histogram::new(3).expect("a valid precision");
        Self {
            sales: Mutex::default(),
            handles: Mutex::default(),
            results: Mutex::new((Summary::default(), micros)),
        }
    }
}

impl Simulation {
    /// Sends a shopper in with each cookie, as the shop gave them out.
    pub async fn run(&self, shop: &Client, cookies: &[String], length: Duration) -> Result<()> {
        let as_shopper =
            |cookie: &String| shop.twin().with_header("cookie", &format!("shopper={cookie}"));
        let Some(mut lookout) = cookies.first().map(as_shopper) else { return Ok(()) };
        let products = lookout.get("/api/products?in_stock=1&sort=popular").await?.json();
        let handles = products["items"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|item| item["handle"].as_str());
        *self.handles.lock() = handles.map(str::to_owned).collect();
        ensure!(!self.handles.lock().is_empty(), "the shop has nothing in stock");

        let shoppers = cookies
            .iter()
            .take(MAX_SHOPPERS)
            .map(|cookie| Shopper::new(self, as_shopper(cookie)).shop());
        let everyone = select(Box::pin(self.watch_sales(lookout)), join_all(shoppers));
        _ = timeout(length.min(Duration::from_secs(MAX_SECONDS)), everyone).await;
        Ok(())
    }

    /// Ends if the shop sends the crowd away, as a workshop's reset does.
    async fn watch_sales(&self, mut lookout: Client) {
        loop {
            match lookout.get("/api/sales").await.map(|reply| reply.json()) {
                Ok(Value::Array(sales)) => *self.sales.lock() = sales,
                Ok(refusal) if refusal["field"] == "crowd" => return,
                _ => {}
            }
            sleep(Duration::from_millis(200)).await;
        }
    }

    pub fn summary(&self) -> Summary {
        let (summary, micros) = &*self.results.lock();
        let ms = |share| micros.value_at_quantile(share) as f64 / 1000.0;
        Summary { median_ms: ms(0.5), p95_ms: ms(0.95), p99_ms: ms(0.99), ..summary.clone() }
    }

    pub(crate) fn count(&self, change: impl FnOnce(&mut Summary)) {
        change(&mut self.results.lock().0);
    }

    pub(crate) fn record(&self, reply: &Result<Reply>, took: Duration) {
        let (summary, micros) = &mut *self.results.lock();
        summary.requests += 1;
        _ = micros.record(took.as_micros() as u64);
        match reply {
            Ok(Reply { status: ..400, .. }) => {}
            Ok(reply @ Reply { status: ..500, .. }) => {
                let code = reply.json()["code"].as_str().unwrap_or("not_found").to_owned();
                *summary.refusals.entry(code).or_default() += 1;
            }
            _ => summary.failures += 1,
        }
    }
}
