use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::form::Form;
use model::id::StaffKeyId;
use model::staff::StaffKey;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    crate::caller::owner,
    model::form::{choice, single_line},
    model::id::OperationId,
};

use crate::error::ApiError;

#[server(endpoint = "admin/keys", input = GetUrl)]
pub async fn list_keys() -> Result<Vec<StaffKey>, ApiError> {
    Ok(owner()?.store().staff_keys().await?)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct NewKey {
    pub id: StaffKeyId,
    pub token: String,
}

#[server(endpoint = "admin/key")]
pub async fn create_key(#[server(flatten)] form: Form) -> Result<NewKey, ApiError> {
    let owner = owner()?;
    let (name, scope) = (form.required("name", single_line(60))?, form.required("scope", choice)?);
    let id = StaffKeyId::trusted(
        &owner.store().id_for("key", form.optional("op", OperationId::parse)?.as_ref())[..12],
    );
    Ok(NewKey { token: owner.store().create_staff_key(&id, name, scope).await??, id })
}

#[server(endpoint = "admin/key/revoke")]
pub async fn revoke_key(#[server(flatten)] form: Form) -> Result<(), ApiError> {
    Ok(owner()?.store().revoke_staff_key(&form.required("id", StaffKeyId::parse)?).await?)
}
