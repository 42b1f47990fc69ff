use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::Millis;
use model::form::Form;
use model::id::ShopperId;
use model::nickname::Nickname;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    crate::caller::staff, model::account::Name, model::refusal::Refusal, model::staff::Permission,
};

use crate::error::ApiError;

#[derive(Clone, Serialize, Deserialize)]
pub struct Visitor {
    pub shopper: ShopperId,
    pub nickname: Nickname,
    /// Their account's name.
    pub account: Option<String>,
    pub seen_at: Option<Millis>,
    /// The same on the shop's wall clock.
    pub seen: Option<String>,
}

/// The latest hundred, or with `q` the account of that name.
#[server(endpoint = "admin/visitors", input = GetUrl)]
pub async fn latest_visitors(#[server(flatten)] form: Form) -> Result<Vec<Visitor>, ApiError> {
    let admin = staff(Permission::View)?;
    let store = admin.store();
    let shoppers = match form.optional("q", Name::parse)? {
        Some(name) => Vec::from_iter(store.account_named(&name).await?.map(|record| record.id)),
        None => store.latest_visitors(100).await?.into_iter().map(|(shopper, _)| shopper).collect(),
    };
    let describe = |shopper: ShopperId| async move {
        let (me, record, seen_at) = tokio::try_join!(
            store.me(&shopper),
            store.account(&shopper),
            store.last_seen(&shopper)
        )?;
        let (account, seen) = (
            record.map(|record| record.account.name),
            seen_at.map(|moment| store.wall_time(moment)),
        );
        Ok::<_, store::StoreError>(Visitor {
            shopper,
            nickname: me.nickname,
            account,
            seen_at,
            seen,
        })
    };
    Ok(futures::future::try_join_all(shoppers.into_iter().map(describe)).await?)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ResetLink {
    pub name: String,
    pub link: String,
}

#[server(endpoint = "admin/reset")]
pub async fn make_reset_link(#[server(flatten)] form: Form) -> Result<ResetLink, ApiError> {
    let (admin, name) = (staff(Permission::Manage)?, form.required("name", Name::parse)?);
    let record = admin.store().account_named(&name).await?.ok_or(Refusal::not_found("name"))?;
    let link = format!(
        "{}/account/reset?token={}",
        admin.origin,
        admin.store().allow_reset(&record).await?
    );
    Ok(ResetLink { name: record.account.name, link })
}
