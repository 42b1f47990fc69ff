use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::form::Form;
use model::money::Money;
use model::packet::Packet;
use model::prize::Pool;
use model::settings::Rewards;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    crate::admin::picker::find_candidates,
    crate::caller::staff,
    crate::typed::{Rows, in_api_units, is_typed},
    model::account::Name,
    model::id::{OperationId, PoolId},
    model::money::MAX_AMOUNT,
    model::refusal::{FieldError, Refusal},
    model::staff::Permission,
};

use crate::admin::picker::Candidate;
use crate::error::ApiError;

#[server(endpoint = "admin/packet")]
pub async fn send_shop_packet(#[server(flatten)] form: Form) -> Result<Packet, ApiError> {
    let admin = staff(Permission::Manage)?;
    let terms = in_api_units(form.clone(), admin.store(), &admin.store().settings().currency)?;
    admin.once("shop-packet", &form, crate::packet::send(&admin, None, &terms)).await
}

#[server(endpoint = "admin/pool")]
pub async fn create_pool(#[server(flatten)] form: Form) -> Result<Pool, ApiError> {
    const ROW: &[&str] = &["count", "credit", "variant"];

    let admin = staff(Permission::Manage)?;
    let (store, op) = (admin.store(), form.optional("op", OperationId::parse)?);
    let terms = in_api_units(form.clone(), store, &store.settings().currency)?;
    let rows = Rows::keep(terms, ROW, |cell| !["", "0"].contains(&&*cell("count")))?;
    if is_typed(&form) && rows.form.text("count").is_none() {
        return Err(Refusal::invalid("count_4", FieldError::Missing).into());
    }
    let id = PoolId::trusted(store.id_for("pool", op.as_ref()));
    let pool = Pool::parse(&rows.form, id).map_err(|refusal| rows.locate(refusal, ROW))?;
    let create =
        async { Ok(store.create_pool(&pool).await?.map_err(|refusal| rows.locate(refusal, ROW))?) };
    admin.once("pool", &form, create).await?;
    Ok(store.pool(&pool.id).await??)
}

#[server(endpoint = "admin/pool/end")]
pub async fn end_pool(#[server(flatten)] form: Form) -> Result<Pool, ApiError> {
    let (admin, id) = (staff(Permission::Manage)?, form.required("pool", PoolId::parse)?);
    admin.store().end_pool(&id).await??;
    Ok(admin.store().pool(&id).await??)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Given {
    pub balance: Money,
}

#[server(endpoint = "admin/credit")]
pub async fn give_credit(#[server(flatten)] form: Form) -> Result<Given, ApiError> {
    let admin = staff(Permission::Manage)?;
    let (store, currency) = (admin.store(), &admin.store().settings().currency);
    let form = in_api_units(form, store, currency)?;
    let amount = form.required("amount", form.amount(1..=MAX_AMOUNT))?;
    let record = store
        .account_named(&form.required("name", Name::parse)?)
        .await?
        .ok_or(Refusal::not_found("name"))?;
    let op = form.optional("op", OperationId::parse)?;
    let give = async { Ok(store.give_credit(&record.id, amount, op.as_ref()).await?) };
    Ok(Given { balance: admin.once("gift", &form, give).await? })
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RewardsPage {
    pub rules: Rewards,
    /// The settings, as the text of their fields.
    pub shown: Form,
    /// Whether the forms suggest that an account is needed. They do in a real shop.
    pub is_wary: bool,
    pub packets: Vec<Packet>,
    pub pools: Vec<Pool>,
    /// What could be a prize.
    pub candidates: Vec<Candidate>,
    /// On the shop's wall clock.
    pub tomorrow: String,
    pub next_week: String,
}

#[server(endpoint = "admin/page/rewards", input = GetUrl)]
pub async fn load_rewards() -> Result<RewardsPage, ApiError> {
    let admin = staff(Permission::Manage)?;
    let (store, settings) = (admin.store(), admin.store().settings());
    let (packets, pools) = tokio::try_join!(store.packets_from(None), store.latest_pools())?;
    let candidates = find_candidates(Form::default()).await?;
    let in_days =
        |days: i64| store.wall_time(store.now() + days * 24 * 3_600_000).replace(' ', "T");
    Ok(RewardsPage {
        rules: settings.policy.rewards,
        is_wary: settings.demo == store::settings::Demo::No,
        packets,
        pools,
        candidates,
        shown: crate::admin::settings::shown(store),
        tomorrow: in_days(1),
        next_week: in_days(7),
    })
}
