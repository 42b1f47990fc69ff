//! Choosing a product or a variant in a form, from a catalog of any size.

use std::sync::atomic::AtomicBool;

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use leptos::task::spawn_local;
use model::catalog::Label;
use model::form::Form;
use model::id::VariantId;
use serde::{Deserialize, Serialize};

use crate::context::shell;
use crate::error::ApiError;
use crate::ui::{Field, Input};
use crate::workarounds::afresh;

#[derive(Clone, Serialize, Deserialize)]
pub struct Candidate {
    variant: VariantId,
    label: Label,
}

/// The variants that are in stock, of the first page of products that `q` finds.
#[server(endpoint = "admin/page/picker", input = GetUrl)]
pub async fn find_candidates(#[server(flatten)] form: Form) -> Result<Vec<Candidate>, ApiError> {
    let admin = crate::caller::staff(model::staff::Permission::View)?;
    let found =
        admin.shop.find(&model::search::Filter::parse(&form.with("in_stock", true))?).await?;
    let products = found.items.iter().map(|card| admin.store().any_product(&card.handle));
    let mut candidates = Vec::new();
    for product in futures::future::try_join_all(products).await?.into_iter().flatten() {
        let label = product.label();
        for variant in product.variants.into_iter().filter(|variant| variant.available > 0) {
            let label =
                Label { option: variant.option, option_zh: variant.option_zh, ..label.clone() };
            candidates.push(Candidate { variant: variant.id, label });
        }
    }
    Ok(candidates)
}

/// It sends a handle if `name` is `handle`, and otherwise a variant's id.
#[component]
pub fn ProductPicker(name: String, first: Vec<Candidate>) -> impl IntoView {
    let (shell, candidates) = (shell(), RwSignal::new(first));
    let (t, asked, has_none) = (shell.words, StoredValue::new(String::new()), RwSignal::new(false));
    let search = move |event| {
        let text = event_target_value(&event);
        asked.set_value(text.clone());
        spawn_local(async move {
            match find_candidates(Form::default().with("q", &text)).await {
                _ if asked.try_get_value() != Some(text) => {}
                Ok(found) if found.is_empty() => has_none.set(true),
                Ok(found) => _ = (has_none.set(false), candidates.set(found)),
                Err(ApiError(refusal)) => shell.refuse(refusal),
            }
        });
    };
    let do_not_submit = |event: KeyboardEvent| {
        if event.key() == "Enter" {
            event.prevent_default();
        }
    };
    let is_left = AtomicBool::new(false);
    let list = move || {
        let choice = |Candidate { variant, label }| match name.as_str() {
            "handle" => (label.handle.to_string(), t.title(&label)),
            _ => (variant.to_string(), format!("{} {}", t.title(&label), t.option(&label))),
        };
        let mut choices: Vec<_> = candidates.get().into_iter().map(choice).collect();
        choices.dedup();
        afresh(
            &is_left,
            view! { <Field name=name.clone() label=t.product() input=Input::OneOf(choices) /> }
                .into_any(),
        )
    };
    view! {
        <div class="picker">
            {list}
            <input type="search" aria-label=t.find_a_product() placeholder=t.find_a_product() on:input=search on:keydown=do_not_submit />
            <p class="muted" role="status">{move || has_none.get().then(|| t.no_product_found())}</p>
        </div>
    }
    .into_any()
}
