//! The cart: a hash of variant to quantity, and the checkout that turns it into an order.

use model::cart::{Amount, Cart, CartChange, CartLine, MOST_LINES, MOST_PER_LINE};
use model::id::{CartToken, ShopperId};
use model::order::{Checkout, Order};
use serde::Deserialize;

use crate::script::{Script, json, script};
use crate::{Fault, Outcome, Store, limit, random_token};

static READ: Script = script!("read.lua");
static CHANGE: Script = script!("change.lua");
static CHECKOUT: Script = script!("checkout.lua");

#[derive(Deserialize)]
struct Stored {
    token: CartToken,
    #[serde(default)]
    lines: Vec<CartLine>,
}

impl From<Stored> for Cart {
    fn from(Stored { token, lines }: Stored) -> Self {
        Self::new(token, lines)
    }
}

impl Store {
    pub async fn cart(&self, shopper: &ShopperId) -> Result<Cart, Fault> {
        Ok(self.till(&READ, shopper.as_str()).value::<Stored>().await?.into())
    }

    pub async fn change_cart(&self, shopper: &ShopperId, change: &CartChange) -> Outcome<Cart> {
        let (how, quantity) = match change.amount {
            Amount::Add(more) => ("add", more),
            Amount::Set(quantity) => ("set", quantity),
        };
        let token = random_token();
        // Even a caller who never repeats needs an operation id: the cluster client resends.
        let op = change.op.as_ref().map_or(token.as_str(), |op| op.as_str());
        let line = (change.variant.as_str(), how, quantity);
        let limits = self.limit_on(shopper, limit::CART_CHANGES);
        let args = (shopper.as_str(), op, &token, line, MOST_LINES, MOST_PER_LINE, limits);
        Ok(self.till(&CHANGE, args).outcome::<Stored>().await?.map(Cart::from))
    }

    pub async fn checkout(&self, shopper: &ShopperId, checkout: &Checkout) -> Outcome<Order> {
        let Checkout { token, total_seen, placement } = checkout;
        let (id, secret, placement) = (random_token(), random_token(), json(placement));
        let args = (shopper.as_str(), token.as_str(), total_seen, &placement, &id, &secret);
        let limits = self.limit_on(shopper, limit::CHECKOUTS);
        self.on_today(|today| self.till_replicated(&CHECKOUT, (args, today, &limits))).await
    }
}
