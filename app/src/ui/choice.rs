use leptos::prelude::*;
use model::catalog::OPTION_SEPARATOR;
use model::money::Money;
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;

use super::options::{Value, rows};
use super::{query_text, replace_address};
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
    /// The id of the one that a page starts with: that in its address, or else one in stock.
    pub fn first(choices: &[Self]) -> String {
        let named = query_text(&["variant"]);
        let first = choices.iter().find(|choice| choice.id == named);
        let first =
            first.or(choices.iter().find(|choice| choice.available > 0)).or(choices.first());
        first.map(|choice| choice.id.clone()).unwrap_or_default()
    }
}

/// A row of chips for each option. The last are radio buttons, and the others are links, so that the
/// rows under them follow without JavaScript too. `chosen` is an id, since the merchant may reorder
/// or remove variants while the page is open.
#[component]
pub fn Choices(
    choices: Memo<Vec<Choice>>,
    chosen: RwSignal<String>,
    /// Such as `Colour / Size`.
    #[prop(optional)]
    names: String,
) -> impl IntoView {
    let (t, group) = (shell().words, NodeRef::<leptos::html::Div>::new());
    // Someone may have picked before the WASM arrived.
    group.on_load(move |group| {
        if let Ok(Some(radio)) = group.query_selector(":checked") {
            chosen.set(radio.unchecked_into::<HtmlInputElement>().value());
        }
    });
    let shown = move || {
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
        let (rows, names) =
            (rows(&choices, &chosen_id), Vec::from_iter(names.split(OPTION_SEPARATOR)));
        let row = |(at, values): (usize, &Vec<Value>)| {
            let name = if names.len() == rows.len() && !names[at].is_empty() {
                names[at]
            } else {
                t.choose_one()
            };
            let prices_differ =
                values.iter().any(|value| value.choice.price != values[0].choice.price);
            let chip = |value| match at + 1 == rows.len() {
                true => radio(value, prices_differ, chosen),
                false => link(value, chosen),
            };
            view! { <fieldset class="chips"><legend>{name.to_owned()}</legend> {values.iter().map(chip).collect_view()}</fieldset> }
        };
        rows.iter().enumerate().map(row).collect_view().into_any()
    };
    view! { <div class="stack" node_ref=group hidden=move || choices.read().is_empty()>{shown}</div> }.into_any()
}

fn radio(value: &Value, has_price: bool, chosen: RwSignal<String>) -> AnyView {
    let (shell, Choice { id, price, .. }) = (shell(), value.choice.clone());
    let is_chosen = id == *chosen.read_untracked();
    let is_checked = if shell.is_hydrated.get_untracked() { is_chosen } else { is_picked(&id) };
    let text = if has_price {
        format!("{} · {}", value.text, shell.money(price))
    } else {
        value.text.to_owned()
    };
    view! {
        <label class="chip" class:sold-out=value.is_sold_out>
            <input type="radio" name="variant" value=id checked=is_chosen prop:checked=is_checked on:change=move |event| choose(chosen, event_target_value(&event)) />
            {face(text, value.is_sold_out)}
        </label>
    }
    .into_any()
}

fn link(value: &Value, chosen: RwSignal<String>) -> AnyView {
    let id = value.choice.id.clone();
    let (href, is_chosen) = (format!("?variant={id}"), id == *chosen.read_untracked());
    let pick = move |event: leptos::ev::MouseEvent| {
        event.prevent_default();
        choose(chosen, id.clone());
    };
    view! {
        <a class="chip" class:sold-out=value.is_sold_out href=href rel="nofollow" data-repeats aria-current=is_chosen.then_some("true") on:click=pick>
            {face(value.text.to_owned(), value.is_sold_out)}
        </a>
    }
    .into_any()
}

fn face(text: String, is_sold_out: bool) -> impl IntoView {
    view! { <span>{text} {is_sold_out.then(|| view! { <small class="visually-hidden">", " {shell().words.out_of_stock()}</small> })}</span> }
}

/// The address then names it, so that it can be shared and survives a reload.
fn choose(chosen: RwSignal<String>, id: String) {
    let query = location().search().unwrap_or_default();
    let others =
        query.split(['?', '&']).filter(|pair| !pair.is_empty() && !pair.starts_with("variant="));
    replace_address(&format!(
        "?{}variant={id}",
        others.map(|pair| pair.to_owned() + "&").collect::<String>()
    ));
    chosen.set(id);
}

/// As the browser has it, so that hydrating changes nothing.
fn is_picked(id: &str) -> bool {
    let radio = format!("[name=variant][value='{id}']:checked");
    cfg!(feature = "hydrate") && matches!(document().query_selector(&radio), Ok(Some(_)))
}
