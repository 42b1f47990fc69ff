//! The shop's settings, which are also the first thing that a new shop asks for.

mod api;
mod words;

use leptos::prelude::*;
use leptos::server_fn::ServerFn;

use self::api::load_settings;
pub use self::api::{ChangeSettings, SettingsPage, change_settings};
#[cfg(feature = "ssr")]
pub use self::api::{load_settings as read, shown};
use super::frame::admin_page;
use super::pictures::{PicturesField, pictures_in};
use crate::context::words;
use crate::ui::{ActionForm, Field, Heading, Input};

pub fn page() -> AnyView {
    admin_page(&[], |_| load_settings(), form)
}

pub fn form(
    SettingsPage { shown, mut timezones, countries, has_zones, gateway, mail }: SettingsPage,
) -> AnyView {
    let (t, text) = (words(), move |name: &str| shown.text(name).unwrap_or_default().to_owned());
    let is_first_run = text("name").is_empty();
    if !timezones.contains(&text("timezone")) {
        timezones.push(text("timezone"));
    }
    let timezones = Input::one_of(timezones.iter().map(|zone| (zone.as_str(), zone.as_str())));
    let handovers = Input::one_of([
        ("both", t.either_way()),
        ("collection", t.collection()),
        ("delivery", t.delivery()),
    ]);
    let language = if is_first_run { t.0.tag()[..2].to_owned() } else { text("language") };
    let picture = pictures_in(&text("payment_picture"));
    // Every page shows the name and the currency, so the next one is loaded whole.
    let go_on =
        move |_| _ = location().assign(if is_first_run { "/admin/import" } else { "/admin" });
    view! {
        <Heading title=if is_first_run { t.set_up_your_shop() } else { t.settings() }>
            {(!is_first_run).then(|| super::frame::settings_sections("settings"))}
        </Heading>
        <ActionForm action=ChangeSettings::PATH send=change_settings then=go_on class="stack wide-form" edits=true>
            <div class="panel stack">
                <Field name="name" label=t.shop_name() value=text("name") required=true />
                <div class="columns">
                    <Field name="country" label=t.shops_country() value=text("country") input=Input::OneOf([(String::new(), "—".into())].into_iter().chain(countries).collect()) hint=t.country_hint() optional=true />
                    <Field name="language" label=t.shops_language() value=language is_suggestion=is_first_run input=Input::one_of([("en", "English"), ("zh", "中文")]) hint=t.language_hint() />
                    <Field name="currency" label=t.currency() value=text("currency") hint=t.currency_hint() required=true />
                    <Field name="timezone" label=t.time_zone() value=text("timezone") input=timezones hint=t.time_zone_hint() />
                    <Field name="handover" label=t.orders_are_for() value=text("handover") input=handovers />
                    <Field name="delivery_fee" label=t.delivery_fee() value=text("delivery_fee") input=Input::Amount hint=if has_zones { t.zones_replace_the_fee() } else { "" } required=true />
                </div>
            </div>
            <div class="panel stack">
                <Field name="payment_text" label=t.how_to_pay() value=text("payment_text") input=Input::Paragraph hint=t.payment_hint() optional=true />
                <PicturesField name="payment_picture" label=t.payment_code() pictures=picture max=1 />
                <div class="columns">
                    <Field name="pay_within_hours" label=t.hours_to_pay() value=text("pay_within_hours") input=Input::Count hint=t.hours_to_pay_hint() optional=true />
                    <Field name="board_minimum" label=t.board_minimum() value=text("board_minimum") input=Input::Count hint=t.board_minimum_hint() />
                </div>
                <div class="columns">
                    <Field name="unpaid_orders" label=t.unpaid_orders_limit() value=text("unpaid_orders") input=Input::Count hint=t.unpaid_limit_hint() />
                    <Field name="unpaid_units" label=t.unpaid_units_limit() value=text("unpaid_units") input=Input::Count />
                </div>
            </div>
            <button>{if is_first_run { t.save_and_go_on() } else { t.save() }}</button>
        </ActionForm>
        {(!is_first_run).then(|| [super::money::gateway_panel(gateway), super::mail::status_panel(mail)])}
    }
    .into_any()
}
