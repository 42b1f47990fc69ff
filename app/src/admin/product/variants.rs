//! The rows of a product's form. Each keeps its number when it is moved.

use leptos::prelude::*;
use model::catalog::Variant;
use model::form::Form;

use crate::admin::parts::Check;
use crate::context::words;
use crate::ui::{Field, Input, suffix};

#[component]
pub fn VariantRows(shown: Form, variants: RwSignal<Vec<Variant>>) -> impl IntoView {
    let (t, shown) = (words(), StoredValue::new(shown));
    let order = RwSignal::new(Vec::from_iter(0..variants.read_untracked().len().max(1)));
    view! {
        <For each=move || order.get() key=|index| *index let:index>
            {row(index, &shown.read_value(), order, variants)}
        </For>
        <button type="button" class="secondary" on:click=move |_| order.update(|order| order.push(order.len()))>{t.add_a_variant()}</button>
    }
}

fn row(
    index: usize,
    shown: &Form,
    order: RwSignal<Vec<usize>>,
    variants: RwSignal<Vec<Variant>>,
) -> AnyView {
    let (t, id) =
        (words(), variants.read_untracked().get(index).map(|variant| variant.id.to_string()));
    let name = |name: &str| format!("{name}{}", suffix(index));
    let field = |own: &str, label: &'static str, input: Input| {
        view! { <Field name=name(own) label value=shown.text(&name(own)).unwrap_or_default() input /> }
    };
    let place = move || order.read().iter().position(|other| *other == index).unwrap_or(0);
    // An order that was left alone is not sent, so it cannot undo a newer one.
    let position =
        move || if order.read().is_sorted() { String::new() } else { (place() + 1).to_string() };
    let move_up = move |_| {
        let place = place();
        order.write().swap(place, place.saturating_sub(1));
    };
    let stock = match id {
        None => field("stock", t.opening_stock(), Input::Count).into_any(),
        Some(id) => view! {
            <div class="field">
                <input type="hidden" name=name("variant") value=id />
                <p class="stock">{move || t.left_in_stock(variants.read()[index].available)}</p>
                {(variants.read_untracked().len() > 1).then(|| view! { <Check name=name("removed") label=t.remove() /> })}
            </div>
        }
        .into_any(),
    };
    view! {
        <div class="variant-row" role="group" aria-label=move || t.variant_number(place() + 1)>
            {field("option", t.option_name(), Input::Line)}
            {field("option_zh", t.chinese_option(), Input::Line)}
            {field("sku", t.sku(), Input::Line)}
            {field("price", t.price(), Input::Amount)}
            {stock}
            <input type="hidden" name=name("position") value=position />
            <button type="button" class="quiet" hidden={move || order.read().len() == 1} disabled=move || place() == 0 on:click=move_up>{t.move_up()}</button>
        </div>
    }
    .into_any()
}
