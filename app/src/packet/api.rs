use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::form::Form;
use model::money::Money;
use model::packet::Packet;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    crate::caller::{Caller, caller},
    crate::typed::in_api_units,
    model::id::{OperationId, PacketId, ShopperId},
    model::packet::PacketTerms,
    model::refusal::{Code, Refusal},
};

use crate::error::ApiError;

#[derive(Clone, Serialize, Deserialize)]
pub struct Share {
    pub amount: Money,
}

#[server(endpoint = "packet/grab")]
pub async fn grab_packet(#[server(flatten)] form: Form) -> Result<Share, ApiError> {
    let (caller, id) = (caller(), form.required("packet", PacketId::parse)?);
    Ok(Share { amount: caller.store().grab(caller.shopper(), &id).await?? })
}

/// From the caller's wallet, for a day.
#[server(endpoint = "packet/send")]
pub async fn send_packet(#[server(flatten)] form: Form) -> Result<Packet, ApiError> {
    let caller = caller();
    if !caller.shopper().is_account() {
        return Err(Refusal::about("account", Code::SignInRequired).into());
    }
    let send = async {
        let form = in_api_units(form.clone(), caller.store(), &caller.store().settings().currency)?;
        let form =
            form.with("expires_at", caller.store().now() + 24 * 3_600_000).with("listed", false);
        send(&caller, Some(caller.shopper()), &form).await
    };
    caller.once("packet", &form, send).await
}

/// From a wallet, or else from the shop.
#[cfg(feature = "ssr")]
pub async fn send(
    caller: &Caller,
    sender: Option<&ShopperId>,
    form: &Form,
) -> Result<Packet, ApiError> {
    let (store, settings, op) =
        (caller.store(), caller.store().settings(), form.optional("op", OperationId::parse)?);
    let terms = PacketTerms::parse(form, &settings.policy.rewards)?;
    let id =
        PacketId::trusted(store.id_for(sender.map_or("packet", ShopperId::as_str), op.as_ref()));
    store.send_packet(&id, sender, &terms).await??;
    caller.then_go_to(id.path());
    Ok(store.packet(&id).await??)
}

#[cfg(feature = "ssr")]
#[server(endpoint = "packet", input = GetUrl)]
async fn read_packet(#[server(flatten)] form: Form) -> Result<Packet, ApiError> {
    Ok(caller().store().packet(&form.required("id", PacketId::parse)?).await??)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PacketPage {
    pub packet: Packet,
    /// The caller's.
    pub share: Option<Money>,
    pub link: String,
}

#[server(endpoint = "page/packet", input = GetUrl)]
pub async fn load_packet(#[server(flatten)] form: Form) -> Result<PacketPage, ApiError> {
    let (caller, id) = (caller(), form.required("id", PacketId::parse)?);
    let (packet, share) = tokio::try_join!(
        caller.store().packet(&id),
        caller.store().share_of(caller.shopper(), &id)
    )?;
    Ok(PacketPage { packet: packet?, share, link: format!("{}{}", caller.origin, id.path()) })
}
