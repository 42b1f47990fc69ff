use leptos::prelude::*;
use model::form::Form;
use model::language::Language;

use crate::error::ApiError;

#[server(endpoint = "language")]
pub async fn switch_language(#[server(flatten)] form: Form) -> Result<Language, ApiError> {
    let language = form.required("language", |tag: &str| {
        Language::from_tag(tag).ok_or(model::refusal::FieldError::NotAChoice)
    })?;
    _ = crate::caller::caller().reply.language.set(language);
    Ok(language)
}
