use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::draw::Proof;
use model::form::Form;
use model::id::TicketId;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {crate::caller::caller, model::id::SaleId, model::sale::Claim};

use crate::error::ApiError;

#[derive(Clone, Serialize, Deserialize)]
pub struct TicketReply {
    /// `None` for someone who leaves without having one.
    ticket: Option<TicketId>,
}

#[server(endpoint = "sale/enter")]
pub async fn enter_sale(#[server(flatten)] form: Form) -> Result<TicketReply, ApiError> {
    let caller = caller();
    Ok(TicketReply {
        ticket: Some(caller.store().enter(caller.shopper(), &Claim::parse(&form)?).await??),
    })
}

#[server(endpoint = "sale/leave")]
pub async fn leave_sale(#[server(flatten)] form: Form) -> Result<TicketReply, ApiError> {
    let (caller, sale) = (caller(), form.required("sale", SaleId::parse)?);
    Ok(TicketReply { ticket: caller.store().leave(caller.shopper(), &sale).await?? })
}

#[server(endpoint = "sale/proof", input = GetUrl)]
pub async fn read_proof(#[server(flatten)] form: Form) -> Result<Proof, ApiError> {
    let (caller, sale) = (caller(), form.required("id", SaleId::parse)?);
    Ok(Proof::clone(&*caller.shop.proof(&caller.who, &sale).await??))
}
