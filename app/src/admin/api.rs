use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::catalog::{Adjustment, Product, ProductEdit};
use model::form::{Form, number};
use model::id::SaleId;
use model::invitation::MOST_IN_A_BATCH;
use model::money::price;
use model::sale::{Sale, Terms};
use serde_json::{Value, json};
use store::settings::{SettingsChange, currency, timezone};

use crate::caller::admin;
use crate::problem::Problem;

#[server(endpoint = "admin/product")]
async fn save_product(#[server(flatten)] form: Form) -> Result<Product, Problem> {
    Ok(admin()?.store().save_product(&ProductEdit::parse(&form)?).await??)
}

#[server(endpoint = "admin/stock")]
async fn adjust_stock(#[server(flatten)] form: Form) -> Result<Value, Problem> {
    let available = admin()?.store().adjust_stock(&Adjustment::parse(&form)?).await??;
    Ok(json!({ "available": available }))
}

#[server(endpoint = "admin/sale")]
async fn create_sale(#[server(flatten)] form: Form) -> Result<Sale, Problem> {
    let admin = admin()?;
    let id = SaleId::trusted(&store::random_token()[..12]);
    admin.store().create_sale(&id, &Terms::parse(&form)?).await??;
    Ok(admin.store().sale(&id).await??)
}

#[server(endpoint = "admin/invite")]
async fn invite(#[server(flatten)] form: Form) -> Result<Value, Problem> {
    let (admin, sale) = (admin()?, form.required("sale", SaleId::parse)?);
    let count = form.required("count", number(1..=MOST_IN_A_BATCH))?;
    Ok(json!({ "codes": admin.store().invite(&sale, count as usize).await?? }))
}

#[server(endpoint = "admin/invitations", input = GetUrl)]
async fn list_invitations(#[server(flatten)] form: Form) -> Result<Value, Problem> {
    let (admin, id) = (admin()?, form.required("sale", SaleId::parse)?);
    let sale = admin.store().sale(&id).await??;
    let codes = admin.store().invitations(&sale.id).await?;
    Ok(codes.iter().map(|(code, used)| json!({ "code": code, "used": used })).collect())
}

#[server(endpoint = "admin/settings")]
async fn change_settings(#[server(flatten)] form: Form) -> Result<Value, Problem> {
    let admin = admin()?;
    let change = SettingsChange {
        timezone: form.optional("timezone", timezone)?,
        currency: form.optional("currency", currency)?.map(|currency| currency.code),
        delivery_fee: form.optional("delivery_fee", price)?,
    };
    admin.store().change_settings(&change).await??;
    let settings = admin.store().settings();
    Ok(json!({
        "timezone": settings.zone.iana_name(),
        "currency": settings.currency.code,
        "delivery_fee": settings.delivery_fee,
    }))
}

#[server(endpoint = "admin/visitors", input = GetUrl)]
async fn latest_visitors() -> Result<Value, Problem> {
    let visitors = admin()?.store().latest_visitors(100).await?;
    Ok(visitors.iter().map(|(shopper, at)| json!({ "shopper": shopper, "seen_at": at })).collect())
}

#[server(endpoint = "admin/audit", input = GetUrl)]
async fn audit() -> Result<Value, Problem> {
    Ok(json!(admin()?.store().audit().await?))
}
