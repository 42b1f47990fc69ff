use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::form::Form;
use model::settings::Policy;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    crate::caller::admin,
    crate::typed::in_api_units,
    model::settings::SettingsChange,
    store::settings::{currency, timezone},
};

use crate::error::ApiError;

#[derive(Clone, Serialize, Deserialize)]
pub struct ShopSettings {
    pub timezone: String,
    pub currency: String,
    #[serde(flatten)]
    pub policy: Policy,
}

#[server(endpoint = "admin/settings")]
pub async fn change_settings(#[server(flatten)] form: Form) -> Result<ShopSettings, ApiError> {
    let admin = admin()?;
    let store = admin.store();
    let fee_is_in =
        form.optional("currency", currency)?.unwrap_or(store.settings().currency.clone());
    let form = in_api_units(form, store, &fee_is_in)?;
    store
        .change_settings(&SettingsChange::parse(&form, timezone, |code: &str| {
            Ok(currency(code)?.code)
        })?)
        .await??;
    Ok(current(store))
}

#[cfg(feature = "ssr")]
fn current(store: &store::Store) -> ShopSettings {
    let settings = store.settings();
    let timezone = settings.zone.iana_name().unwrap_or("UTC").to_owned();
    ShopSettings {
        timezone,
        currency: settings.currency.code.clone(),
        policy: settings.policy.clone(),
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SettingsPage {
    pub settings: ShopSettings,
    pub timezones: Vec<String>,
}

#[server(endpoint = "admin/page/settings", input = GetUrl)]
pub async fn load_settings() -> Result<SettingsPage, ApiError> {
    Ok(SettingsPage {
        settings: current(admin()?.store()),
        timezones: store::settings::timezones(),
    })
}
