//! The demo's small crowd, so that a newcomer's first page moves. It views, claims, gives up and buys.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use model::Millis;
use model::id::{Handle, OrderId, ShopperId};
use model::sale::{Claim, Phase, Sale};
use rand::seq::IndexedRandom;
use rand::{random_bool, random_range};
use shop::Shop;
use store::{StoreError, random_token};
use tokio::sync::Mutex;

use super::CATALOG;
use super::people::placement;

const STEP_MS: u64 = 600;
/// Taken at the start, so that the very first page has something on it.
const HEAD_START: usize = 8;
/// The same few come back, so that they leave no more keys behind as time goes on.
const SHOPPERS: usize = 96;
/// Orders are kept for good. So in a shop that has this many, the crowd only looks.
const MAX_ORDERS: usize = 10_000;

/// Cheap to clone.
#[derive(Clone, Default)]
pub struct Crowd {
    is_stopped: Arc<AtomicBool>,
    holds: Arc<Mutex<Vec<Hold>>>,
}

struct Hold {
    shopper: ShopperId,
    order: OrderId,
    decides_at: Millis,
    buys: bool,
}

impl Crowd {
    pub async fn gather(shop: &Shop) -> Self {
        let crowd = Self::default();
        for _ in 0..HEAD_START {
            // A failure is the worker's to report.
            _ = crowd.step(shop, true).await;
        }
        let walking = crowd.clone();
        shop.repeat("moving the demo's crowd", STEP_MS, move |shop| {
            let crowd = walking.clone();
            async move { crowd.step(&shop, shop.hub.is_watched()).await }
        });
        crowd
    }

    /// `None` once the merchant has made the shop their own.
    pub fn is_on(&self, shop: &Shop) -> Option<bool> {
        shop.store.settings().is_only_a_demo().then(|| !self.is_stopped.load(Relaxed))
    }

    pub fn switch(&self, on: bool) {
        self.is_stopped.store(!on, Relaxed);
    }

    pub async fn step(&self, shop: &Shop, is_watched: bool) -> Result<(), StoreError> {
        let (mut holds, now) = (self.holds.lock().await, shop.store.now());
        let is_on = self.is_on(shop) == Some(true);
        let due: Vec<_> = holds.extract_if(.., |hold| hold.decides_at <= now || !is_on).collect();
        for Hold { shopper, order, buys, .. } in due {
            _ = match buys && is_on {
                true => shop.confirm(&shopper, &order, &placement(), "").await?,
                false => shop.cancel(&shopper, &order).await?,
            };
        }
        if is_on && is_watched {
            shop.store.count_views(&random_token(), &views()).await?;
            if shop.store.order_count().await? < MAX_ORDERS {
                for sale in shop.store.current_sales(None).await? {
                    holds.extend(try_for(shop, &sale).await?);
                }
            }
        }
        Ok(())
    }
}

/// The least of three draws, so that some products are favourites and the board has a shape.
fn views() -> HashMap<Handle, i64> {
    let handles: Vec<_> =
        CATALOG.lines().skip(1).filter_map(|row| row.split('\t').next()).collect();
    let favourite = (0..3).map(|_| random_range(0..handles.len())).min().unwrap_or(0);
    HashMap::from([(Handle::trusted(handles[favourite]), random_range(1..=2))])
}

/// Keen while a sale is full, and never after the last unit of a size, or a drop's last few pieces.
async fn try_for(shop: &Shop, sale: &Sale) -> Result<Option<Hold>, StoreError> {
    let share_left = sale.available as f64 / sale.stock.max(1) as f64;
    let (keenness, kept) = if sale.is_drop { (0.1, 0) } else { (0.45, 1) };
    let is_open = sale.phase(sale.now) == Phase::Open && !(sale.is_drop && share_left < 0.6);
    let spare: Vec<_> = sale.offered().filter(|variant| variant.available > kept).collect();
    let variant = spare.choose(&mut rand::rng()).map(|variant| variant.id.clone());
    let is_wanted =
        sale.held == 0 && !sale.is_drop || random_bool(keenness * share_left.clamp(0.0, 1.0));
    if !(is_open && is_wanted && variant.is_some() && sale.id.as_str().starts_with("demo-")) {
        return Ok(None);
    }
    let shopper = ShopperId::simulated(&format!("{:032x}", random_range(0..SHOPPERS)));
    let order = shop.claim(&shopper, &Claim { variant, ..Claim::one_of(&sale.id) }).await?.ok();
    let (decides_at, buys) =
        (sale.now + random_range(3000..15_000), !sale.is_drop && random_bool(0.5));
    let hold = order.filter(|order| order.state == model::lifecycle::State::Held);
    Ok(hold.map(|order| Hold { shopper, order: order.id, decides_at, buys }))
}
