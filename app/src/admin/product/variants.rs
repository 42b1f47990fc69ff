//! The rows of a product's form. Each keeps its number when it is moved.

use leptos::prelude::*;
use model::catalog::Variant;
use model::form::Form;

use crate::admin::parts::Check;
use crate::context::words;
use crate::ui::{Field, FieldMessage, Input, Was, suffix};

#[component]
pub fn VariantRows(
    shown: Form,
    variants: RwSignal<Vec<Variant>>,
    pictures: RwSignal<Vec<String>>,
) -> impl IntoView {
    let (t, shown) = (words(), StoredValue::new(shown));
    let order = RwSignal::new(Vec::from_iter(0..variants.read_untracked().len().max(1)));
    let names = |name, label, hint| {
        view! { <Field name label hint value=shown.read_value().text(name).unwrap_or_default() optional=true /> }
    };
    view! {
        <div class="columns" hidden={move || order.read().len() == 1}>
            {names("option_names", t.option_names(), t.option_names_hint())}
            {names("option_names_zh", t.chinese_option_names(), "")}
        </div>
        <For each=move || order.get() key=|index| *index let:index>
            {row(index, &shown.read_value(), order, variants, pictures)}
        </For>
        <button type="button" class="secondary" on:click=move |_| order.update(|order| order.push(order.len()))>{t.add_a_variant()}</button>
    }
}

fn row(
    index: usize,
    shown: &Form,
    order: RwSignal<Vec<usize>>,
    variants: RwSignal<Vec<Variant>>,
    pictures: RwSignal<Vec<String>>,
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
                <p class="stock">{move || t.stock_of(&variants.read()[index])}</p>
                {(variants.read_untracked().len() > 1).then(|| view! { <Check name=name("removed") label=t.remove() /> })}
            </div>
        }
        .into_any(),
    };
    let picture = picture_choice(name("variant_picture"), shown, pictures);
    view! {
        <div class="variant-row" role="group" aria-label=move || t.variant_number(place() + 1)>
            {field("option", t.option_name(), Input::Line)}
            {field("option_zh", t.chinese_option(), Input::Line)}
            {field("sku", t.sku(), Input::Line)}
            {field("price", t.price(), Input::Amount)}
            {field("counted", t.stock(), Input::one_of([("true", t.counted()), ("false", t.made_to_order())]))}
            {stock}
            <div class="field" hidden={move || order.read().len() == 1 || pictures.read().is_empty()}>{picture}</div>
            <input type="hidden" name=name("position") value=position />
            <button type="button" class="quiet" hidden={move || order.read().len() == 1} disabled=move || place() == 0 on:click=move_up>{t.move_up()}</button>
        </div>
    }
    .into_any()
}

/// One of the product's pictures, as they are in the form now.
fn picture_choice(name: String, shown: &Form, pictures: RwSignal<Vec<String>>) -> AnyView {
    let (t, was) = (words(), shown.text(&name).unwrap_or_default().to_owned());
    let (chosen, first) = (RwSignal::new(was.clone()), was.clone());
    let options = move || {
        let numbered = pictures
            .get()
            .into_iter()
            .enumerate()
            .map(|(place, url)| (url, t.picture_number(place + 1)));
        // One that the API gave it need not be among them.
        let own = Some((first.clone(), t.its_own_picture().into()))
            .filter(|(url, _)| !url.is_empty() && !pictures.read().contains(url));
        let option = |(url, text): (String, String)| {
            let is_chosen = url == *chosen.read_untracked();
            view! { <option value=url selected=is_chosen prop:selected=is_chosen>{text}</option> }
        };
        [(String::new(), "—".into())]
            .into_iter()
            .chain(own)
            .chain(numbered)
            .map(option)
            .collect_view()
    };
    view! {
        <label for=name.clone()>{t.variant_picture()}</label>
        <select id=name.clone() name=name.clone() on:change=move |event| chosen.set(event_target_value(&event))>{options}</select>
        <FieldMessage name=name.clone() id=name.clone() label=t.variant_picture() choices=Vec::new() />
        <Was name value=was />
    }
    .into_any()
}
