use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::cart::Cart;
use model::form::Form;
use model::id::OrderId;
use model::order::Order;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {crate::caller::caller, model::cart::CartChange, model::order::Checkout};

use crate::error::ApiError;
use crate::order::FormDefaults;

#[server(endpoint = "cart", input = GetUrl)]
pub async fn read_cart() -> Result<Cart, ApiError> {
    let caller = caller();
    Ok(caller.store().cart(caller.shopper()).await?)
}

#[server(endpoint = "cart/add")]
pub async fn add_to_cart(#[server(flatten)] form: Form) -> Result<Cart, ApiError> {
    change_cart(CartChange::parse_add(&form)?).await
}

#[server(endpoint = "cart/set")]
pub async fn set_in_cart(#[server(flatten)] form: Form) -> Result<Cart, ApiError> {
    change_cart(CartChange::parse_set(&form)?).await
}

#[cfg(feature = "ssr")]
async fn change_cart(change: CartChange) -> Result<Cart, ApiError> {
    let caller = caller();
    let cart = caller.store().change_cart(caller.shopper(), &change).await??;
    caller.shop.hub.refresh_shopper(caller.shopper());
    caller.then_go_to("/cart");
    Ok(cart)
}

#[server(endpoint = "checkout")]
pub async fn check_out(#[server(flatten)] form: Form) -> Result<Order, ApiError> {
    let caller = caller();
    let place = async {
        let mut checkout = Checkout::parse(&form)?;
        checkout.placement.language = caller.language;
        Ok(caller.shop.checkout(caller.shopper(), &checkout, &caller.origin).await??)
    };
    crate::order::placing(&caller, &form, place).await
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CartPage {
    pub cart: Cart,
    /// An earlier cart that is held until it is paid for.
    pub unpaid: Option<OrderId>,
}

#[server(endpoint = "page/cart", input = GetUrl)]
pub async fn load_cart() -> Result<CartPage, ApiError> {
    let caller = caller();
    let (store, shopper) = (caller.store(), caller.shopper());
    let (cart, latest) = tokio::try_join!(store.cart(shopper), store.orders(shopper, 0, 3))?;
    let unpaid = latest.into_iter().find(|order| order.is_from_cart() && order.awaits_payment());
    Ok(CartPage { cart, unpaid: unpaid.map(|order| order.id) })
}

#[server(endpoint = "page/checkout", input = GetUrl)]
pub async fn load_checkout() -> Result<(CartPage, FormDefaults), ApiError> {
    let caller = caller();
    tokio::try_join!(load_cart(), async { Ok(FormDefaults::for_caller(&caller, None).await?) })
}
