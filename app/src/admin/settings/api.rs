use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::form::Form;
use model::settings::Policy;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    crate::caller::staff,
    crate::typed::in_api_units,
    model::settings::SettingsChange,
    model::staff::Permission,
    serde_json::{Value, json},
    store::settings::{currency, timezone},
};

use crate::admin::mail::MailStatus;
use crate::admin::money::Gateway;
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
    let admin = staff(Permission::Manage)?;
    let store = admin.store();
    let form = form.edited(&shown(store))?;
    let fee_is_in =
        form.optional("currency", currency)?.unwrap_or(store.settings().currency.clone());
    let form = in_api_units(form, store, &fee_is_in)?;
    let change = SettingsChange::parse(&form, timezone, |code: &str| Ok(currency(code)?.code))?;
    admin.shop.change_settings(&change).await??;
    let settings = store.settings();
    Ok(ShopSettings {
        timezone: store.zone_name(),
        currency: settings.currency.code.clone(),
        policy: settings.policy.clone(),
    })
}

/// The settings as the text of their fields.
#[cfg(feature = "ssr")]
pub fn shown(store: &store::Store) -> Form {
    let settings = store.settings();
    let (policy, rewards, tariff) =
        (&settings.policy, settings.policy.rewards, &settings.policy.tariff);
    let (amount, name_of) = (
        |amount| settings.currency.plain(amount),
        |choice: Value| choice.as_str().unwrap_or_default().to_owned(),
    );
    Form::from_iter([
        ("name", policy.name.clone()),
        ("country", policy.country.clone()),
        ("language", name_of(json!(policy.language))),
        ("currency", settings.currency.code.clone()),
        ("timezone", store.zone_name()),
        ("handover", name_of(json!(policy.handover))),
        ("delivery_fee", amount(tariff.delivery_fee)),
        ("tax_rate", tariff.rates.standard.to_string()),
        ("reduced_tax_rate", tariff.rates.reduced.map(String::from).unwrap_or_default()),
        ("prices_include_tax", tariff.prices_include_tax.to_string()),
        ("tax_exempt", tariff.tax_exempt.to_string()),
        ("seller_name", policy.seller.name.clone()),
        ("seller_address", policy.seller.address.clone()),
        ("tax_number", policy.seller.tax_number.clone()),
        ("invoice_note", policy.seller.note.clone()),
        ("pay_online", policy.ways.online.to_string()),
        ("pay_wallet", policy.ways.wallet.to_string()),
        ("pay_later", policy.ways.later.to_string()),
        ("payment_text", policy.payment.text.clone()),
        ("payment_picture", policy.payment.picture.clone()),
        (
            "pay_within_hours",
            if policy.pay_within_hours > 0 {
                policy.pay_within_hours.to_string()
            } else {
                String::new()
            },
        ),
        ("unpaid_orders", policy.unpaid.unpaid_orders.to_string()),
        ("unpaid_units", policy.unpaid.unpaid_units.to_string()),
        ("board_minimum", policy.board_minimum.to_string()),
        ("checkin_reward", amount(rewards.checkin_reward)),
        ("checkin_entry", name_of(json!(rewards.checkin_entry))),
        ("checkin_rewards_per_day", rewards.checkin_rewards_per_day.to_string()),
        ("packet_least_total", amount(rewards.packet_least_total)),
        ("packet_least_share", amount(rewards.packet_least_share)),
        ("merchant_email", policy.mail.merchant_email.clone()),
        ("merchant_language", name_of(json!(policy.mail.merchant_language))),
        ("mails_per_minute", policy.mail.mails_per_minute.to_string()),
        ("mail_not_drawn", policy.mail.mail_not_drawn.to_string()),
    ])
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SettingsPage {
    pub shown: Form,
    pub timezones: Vec<String>,
    pub countries: Vec<(String, String)>,
    pub has_zones: bool,
    pub gateway: Gateway,
    pub mail: MailStatus,
}

#[server(endpoint = "admin/page/settings", input = GetUrl)]
pub async fn load_settings() -> Result<SettingsPage, ApiError> {
    let admin = staff(Permission::View)?;
    Ok(SettingsPage {
        shown: shown(admin.store()),
        timezones: store::settings::timezones(),
        countries: model::country::all(admin.language),
        has_zones: !admin.store().settings().policy.tariff.zones.is_empty(),
        gateway: Gateway::of(&admin),
        mail: MailStatus::of(&admin),
    })
}
