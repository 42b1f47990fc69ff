use leptos::prelude::*;
use model::form::Form;
use model::language::Language;

use crate::problem::Problem;

#[server(endpoint = "language")]
pub async fn switch_language(#[server(flatten)] form: Form) -> Result<Language, Problem> {
    let language = form.required("language", |tag: &str| {
        Language::from_tag(tag).ok_or(model::refusal::Flaw::NotAChoice)
    })?;
    _ = crate::caller::caller().wishes.language.set(language);
    Ok(language)
}
