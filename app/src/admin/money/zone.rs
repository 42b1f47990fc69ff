use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use leptos_router::hooks::use_navigate;
use model::country;
use model::form::Form;
use model::zone::{ALL_OTHERS, Zone};

use super::api::{SaveZone, load_zone, save_zone};
use crate::admin::frame::admin_page;
use crate::admin::parts::{Table, cells};
use crate::context::{shell, words};
use crate::ui::{ActionForm, Confirm, Field, Heading, Input, Once};

pub fn list(zones: Vec<Zone>) -> AnyView {
    let (shell, t) = (shell(), words());
    let row = |Zone { id, name, countries, fee, rates, .. }| {
        let named = |code: &String| match code == ALL_OTHERS {
            true => t.all_other_countries().to_owned(),
            false => country::name(code, t.0),
        };
        let reduced = rates.reduced.map(|rate| format!(" / {rate}%")).unwrap_or_default();
        cells![
            view! { <a class="title" href=format!("/admin/zone?id={id}")><bdi>{name}</bdi></a> },
            countries.iter().map(named).collect::<Vec<_>>().join(", "),
            shell.money(fee),
            format!("{}%{reduced}", rates.standard),
        ]
    };
    let headings = vec![t.zone(), t.countries(), t.delivery_fee(), t.tax_rate()];
    let content = match zones.is_empty() {
        true => view! { <p class="muted">{t.without_zones()}</p> }.into_any(),
        false => view! { <Table label=t.delivery_zones() headings numeric=2 rows=zones.into_iter().map(row).collect() /> }.into_any(),
    };
    view! {
        <div class="panel stack wide-form">
            <div class="section-head">
                <h2>{t.delivery_zones()}</h2>
                <div class="actions"><a class="button secondary" href="/admin/zone">{t.add_a_zone()}</a></div>
            </div>
            {content}
        </div>
    }
    .into_any()
}

pub fn zone_page() -> AnyView {
    admin_page(&["id"], load_zone, |shown: Form| {
        let (t, navigate) = (words(), use_navigate());
        let text = move |name: &str| shown.text(name).unwrap_or_default().to_owned();
        let (id, is_stored) = (text("id"), !text("id").is_empty());
        let go_back = move |_| navigate("/admin/money", Default::default());
        let removal = move || {
            view! {
                <Confirm text=t.remove_the_zone() warning=t.remove_zone_warning()>
                    <button class="secondary" name="removed" value="true" formnovalidate>{t.yes_remove_it()}</button>
                </Confirm>
            }
        };
        view! {
            <Heading title=if is_stored { t.zone() } else { t.add_a_zone() } />
            <ActionForm action=SaveZone::PATH send=save_zone then=go_back class="panel stack wide-form" edits=is_stored>
                <input type="hidden" name="id" value=id />
                <Field name="name" label=t.zone_name() value=text("name") required=true />
                <Field name="countries" label=t.countries() value=text("countries") input=Input::Paragraph hint=t.countries_hint() required=true />
                <div class="columns">
                    <Field name="fee" label=t.delivery_fee() value=text("fee") input=Input::Amount required=true />
                    <Field name="free_from" label=t.free_from() value=text("free_from") input=Input::Amount optional=true />
                    <Field name="tax_rate" label=t.standard_rate() value=text("tax_rate") input=Input::Amount />
                    <Field name="reduced_tax_rate" label=t.reduced_rate() value=text("reduced_tax_rate") input=Input::Amount hint=t.or_the_standard_rate() optional=true />
                </div>
                <Field name="delivery_time" label=t.delivery_time() value=text("delivery_time") hint=t.delivery_time_hint() optional=true />
                <Field name="invoice_note" label=t.note_on_its_invoices() value=text("invoice_note") input=Input::Paragraph hint=t.zone_note_hint() optional=true />
                {(!is_stored).then(|| view! { <Once /> })}
                <button>{t.save()}</button>
                {is_stored.then(removal)}
            </ActionForm>
        }
        .into_any()
    })
}
