//! The cart: a hash of variant to quantity, and the checkout that turns it into an order.

use model::cart::{Amount, Cart, CartChange, CartLine, MAX_LINES, MAX_PER_LINE};
use model::id::{CartToken, ShopperId};
use model::order::{Checkout, Order};
use model::quote::Goods;
use serde::Deserialize;

use crate::order::placement::Purchase;
use crate::script::{Call, Script, json, script};
use crate::{Outcome, Store, StoreError, limit, random_token};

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
    pub async fn cart(&self, shopper: &ShopperId) -> Result<Cart, StoreError> {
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
        let args = (shopper.as_str(), op, &token, line, MAX_LINES, MAX_PER_LINE, limits);
        Ok(self.till(&CHANGE, args).outcome::<Stored>().await?.map(Cart::from))
    }

    pub async fn checkout(&self, shopper: &ShopperId, checkout: &Checkout) -> Outcome<Order> {
        let id = random_token();
        let call = |quoted, today| self.checkout_call(shopper, &checkout.token, &id, quoted, today);
        self.place(&checkout.placement, purchase(checkout), call).await
    }

    /// The very command that [`Self::checkout`] sends, for `redis-benchmark` to measure against.
    pub fn checkout_command(
        &self,
        shopper: &ShopperId,
        checkout: &Checkout,
        order_id: &str,
    ) -> redis::Cmd {
        let quoted = self.quoted(&checkout.placement, purchase(checkout));
        self.checkout_call(shopper, &checkout.token, order_id, quoted, json(&self.today())).command
    }

    fn checkout_call(
        &self,
        shopper: &ShopperId,
        token: &CartToken,
        order_id: &str,
        quoted: String,
        today: String,
    ) -> Call<'_> {
        let args = (shopper.as_str(), token.as_str(), quoted, order_id, random_token(), today);
        self.till_replicated(
            &CHECKOUT,
            (args, self.limit_on(shopper, limit::CHECKOUTS), self.network()),
        )
    }
}

/// At the total that was seen. The till refuses it if the cart has another.
fn purchase(checkout: &Checkout) -> Purchase {
    let goods = Goods { standard: checkout.total_seen, ..Goods::default() };
    Purchase { goods, is_online_only: false, is_in_sale: false }
}
