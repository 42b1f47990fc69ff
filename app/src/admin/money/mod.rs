//! How the merchant gets paid: ways to pay, delivery zones, tax, and what invoices say.

mod api;
mod gateway;
mod words;
mod zone;

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::form::Form;

pub use self::api::Gateway;
use self::api::{MoneyPage, load_money};
pub use self::gateway::gateway_panel;
pub use self::zone::zone_page;
use super::frame::admin_page;
use super::settings::{ChangeSettings, change_settings};
use crate::context::{shell, words};
use crate::ui::{ActionForm, Field, Heading, Input};

pub fn page() -> AnyView {
    admin_page(
        &[],
        |_| load_money(),
        |MoneyPage { shown, zones, gateway }| {
            view! {
                <Heading title=words().money() />
                {gateway_panel(gateway)}
                {zone::list(zones)}
                {settings(shown)}
            }
            .into_any()
        },
    )
}

fn settings(shown: Form) -> AnyView {
    let (shell, t) = (shell(), words());
    let text = move |name: &str| shown.text(name).unwrap_or_default().to_owned();
    let either = |yes, no| Input::one_of([("true", yes), ("false", no)]);
    let offered = move || either(t.offered(), t.not_offered());
    let saved = move |_| {
        shell.reload();
        shell.announce(t.saved());
    };
    view! {
        <ActionForm action=ChangeSettings::PATH send=change_settings then=saved class="stack wide-form" edits=true>
            <div class="panel stack">
                <h2>{t.tax_heading()}</h2>
                <p class="muted">{t.you_set_the_rates()}</p>
                <div class="columns">
                    <Field name="prices_include_tax" label=t.prices_are() value=text("prices_include_tax") input=either(t.with_tax(), t.without_tax()) />
                    <Field name="tax_exempt" label=t.small_business() value=text("tax_exempt") input=either(t.charges_no_vat(), t.charges_vat()) />
                    <Field name="tax_rate" label=t.standard_rate() value=text("tax_rate") input=Input::Amount hint=t.for_collection() />
                    <Field name="reduced_tax_rate" label=t.reduced_rate() value=text("reduced_tax_rate") input=Input::Amount hint=t.or_the_standard_rate() optional=true />
                </div>
            </div>
            <div class="panel stack">
                <h2>{t.invoices()}</h2>
                {text("seller_address").is_empty().then(|| view! { <p class="verdict">{t.invoices_lack_an_address()}</p> })}
                <div class="columns">
                    <Field name="seller_name" label=t.legal_name() value=text("seller_name") hint=t.or_the_shops_name() optional=true />
                    <Field name="tax_number" label=t.tax_number() value=text("tax_number") optional=true />
                </div>
                <Field name="seller_address" label=t.your_address() value=text("seller_address") input=Input::Paragraph />
                <Field name="invoice_note" label=t.note_on_every_invoice() value=text("invoice_note") input=Input::Paragraph optional=true />
            </div>
            <div class="panel stack">
                <h2>{t.ways_to_pay()}</h2>
                <div class="columns">
                    <Field name="pay_online" label=t.paying_online() value=text("pay_online") input=offered() />
                    <Field name="pay_later" label=t.paying_later() value=text("pay_later") input=offered() hint=t.later_stands_in() />
                    <Field name="pay_wallet" label=t.paying_from_the_wallet() value=text("pay_wallet") input=offered() />
                </div>
            </div>
            <button>{t.save()}</button>
        </ActionForm>
    }
    .into_any()
}
