//! Importing from the browser. The file stays in the page, and is sent once for each preview and
//! once more to be written, so the server keeps nothing in between.

mod pictures;
mod preview;
mod words;

use leptos::html;
use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use leptos::task::spawn_local;
use model::form::Form;
use model::import::{Kind, MAX_FILE_BYTES, Report};

use self::preview::{Mapping, Preview};
use super::frame::admin_page;
use super::parts::{Check, upload};
use crate::context::{shell, words};
use crate::error::ApiError;
use crate::ui::{Field, Heading, Input, fields_in, on_submit};

/// The page has no data, but is the merchant's alone like the others.
#[server(endpoint = "admin/page/import", input = GetUrl)]
async fn load_import() -> Result<(), ApiError> {
    crate::caller::staff(model::staff::Permission::Manage).map(drop).map_err(ApiError)
}

pub fn page() -> AnyView {
    admin_page(
        &[],
        |_| load_import(),
        |()| {
            let t = words();
            view! {
                <Heading title=t.import()>
                    <a class="button secondary" href="/admin/product">{t.add_one_by_hand()}</a>
                </Heading>
                <ImportForm />
                <pictures::CopyPanel />
            }
            .into_any()
        },
    )
}

#[component]
fn ImportForm() -> impl IntoView {
    let (shell, form, chooser) =
        (shell(), NodeRef::<html::Form>::new(), NodeRef::<html::Input>::new());
    let (t, outcome, asked, answered) =
        (shell.words, RwSignal::new(None::<(Kind, Report)>), RwSignal::new(0), RwSignal::new(0));
    let is_busy = move || asked.get() != answered.get();
    let send = move |fields: Form| {
        let turn = asked.get_untracked() + 1;
        asked.set(turn);
        let Some(file) = chooser.get_untracked().and_then(|input| input.files()?.get(0)) else {
            return answered.set(turn);
        };
        let kind = fields.required("kind", model::form::choice).unwrap_or_default();
        let is_preview = fields.text("write").is_none();
        shell.tell(None);
        spawn_local(async move {
            let reply = upload(
                "/api/admin/import",
                &fields.with("dry_run", is_preview),
                file,
                MAX_FILE_BYTES,
            )
            .await;
            // An answer to an earlier preview is of no use.
            if asked.try_get_untracked() == Some(turn) {
                answered.set(turn);
                outcome.set(
                    reply
                        .map_err(|ApiError(refusal)| shell.refuse(refusal))
                        .ok()
                        .map(|report| (kind, report)),
                );
            }
        });
    };
    let preview = move |event: web_sys::Event| {
        // These change the headings, so the mapping on the page must not go with them.
        let is_new_file =
            ["file", "kind", "encoding"].contains(&&*event_target::<web_sys::Element>(&event).id());
        if is_new_file {
            outcome.set(None);
        }
        if let Some(fields) = form.get_untracked().and_then(|form| fields_in(&form)) {
            send(fields.keeping(|name| !(is_new_file && name.starts_with("map_"))));
        }
    };
    let kinds = Input::one_of([("catalog", t.a_catalog()), ("sales", t.sales_history())]);
    let can_write = move || {
        !is_busy()
            && outcome.read().as_ref().is_some_and(|(_, report)| report.ok && !report.written)
    };
    view! {
        <form class="stack import" node_ref=form on:submit=on_submit(send) on:change=preview>
            <div class="panel stack">
                <div class="columns">
                    <Field name="kind" label=t.what_it_holds() input=kinds />
                    <div class="field">
                        <label for="file">{t.file()}</label>
                        <input type="file" id="file" accept=".csv,.tsv,.txt,.xlsx" node_ref=chooser />
                    </div>
                </div>
                <p class="muted">{t.which_files()}</p>
                <Choices />
            </div>
            <p class="muted" role="status">{move || is_busy().then(|| t.working())}</p>
            {move || outcome.get().map(|(kind, report)| view! { <Preview kind report=report.clone() /> <Mapping kind report /> })}
            <button hidden tabindex="-1"></button>
            <button name="write" value="true" disabled=move || !can_write()>{t.import()}</button>
        </form>
    }
}

#[component]
fn Choices() -> impl IntoView {
    let t = words();
    let encodings = [
        "utf-8",
        "gb18030",
        "big5",
        "windows-1252",
        "windows-1250",
        "windows-1251",
        "shift_jis",
        "euc-kr",
        "macintosh",
        "utf-16le",
    ];
    let decimals =
        Input::one_of([("", t.from_the_file()), ("point", "1,234.50"), ("comma", "1.234,50")]);
    let dates = Input::one_of([
        ("", t.from_the_file()),
        ("day-first", t.day_first()),
        ("month-first", t.month_first()),
    ]);
    view! {
        <div class="columns">
            <Field name="encoding" label=t.encoding() input=Input::one_of(encodings.map(|name| (name, name))) />
            <Field name="decimal" label=t.numbers() input=decimals />
            <Field name="dates" label=t.dates() input=dates />
            <Field name="default_stock" label=t.default_stock() input=Input::Count optional=true />
        </div>
        <div class="actions">
            <Check name="skip_bad_rows" label=t.skip_bad_rows() />
            <Check name="reset_stock" label=t.reset_stock() />
            <Check name="create_products" label=t.create_products() />
        </div>
    }
}
