use leptos::prelude::*;

use crate::shell::{Notice, shell};
use crate::words::words;
use crate::workarounds::textarea_content;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Input {
    #[default]
    Line,
    Phone,
    Password,
    Paragraph,
}

/// A labelled input, which shows and takes the focus for any refusal that names it.
#[component]
pub fn Field(
    name: &'static str,
    label: &'static str,
    #[prop(optional)] value: String,
    #[prop(optional)] input: Input,
    #[prop(default = "off")] autocomplete: &'static str,
    #[prop(optional)] required: bool,
    #[prop(optional)] optional: bool,
) -> impl IntoView {
    let (notice, t) = (shell().notice, words());
    let error = Memo::new(move |_| match &*notice.read() {
        Some(Notice::Refused(refusal)) if refusal.field.as_deref() == Some(name) => {
            Some(t.refusal(refusal))
        }
        _ => None,
    });
    Effect::new(move || {
        if let Some(control) = error.get().and_then(|_| document().get_element_by_id(name)) {
            _ = wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlElement>(control).focus();
        }
    });
    let control = match input {
        Input::Paragraph => {
            view! { <textarea rows="2" inner_html=textarea_content(&value)></textarea> }.into_any()
        }
        Input::Phone => view! { <input type="tel" value=value /> }.into_any(),
        Input::Password => view! { <input type="password" /> }.into_any(),
        Input::Line => view! { <input type="text" value=value /> }.into_any(),
    };
    let shared = view! {
        <{..}
            id=name
            name=name
            autocomplete=autocomplete
            required=required
            aria-invalid=move || error.get().map(|_| "true")
            aria-describedby=format!("{name}-error")
        />
    };
    view! {
        <div class=format!("field field-{name}")>
            <label for=name>{label} {optional.then(|| view! { <small>{t.optional()}</small> })}</label>
            {control.add_any_attr(shared)}
            <p class="error" id=format!("{name}-error")>{error}</p>
        </div>
    }
}
