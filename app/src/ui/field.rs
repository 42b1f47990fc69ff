use leptos::prelude::*;
use model::edit::WAS;
use model::refusal::{Code, Refusal};

use super::message::refusal_of;
use super::{FieldMessage, FormScope};
use crate::context::words;
use crate::workarounds::textarea_content;

#[derive(Clone, Default, PartialEq, Eq)]
pub enum Input {
    #[default]
    Line,
    Phone,
    Email,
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
    /// Whether `value` is not what is stored, and so is to be saved even if it is left alone.
    #[prop(optional)]
    is_suggestion: bool,
) -> impl IntoView {
    let (t, refusal) = (words(), refusal_of(name.clone()));
    let id = StoredValue::new(id.map_or_else(|| name.clone(), String::from));
    let choices = if let Input::OneOf(choices) = &input { choices.clone() } else { Vec::new() };
    let was = if is_suggestion { String::new() } else { value.clone() };
    let shared = view! {
        <{..}
            id=id.get_value()
            name=name.clone()
            autocomplete=autocomplete
            required=required
            aria-invalid=move || refusal.read().as_ref().map(|_| "true")
            aria-describedby=format!("{0}-error {0}-hint", id.get_value())
        />
    };
    view! {
        <div class=format!("field field-{name}")>
            <label for=id.get_value()>{label} {optional.then(|| view! { <small>{t.optional()}</small> })}</label>
            {control(input, value).add_any_attr(shared)}
            {(!hint.is_empty()).then(|| view! { <p class="muted" id=id.get_value() + "-hint">{hint}</p> })}
            <FieldMessage name=name.clone() id=id.get_value() label choices />
            <Was name=name.clone() value=was />
        </div>
    }
}

/// In a form that edits, says what a field first showed: see [`model::edit`]. After a conflict it is
/// what the merchant was told, so that saving again replaces that.
#[component]
pub fn Was(#[prop(into)] name: String, value: String) -> impl IntoView {
    use_context::<FormScope>().filter(|scope| scope.edits)?;
    let (own, refusal) = (format!("{WAS}{name}"), refusal_of(name));
    let was = Memo::new(move |before: Option<&String>| match refusal.get() {
        Some(Refusal { code: Code::Conflict, current: Some(current), .. }) => current,
        _ => before.unwrap_or(&value).clone(),
    });
    Some(view! { <input type="hidden" name=own value=was /> })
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
        Input::Email => ("email", None),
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
