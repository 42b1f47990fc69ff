use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {crate::caller::staff, model::staff::Permission};

use crate::error::ApiError;

#[derive(Clone, Serialize, Deserialize)]
pub struct ServerPage {
    pub public_url: Option<String>,
    pub backed_up: Option<String>,
    pub has_rehearsed: bool,
}

#[server(endpoint = "admin/page/server", input = GetUrl)]
pub async fn load_server() -> Result<ServerPage, ApiError> {
    let admin = staff(Permission::View)?;
    Ok(ServerPage {
        public_url: admin.shop.host.public_url.clone(),
        backed_up: admin.store().settings().backed_up_at.map(|at| admin.store().shown_time(at)),
        has_rehearsed: admin.shop.has_rehearsed(),
    })
}

/// For backups that are taken by other means.
#[server(endpoint = "admin/backed-up")]
pub async fn mark_backed_up() -> Result<(), ApiError> {
    Ok(staff(Permission::Manage)?.store().mark_backed_up().await?)
}

/// For a rehearsal on another machine, which cannot tell the shop.
#[server(endpoint = "admin/rehearsed")]
pub async fn mark_rehearsed() -> Result<(), ApiError> {
    Ok(staff(Permission::Manage)?.store().mark_rehearsed().await?)
}
