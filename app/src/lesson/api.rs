use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::form::Form;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    super::lessons::LESSONS, crate::caller::caller, model::language::Language,
    model::refusal::Refusal,
};

use crate::error::ApiError;

#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    pub number: usize,
    pub slug: String,
    pub title: String,
    pub uses: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Lesson {
    pub entry: Entry,
    pub problem: String,
    pub try_it: String,
    pub try_at: String,
    pub mistake: String,
    pub sources: Vec<(String, String)>,
    pub next: Option<Entry>,
}

#[cfg(feature = "ssr")]
fn entry(index: usize, language: Language) -> Option<Entry> {
    let text = LESSONS.get(index)?;
    Some(Entry {
        number: index + 1,
        slug: text.slug.into(),
        title: language.pick(text.title[0], text.title[1]),
        uses: text.uses.into(),
    })
}

#[server(endpoint = "lessons", input = GetUrl)]
pub async fn list_lessons() -> Result<Vec<Entry>, ApiError> {
    let caller = caller();
    caller.workshop()?;
    Ok((0..).map_while(|index| entry(index, caller.language)).collect())
}

#[server(endpoint = "lessons/one", input = GetUrl)]
pub async fn read_lesson(#[server(flatten)] form: Form) -> Result<Lesson, ApiError> {
    let caller = caller();
    caller.workshop()?;
    let index = LESSONS.iter().position(|text| Some(text.slug) == form.text("slug"));
    let found = index.and_then(|index| Some((index, entry(index, caller.language)?)));
    let (index, own) = found.ok_or(Refusal::not_found("slug"))?;
    let (text, pick) =
        (&LESSONS[index], |[english, chinese]: [&str; 2]| caller.language.pick(english, chinese));
    Ok(Lesson {
        entry: own,
        problem: pick(text.problem),
        try_it: pick(text.try_it),
        try_at: text.try_at.into(),
        mistake: pick(text.mistake),
        sources: text
            .sources
            .iter()
            .map(|(path, source)| (path.to_string(), source.to_string()))
            .collect(),
        next: entry(index + 1, caller.language),
    })
}
