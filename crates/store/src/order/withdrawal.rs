//! Withdrawing from a purchase.

use model::id::ShopperId;
use model::order::Order;
use model::refusal::Refusal;
use model::withdrawal::Withdrawal;

use crate::script::{Script, json, script};
use crate::{Outcome, Store};

static WITHDRAW: Script = script!("withdraw.lua");

impl Store {
    /// For an order's owner, whoever has its key, or whoever knows who placed it. Anyone else is
    /// told the same as if there were no such order.
    pub async fn withdraw(
        &self,
        shopper: &ShopperId,
        (number, key): (i64, &str),
        notice: &Withdrawal,
    ) -> Outcome<Order> {
        let ids = self.order_ids(number as usize - 1, 1).await?;
        if let Some(order) = self.any_orders(&ids).await?.pop()
            && order.placed_at.is_some()
            && (order.details.as_ref().is_some_and(|buyer| notice.is_from(buyer))
                || self.order(shopper, &order.id, key).await?.is_ok())
        {
            return self
                .till_replicated(&WITHDRAW, (order.id.as_str(), json(notice)))
                .outcome()
                .await;
        }
        Ok(Err(Refusal::not_found("number")))
    }
}
