use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::cart::Cart;
use model::form::Form;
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
    let place =
        async { Ok(caller.shop.checkout(caller.shopper(), &Checkout::parse(&form)?).await??) };
    crate::order::placing(&caller, &form, place).await
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CheckoutPage {
    pub cart: Cart,
    pub defaults: FormDefaults,
}

#[server(endpoint = "page/checkout", input = GetUrl)]
pub async fn load_checkout() -> Result<CheckoutPage, ApiError> {
    let caller = caller();
    let (cart, defaults) =
        tokio::try_join!(caller.store().cart(caller.shopper()), FormDefaults::for_caller(&caller))?;
    Ok(CheckoutPage { cart, defaults })
}
