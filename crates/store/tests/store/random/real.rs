//! The same steps, taken on the till itself.

use model::cart::Cart;
use model::catalog::Adjustment;
use model::id::{SaleId, ShopperId, VariantId};
use model::order::{Action, Order};
use model::payment::{Pay, PaymentStatus};
use model::refusal::Refusal;
use model::sale::{Claim, Control};
use testkit::{collection, paying, shoppers};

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
        shop.set_has_stripe(true);
        shop.set("tax_rate", 19).await;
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
            Step::Checkout { who, online: true } => {
                return shop.check_out(&shoppers[who], paying(Pay::Online)).await.map(Some);
            }
            Step::Checkout { who, online: false } => {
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
            Step::Join { who } => match shop.enter_one(&shoppers[who], &self.sale).await {
                Err(refusal) if refusal.field.as_deref() != Some("order") => return Err(refusal),
                _ => {}
            },
            Step::Leave { who } => _ = shop.leave(&shoppers[who], &self.sale).await.unwrap()?,
            Step::On { who, back, action } => {
                let Some(order) = shop.orders(&shoppers[who], back, 1).await.unwrap().pop() else {
                    return Ok(None);
                };
                return self.act(&shoppers[who], order, action).await.map(Some);
            }
            Step::Add { who, product, quantity } => {
                shop.add(&shoppers[who], &self.variants[product], quantity).await;
            }
            Step::Wait => shop.skip_seconds(WAIT_MINUTES as u64 * 60).await,
            Step::Sweep => {
                assert!(shop.sweep().await.unwrap().is_empty());
                assert!(shop.sweep_unpaid().await.unwrap().is_empty());
            }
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

    async fn act(
        &self,
        who: &ShopperId,
        order: Order,
        action: OrderStep,
    ) -> Result<Order, Refusal> {
        let (shop, id) = (self.shop, &order.id);
        match action {
            OrderStep::Confirm => shop.confirm(who, id, &collection()).await.unwrap(),
            OrderStep::Cancel => shop.cancel(who, id).await.unwrap(),
            OrderStep::OpenPage => shop.start_paying(who, id).await,
            OrderStep::PagePaid | OrderStep::PageClosed if order.open_payment().is_none() => {
                Ok(order)
            }
            OrderStep::PagePaid => Ok(shop.page_ends(&order, Some(order.total)).await),
            OrderStep::PageClosed => Ok(shop.page_ends(&order, None).await),
            OrderStep::MarkPaid => shop.manage(id, Action::Paid, "").await.unwrap(),
            OrderStep::MerchantCancel => shop.manage(id, Action::Cancel, "").await.unwrap(),
            OrderStep::Refund { amount, restock } => {
                shop.give_back(
                    id,
                    &[("amount", &amount.to_string()), ("restock", &restock.to_string())],
                )
                .await
            }
        }
    }

    pub async fn seen(&self) -> Seen {
        let (shop, mut cart_totals) = (self.shop, Vec::new());
        for shopper in &self.shoppers {
            cart_totals.push(shop.cart(shopper).await.unwrap().total);
        }
        let orders = shop.latest_orders(0, 500).await.unwrap();
        Seen {
            available: vec![shop.available(HANDLES[0]).await, shop.available(HANDLES[1]).await],
            sale: shop.counts(&self.sale).await,
            waiting: shop.sale(&self.sale).await.unwrap().unwrap().waiting,
            orders: orders.iter().rev().map(|order| (order.state, money(order))).collect(),
            cart_totals,
        }
    }
}

/// Its total, what was taken, and what has gone back or is on its way.
fn money(order: &Order) -> [i64; 3] {
    let strays = order.payments.iter().filter(|payment| payment.status == PaymentStatus::Stray);
    let taken =
        order.paid_at.map_or(0, |_| order.total) + strays.map(|stray| stray.amount).sum::<i64>();
    [order.total, taken, order.refunds.iter().map(|refund| refund.amount).sum()]
}
