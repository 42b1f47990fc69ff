use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::form::Form;
use model::order::Order;
#[cfg(feature = "ssr")]
use {crate::caller::caller, model::id::OrderId, model::refusal::Refusal};

use crate::error::ApiError;

#[server(endpoint = "page/pretend-payment", input = GetUrl)]
pub async fn load_pretend_payment(#[server(flatten)] form: Form) -> Result<Order, ApiError> {
    let (caller, id) = (caller(), form.required("id", OrderId::parse)?);
    if !caller.store().pretends() {
        return Err(Refusal::not_found("order").into());
    }
    Ok(caller.store().order(caller.shopper(), &id, form.text("key").unwrap_or("")).await??.0)
}

#[server(endpoint = "order/pretend-payment")]
pub async fn pretend_to_pay(#[server(flatten)] form: Form) -> Result<Order, ApiError> {
    let (caller, id) = (caller(), form.required("order", OrderId::parse)?);
    let order =
        caller.shop.pretend_to_pay(caller.shopper(), &id, form.text("key").unwrap_or("")).await??;
    caller.then_go_to(order.return_path());
    Ok(order)
}
