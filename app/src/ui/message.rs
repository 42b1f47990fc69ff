//! A refusal stands beside the field that it names, in the form that got it.

use leptos::prelude::*;
use model::refusal::Refusal;
use wasm_bindgen::JsCast;

use super::FormScope;
use crate::context::{Notice, shell};

pub fn refusal_of(name: String) -> Memo<Option<Refusal>> {
    let (notice, own_form) = (shell().notice, use_context::<FormScope>().map(|scope| scope.action));
    Memo::new(move |_| match &*notice.read() {
        Some(Notice::Refused(refusal, form)) if refusal.field.as_ref() == Some(&name) => {
            own_form.is_none_or(|own| form.is_empty() || own == form).then(|| refusal.clone())
        }
        _ => None,
    })
}

/// It also gives the focus to the control with this `id`, which is `name` unless given.
#[component]
pub fn FieldMessage(
    #[prop(into)] name: String,
    #[prop(optional)] id: Option<String>,
    label: &'static str,
    /// Each value that the field can have, with its text.
    #[prop(optional)]
    choices: Vec<(String, String)>,
) -> impl IntoView {
    let (shell, id) = (shell(), id.unwrap_or_else(|| name.clone()));
    let (refusal, own_id) = (refusal_of(name), format!("{id}-error"));
    Effect::new(move || {
        shell.notice.track();
        if refusal.read().is_some() && shell.is_hydrated.get() {
            shell.is_beside_field.set(true);
            _ = document()
                .get_element_by_id(&id)
                .map(|control| control.unchecked_into::<web_sys::HtmlElement>().focus());
        }
    });
    let text = move || {
        let mut refusal = refusal.get()?;
        if let Some((_, text)) =
            choices.iter().find(|(value, _)| Some(value) == refusal.current.as_ref())
        {
            refusal.current = Some(text.clone());
        }
        Some(shell.words.beside(label, &refusal))
    };
    view! { <p class="error" id=own_id role="alert">{text}</p> }.into_any()
}
