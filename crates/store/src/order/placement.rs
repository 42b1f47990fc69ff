//! Placing an order, from a cart or a hold, at a price that `model` works out.

use model::money::Money;
use model::order::{Order, Placement};
use model::quote::{MAX_TOTAL, Quote};
use model::refusal::{Code, Refusal};
use serde::Serialize;

use crate::script::{Call, json};
use crate::{Outcome, Store};

impl Store {
    /// The argument that `lua/placement.lua` reads. `quote` is given the fee.
    pub(crate) fn quoted(
        &self,
        placement: &Placement,
        quote: impl Fn(Money) -> Quote,
    ) -> Result<String, Refusal> {
        #[derive(Serialize)]
        struct Quoted<'a> {
            #[serde(flatten)]
            placement: &'a Placement,
            quote: Quote,
        }
        let fee = if placement.details.deliver { self.settings().policy.delivery_fee } else { 0 };
        match quote(fee) {
            quote if quote.total > MAX_TOTAL => Err(Refusal::about("total", Code::Forbidden)),
            quote => Ok(json(&Quoted { placement, quote })),
        }
    }

    /// `call` is given the quoted placement and today.
    pub(crate) async fn place<'a>(
        &'a self,
        placement: &Placement,
        quote: impl Fn(Money) -> Quote,
        call: impl Fn(String, String) -> Call<'a>,
    ) -> Outcome<Order> {
        self.with_retries(|| Ok(call(self.quoted(placement, &quote)?, json(&self.today())))).await
    }
}
