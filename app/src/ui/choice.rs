use leptos::prelude::*;
use model::money::Money;
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;

use crate::context::shell;

/// A variant to choose.
#[derive(Clone, PartialEq)]
pub struct Choice {
    pub id: String,
    pub option: String,
    pub price: Money,
    pub available: i64,
}

impl Choice {
    /// The id of the one that a page starts with.
    pub fn first(choices: &[Self]) -> String {
        let first = choices.iter().find(|choice| choice.available > 0).or(choices.first());
        first.map(|choice| choice.id.clone()).unwrap_or_default()
    }
}

/// Radio buttons that look like chips. `chosen` is an id, since the merchant may reorder or remove
/// variants while the page is open.
#[component]
pub fn Choices(choices: Memo<Vec<Choice>>, chosen: RwSignal<String>) -> impl IntoView {
    let (shell, group) = (shell(), NodeRef::<leptos::html::Fieldset>::new());
    // Someone may have picked before the WASM arrived.
    group.on_load(move |group| {
        if let Ok(Some(radio)) = group.query_selector(":checked") {
            chosen.set(radio.unchecked_into::<HtmlInputElement>().value());
        }
    });
    let chips = move || {
        let (choices, chosen_id) = (choices.read(), chosen.read());
        if let [only] = &choices[..]
            && only.id == *chosen_id
        {
            return view! {
                <input type="hidden" name="variant" value=only.id.clone() />
                <p class="muted">{only.option.clone()}</p>
            }
            .into_any();
        }
        let prices_differ = choices.iter().any(|choice| choice.price != choices[0].price);
        let chip = |Choice { id, option, price, available }: Choice| {
            let is_chosen = id == *chosen_id;
            let is_checked =
                if shell.is_hydrated.get_untracked() { is_chosen } else { is_picked(&id) };
            view! {
                <label class="chip" class:sold-out={available == 0}>
                    <input
                        type="radio"
                        name="variant"
                        value=id
                        checked=is_chosen
                        prop:checked=is_checked
                        on:change=move |event| chosen.set(event_target_value(&event))
                    />
                    <span>{if prices_differ { format!("{option} · {}", shell.money(price)) } else { option }}</span>
                </label>
            }
        };
        view! { <legend>{shell.words.choose_one()}</legend> {choices.iter().cloned().map(chip).collect_view()} }.into_any()
    };
    view! { <fieldset class="chips" node_ref=group hidden=move || choices.read().is_empty()>{chips}</fieldset> }.into_any()
}

/// As the browser has it, so that hydrating changes nothing.
fn is_picked(id: &str) -> bool {
    let radio = format!("[name=variant][value='{id}']:checked");
    cfg!(feature = "hydrate") && matches!(document().query_selector(&radio), Ok(Some(_)))
}
