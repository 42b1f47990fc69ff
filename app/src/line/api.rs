use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::draw::Proof;
use model::form::Form;
use model::id::TicketId;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {crate::caller::caller, model::id::SaleId, model::sale::Claim};

use crate::problem::Problem;

#[derive(Clone, Serialize, Deserialize)]
pub struct Stub {
    /// `None` for someone who leaves without having one.
    ticket: Option<TicketId>,
}

#[server(endpoint = "sale/enter")]
pub async fn enter_sale(#[server(flatten)] form: Form) -> Result<Stub, Problem> {
    let caller = caller();
    Ok(Stub { ticket: Some(caller.store().enter(caller.shopper(), &Claim::parse(&form)?).await??) })
}

#[server(endpoint = "sale/leave")]
pub async fn leave_sale(#[server(flatten)] form: Form) -> Result<Stub, Problem> {
    let (caller, sale) = (caller(), form.required("sale", SaleId::parse)?);
    Ok(Stub { ticket: caller.store().leave(caller.shopper(), &sale).await?? })
}

#[server(endpoint = "sale/proof", input = GetUrl)]
pub async fn read_proof(#[server(flatten)] form: Form) -> Result<Proof, Problem> {
    let (caller, sale) = (caller(), form.required("id", SaleId::parse)?);
    Ok(Proof::clone(&*caller.shop.proof(&caller.who, &sale).await??))
}
