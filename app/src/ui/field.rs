use leptos::prelude::*;
use model::refusal::Refusal;

use crate::context::{Notice, shell, words};
use crate::workarounds::textarea_content;

#[derive(Clone, Default, PartialEq, Eq)]
pub enum Input {
    #[default]
    Line,
    Phone,
    Password,
    Paragraph,
    Amount,
    Count,
    Moment,
    /// Each value with its text.
    OneOf(Vec<(String, String)>),
}

impl Input {
    pub fn one_of<'a>(choices: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        Self::OneOf(choices.into_iter().map(|(value, text)| (value.into(), text.into())).collect())
    }
}

/// A labelled input, which shows and takes the focus for any refusal that names it.
#[component]
pub fn Field(
    #[prop(into)] name: String,
    /// For a page on which another form has a field of the same name.
    #[prop(optional)]
    id: Option<&'static str>,
    label: &'static str,
    #[prop(optional, into)] value: String,
    #[prop(optional)] input: Input,
    #[prop(optional, into)] hint: String,
    #[prop(default = "off")] autocomplete: &'static str,
    #[prop(optional)] required: bool,
    #[prop(optional)] optional: bool,
) -> impl IntoView {
    let (notice, t, own) = (shell().notice, words(), name.clone());
    let id = StoredValue::new(id.map_or_else(|| name.clone(), String::from));
    let error = Memo::new(move |_| match &*notice.read() {
        Some(Notice::Refused(refusal)) if refusal.field.as_ref() != Some(&own) => None,
        Some(Notice::Refused(Refusal { flaw: Some(error), .. })) => {
            Some(t.field_error(label, *error))
        }
        Some(Notice::Refused(refusal)) => Some(t.refusal(refusal)),
        _ => None,
    });
    Effect::new(move || {
        if let Some(control) =
            error.get().and_then(|_| document().get_element_by_id(&id.get_value()))
        {
            _ = wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlElement>(control).focus();
        }
    });
    let shared = view! {
        <{..}
            id=id.get_value()
            name=name.clone()
            autocomplete=autocomplete
            required=required
            aria-invalid=move || error.get().map(|_| "true")
            aria-describedby=format!("{0}-error {0}-hint", id.get_value())
        />
    };
    view! {
        <div class=format!("field field-{name}")>
            <label for=id.get_value()>{label} {optional.then(|| view! { <small>{t.optional()}</small> })}</label>
            {control(input, value).add_any_attr(shared)}
            {(!hint.is_empty()).then(|| view! { <p class="muted" id=id.get_value() + "-hint">{hint}</p> })}
            <p class="error" id=id.get_value() + "-error">{error}</p>
        </div>
    }
}

fn control(input: Input, value: String) -> AnyView {
    let (kind, keyboard) = match input {
        Input::Paragraph => {
            return view! { <textarea rows="2" inner_html=textarea_content(&value)></textarea> }
                .into_any();
        }
        Input::OneOf(choices) => {
            let option = |(own, text): (String, String)| view! { <option selected={own == value} value=own.clone()>{text}</option> };
            return view! { <select>{choices.into_iter().map(option).collect_view()}</select> }
                .into_any();
        }
        Input::Line => ("text", None),
        Input::Phone => ("tel", None),
        Input::Password => ("password", None),
        Input::Amount => ("text", Some("decimal")),
        Input::Count => ("text", Some("numeric")),
        Input::Moment => ("datetime-local", None),
    };
    view! { <input type=kind inputmode=keyboard value=value /> }.into_any()
}

/// `""` for the first of a repeated group of fields, then `_2` and so on.
pub fn suffix(index: usize) -> String {
    if index == 0 { String::new() } else { format!("_{}", index + 1) }
}
