use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::form::Form;
use model::order::Order;
#[cfg(feature = "ssr")]
use {crate::caller::caller, model::id::OrderId, model::refusal::Refusal};

use crate::error::ApiError;

/// For the order's owner, whoever has its key, and the merchant. `number` is that of its invoice,
/// which is also the default, or of one of its credit notes.
#[server(endpoint = "page/invoice", input = GetUrl)]
pub async fn load_invoice(#[server(flatten)] form: Form) -> Result<(Order, String), ApiError> {
    let (caller, id) = (caller(), form.required("id", OrderId::parse)?);
    let order = match caller.permit(model::staff::Permission::ViewOrders).is_ok() {
        true => caller.store().any_orders(&[id]).await?.pop().ok_or(Refusal::not_found("order"))?,
        false => {
            caller.store().order(caller.shopper(), &id, form.text("key").unwrap_or("")).await??.0
        }
    };
    let invoice = order.invoice.as_ref().ok_or(Refusal::not_found("number"))?;
    let number = form.text("number").unwrap_or(&invoice.number).to_owned();
    if number != invoice.number && order.credit_note(&number).is_none() {
        return Err(Refusal::not_found("number").into());
    }
    Ok((order, number))
}
