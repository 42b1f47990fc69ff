use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::form::Form;
use model::xray::Progress;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    super::lessons::LESSONS,
    crate::caller::{Caller, caller},
    ::workshop::Student,
    model::language::Language,
    model::refusal::Refusal,
};

use crate::error::ApiError;

#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    pub number: usize,
    pub slug: String,
    pub title: String,
    pub uses: String,
    pub is_done: bool,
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
    pub progress: Progress,
}

#[cfg(feature = "ssr")]
fn entry(index: usize, language: Language, student: &Student) -> Option<Entry> {
    let text = LESSONS.get(index)?;
    Some(Entry {
        number: index + 1,
        slug: text.slug.into(),
        title: language.pick(text.title[0], text.title[1]),
        uses: text.uses.into(),
        is_done: text.signs.iter().all(|sign| student.has_seen(sign)),
    })
}

/// In the lesson that they opened last.
#[cfg(feature = "ssr")]
pub fn progress(student: &Student, language: Language) -> Option<Progress> {
    let index = index_of(student.lesson?).ok()?;
    let Entry { number, slug, title, .. } = entry(index, language, student)?;
    let signs = LESSONS[index].signs.iter().map(|sign| (sign.to_string(), student.has_seen(sign)));
    Some(Progress { slug, title: format!("{number}. {title}"), signs: signs.collect() })
}

#[cfg(feature = "ssr")]
pub fn index_of(slug: &str) -> Result<usize, Refusal> {
    LESSONS.iter().position(|text| text.slug == slug).ok_or(Refusal::not_found("slug"))
}

#[server(endpoint = "lessons", input = GetUrl)]
pub async fn list_lessons() -> Result<Vec<Entry>, ApiError> {
    let caller = caller();
    let list = |student: &mut Student| {
        (0..).map_while(|index| entry(index, caller.language, student)).collect()
    };
    Ok(caller.workshop()?.student(caller.shopper(), list).await)
}

#[server(endpoint = "lessons/one", input = GetUrl)]
pub async fn read_lesson(#[server(flatten)] form: Form) -> Result<Lesson, ApiError> {
    Ok(open_lesson(&caller(), form.text("slug").unwrap_or_default()).await?)
}

#[cfg(feature = "ssr")]
pub async fn open_lesson(caller: &Caller, slug: &str) -> Result<Lesson, Refusal> {
    let (workshop, index, language) = (caller.workshop()?, index_of(slug)?, caller.language);
    let (text, pick) =
        (&LESSONS[index], |[english, chinese]: [&str; 2]| language.pick(english, chinese));
    let open = |student: &mut Student| {
        student.lesson = Some(text.slug);
        Some(Lesson {
            entry: entry(index, language, student)?,
            problem: pick(text.problem),
            try_it: pick(text.try_it),
            try_at: text.try_at.into(),
            mistake: pick(text.mistake),
            sources: text
                .sources
                .iter()
                .map(|source| (source.path.into(), source.shown()))
                .collect(),
            next: entry(index + 1, language, student),
            progress: progress(student, language)?,
        })
    };
    workshop.student(caller.shopper(), open).await.ok_or(Refusal::not_found("slug"))
}
