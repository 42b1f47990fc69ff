//! The same steps, taken on the till itself.

use model::cart::Cart;
use model::catalog::Adjustment;
use model::id::{OrderId, SaleId, ShopperId, VariantId};
use model::order::Order;
use model::refusal::Refusal;
use model::sale::{Claim, Control};
use testkit::{collection, shoppers};

use super::plain::Answer;
use super::*;

const HANDLES: [&str; 2] = ["tea", "pot"];

pub struct Real<'a> {
    shop: &'a TestShop,
    shoppers: [ShopperId; SHOPPERS],
    variants: Vec<VariantId>,
    sale: SaleId,
    last_checkouts: [Option<Cart>; SHOPPERS],
}

impl<'a> Real<'a> {
    pub async fn open(shop: &'a TestShop) -> Self {
        let mut variants = Vec::new();
        for (handle, price) in HANDLES.into_iter().zip(PRICES) {
            variants.push(shop.stock(handle, price, STOCK).await);
        }
        let form = shop.sale_form(&variants[0], SALE_STOCK).with("price", SALE_PRICE);
        let form = form.with("limit", SALE_LIMIT).with("hold_seconds", HOLD_MINUTES * 60);
        let sale = shop.open_sale(form.with("closes_at", shop.now() + 7 * 24 * 3_600_000)).await;
        Self { shop, shoppers: shoppers(), variants, sale, last_checkouts: Default::default() }
    }

    pub async fn take(&mut self, step: Step) -> Answer {
        let order = self.order_from(step).await.map_err(|refusal| refusal.code)?;
        Ok(order.map(|order| (order.number as usize, order.state)))
    }

    async fn order_from(&mut self, step: Step) -> Result<Option<Order>, Refusal> {
        let (shop, shoppers) = (self.shop, &self.shoppers);
        match step {
            Step::Checkout { who } => {
                let cart = shop.cart(&shoppers[who]).await.unwrap();
                let order = shop.submit(&shoppers[who], &cart).await?;
                self.last_checkouts[who] = Some(cart);
                return Ok(Some(order));
            }
            Step::RepeatCheckout { who } => {
                let Some(cart) = &self.last_checkouts[who] else { return Ok(None) };
                return shop.submit(&shoppers[who], cart).await.map(Some);
            }
            Step::Claim { who, quantity } => {
                let claim = Claim { quantity, ..Claim::one_of(&self.sale) };
                return shop.claim(&shoppers[who], &claim).await.unwrap().map(Some);
            }
            Step::Confirm { who, back } => {
                let Some(id) = self.order_of(who, back).await else { return Ok(None) };
                return shop.confirm(&shoppers[who], &id, &collection()).await.unwrap().map(Some);
            }
            Step::Cancel { who, back } => {
                let Some(id) = self.order_of(who, back).await else { return Ok(None) };
                return shop.cancel(&shoppers[who], &id).await.unwrap().map(Some);
            }
            Step::Add { who, product, quantity } => {
                shop.add(&shoppers[who], &self.variants[product], quantity).await;
            }
            Step::Wait => shop.skip_seconds(WAIT_MINUTES as u64 * 60).await,
            Step::Sweep => assert!(shop.sweep().await.unwrap().is_empty()),
            Step::Close => shop.control_sale(&self.sale, Control::Close).await.unwrap()?,
            Step::Adjust { product, change } => {
                let (variant, reason) = (self.variants[product].clone(), String::new());
                shop.adjust_stock(&Adjustment { variant, change, reason, op: None })
                    .await
                    .unwrap()?;
            }
        }
        Ok(None)
    }

    async fn order_of(&self, who: usize, back: usize) -> Option<OrderId> {
        Some(self.shop.orders(&self.shoppers[who], back, 1).await.unwrap().pop()?.id)
    }

    pub async fn seen(&self) -> Seen {
        let (shop, mut cart_totals) = (self.shop, Vec::new());
        for shopper in &self.shoppers {
            cart_totals.push(shop.cart(shopper).await.unwrap().total);
        }
        let orders = shop.latest_orders(0, 100).await.unwrap();
        Seen {
            available: vec![shop.available(HANDLES[0]).await, shop.available(HANDLES[1]).await],
            sale: shop.counts(&self.sale).await,
            orders: orders.iter().rev().map(|order| (order.state, order.total)).collect(),
            cart_totals,
        }
    }
}
