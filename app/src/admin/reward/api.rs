use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::catalog::Label;
use model::form::Form;
use model::id::VariantId;
use model::money::Money;
use model::packet::Packet;
use model::prize::Pool;
use model::settings::Rewards;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    crate::caller::admin,
    crate::typed::{Rows, in_api_units},
    model::account::Name,
    model::id::{OperationId, PoolId},
    model::money::MAX_PRICE,
    model::refusal::Refusal,
    model::search::Filter,
};

use crate::error::ApiError;

#[server(endpoint = "admin/packet")]
pub async fn send_shop_packet(#[server(flatten)] form: Form) -> Result<Packet, ApiError> {
    let admin = admin()?;
    crate::packet::send(
        &admin,
        None,
        &in_api_units(form, admin.store(), &admin.store().settings().currency)?,
    )
    .await
}

#[server(endpoint = "admin/pool")]
pub async fn create_pool(#[server(flatten)] form: Form) -> Result<Pool, ApiError> {
    const ROW: &[&str] = &["count", "credit", "variant"];

    let admin = admin()?;
    let (store, op) = (admin.store(), form.optional("op", OperationId::parse)?);
    let form = in_api_units(form, store, &store.settings().currency)?;
    let rows = Rows::keep(form, ROW, |cell| !["", "0"].contains(&&*cell("count")))?;
    let id = PoolId::trusted(store.id_for("pool", op.as_ref()));
    let pool = Pool::parse(&rows.form, id).map_err(|refusal| rows.locate(refusal, ROW))?;
    store.create_pool(&pool).await?.map_err(|refusal| rows.locate(refusal, ROW))?;
    Ok(store.pool(&pool.id).await??)
}

#[server(endpoint = "admin/pool/end")]
pub async fn end_pool(#[server(flatten)] form: Form) -> Result<Pool, ApiError> {
    let (admin, id) = (admin()?, form.required("pool", PoolId::parse)?);
    admin.store().end_pool(&id).await??;
    Ok(admin.store().pool(&id).await??)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Given {
    pub balance: Money,
}

#[server(endpoint = "admin/credit")]
pub async fn give_credit(#[server(flatten)] form: Form) -> Result<Given, ApiError> {
    let admin = admin()?;
    let (store, currency) = (admin.store(), &admin.store().settings().currency);
    let form = in_api_units(form, store, currency)?;
    let amount = form.required("amount", form.amount(1..=MAX_PRICE))?;
    let record = store
        .account_named(&form.required("name", Name::parse)?)
        .await?
        .ok_or(Refusal::not_found("name"))?;
    Ok(Given {
        balance: store
            .give_credit(&record.id, amount, form.optional("op", OperationId::parse)?.as_ref())
            .await?,
    })
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RewardsPage {
    pub rules: Rewards,
    /// Whether the forms suggest that an account is needed. They do in a real shop.
    pub is_wary: bool,
    pub packets: Vec<Packet>,
    pub pools: Vec<Pool>,
    /// What could be a prize, of the products that `q` finds.
    pub variants: Vec<(VariantId, Label)>,
    /// On the shop's wall clock.
    pub tomorrow: String,
    pub next_week: String,
    pub op: String,
}

#[server(endpoint = "admin/page/rewards", input = GetUrl)]
pub async fn load_rewards(#[server(flatten)] form: Form) -> Result<RewardsPage, ApiError> {
    let admin = admin()?;
    let (store, settings, filter) =
        (admin.store(), admin.store().settings(), Filter::parse(&form.with("in_stock", true))?);
    let (packets, pools, found) =
        tokio::try_join!(store.packets_from(None), store.latest_pools(), admin.shop.find(&filter))?;
    let mut variants = Vec::new();
    for card in found.items {
        for variant in store.any_product(&card.handle).await??.variants {
            variants.push((
                variant.id,
                Label {
                    option: variant.option,
                    option_zh: variant.option_zh,
                    ..card.label.clone()
                },
            ));
        }
    }
    let in_days =
        |days: i64| store.wall_time(store.now() + days * 24 * 3_600_000).replace(' ', "T");
    Ok(RewardsPage {
        rules: settings.policy.rewards,
        is_wary: settings.demo == store::settings::Demo::No,
        packets,
        pools,
        variants,
        tomorrow: in_days(1),
        next_week: in_days(7),
        op: store::random_token(),
    })
}
