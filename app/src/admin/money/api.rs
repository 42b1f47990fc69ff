use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::form::Form;
use model::id::ZoneId;
use model::payment::GatewayStatus;
use model::zone::Zone;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    crate::caller::{Caller, staff},
    crate::typed::in_api_units,
    model::id::OperationId,
    model::money::Currency,
    model::refusal::Refusal,
    model::staff::Permission,
};

use crate::error::ApiError;

#[derive(Clone, Serialize, Deserialize)]
pub struct Gateway {
    pub status: GatewayStatus,
    /// On the shop's wall clock.
    pub last_webhook: Option<String>,
    pub webhook_url: String,
}

#[cfg(feature = "ssr")]
impl Gateway {
    pub fn of(admin: &Caller) -> Self {
        let store = admin.store();
        Self {
            status: admin.shop.gateway_status(),
            last_webhook: store.settings().last_webhook_at.map(|at| store.shown_time(at)),
            webhook_url: format!("{}/api/stripe/webhook", admin.origin),
        }
    }
}

#[cfg(feature = "ssr")]
#[server(endpoint = "admin/payments", input = GetUrl)]
async fn read_gateway() -> Result<GatewayStatus, ApiError> {
    Ok(staff(Permission::View)?.shop.gateway_status())
}

#[derive(Clone, Serialize, Deserialize)]
pub struct MoneyPage {
    pub shown: Form,
    pub zones: Vec<Zone>,
    pub gateway: Gateway,
}

#[server(endpoint = "admin/page/money", input = GetUrl)]
pub async fn load_money() -> Result<MoneyPage, ApiError> {
    let (admin, zones) = (staff(Permission::View)?, list_zones().await?);
    let shown = crate::admin::settings::shown(admin.store());
    Ok(MoneyPage { shown, zones, gateway: Gateway::of(&admin) })
}

#[cfg(feature = "ssr")]
#[server(endpoint = "admin/zones", input = GetUrl)]
async fn list_zones() -> Result<Vec<Zone>, ApiError> {
    let admin = staff(Permission::View)?;
    admin.store().reload_settings().await?;
    Ok(admin.store().settings().policy.tariff.zones.clone())
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Saved {
    pub id: ZoneId,
}

#[server(endpoint = "admin/zone")]
pub async fn save_zone(#[server(flatten)] form: Form) -> Result<Saved, ApiError> {
    let admin = staff(Permission::Manage)?;
    let (store, op) = (admin.store(), form.optional("op", OperationId::parse)?);
    let id = form.optional("id", ZoneId::parse)?;
    let id = id.unwrap_or_else(|| ZoneId::trusted(&store.id_for("zone", op.as_ref())[..12]));
    let (currency, zones) = (store.settings().currency.clone(), list_zones().await?);
    let current = zones.iter().find(|zone| zone.id == id).map(|zone| shown(zone, &currency));
    let mut edited = in_api_units(form.edited(&current.unwrap_or_default())?, store, &currency)?;
    // A field named `remove` would hide the form element's own method.
    if form.text("removed").is_some() {
        edited = edited.with("remove", true);
    }
    admin.once("zone", &form, async { Ok(store.change_zone(&id, &edited).await??) }).await?;
    admin.then_go_to("/admin/money");
    Ok(Saved { id })
}

/// A zone as the text of its form's fields. Empty without an id, for a new one.
#[server(endpoint = "admin/page/zone", input = GetUrl)]
pub async fn load_zone(#[server(flatten)] form: Form) -> Result<Form, ApiError> {
    let (admin, zones) = (staff(Permission::View)?, list_zones().await?);
    let Some(id) = form.optional("id", ZoneId::parse)? else { return Ok(Form::default()) };
    let zone = zones.iter().find(|zone| zone.id == id).ok_or(Refusal::not_found("id"))?;
    Ok(shown(zone, &admin.store().settings().currency))
}

#[cfg(feature = "ssr")]
fn shown(zone: &Zone, currency: &Currency) -> Form {
    Form::from_iter([
        ("id", zone.id.to_string()),
        ("name", zone.name.clone()),
        ("countries", zone.countries.join(", ")),
        ("fee", currency.plain(zone.fee)),
        ("free_from", zone.free_from.map(|amount| currency.plain(amount)).unwrap_or_default()),
        ("delivery_time", zone.delivery_time.clone()),
        ("tax_rate", zone.rates.standard.to_string()),
        ("reduced_tax_rate", zone.rates.reduced.map(String::from).unwrap_or_default()),
        ("invoice_note", zone.invoice_note.clone()),
    ])
}
