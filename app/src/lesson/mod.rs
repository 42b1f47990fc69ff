//! The workshop's lessons: one page for each Redis pattern in the shop.

pub mod api;
#[cfg(feature = "ssr")]
mod lessons;
#[cfg(feature = "ssr")]
mod text;
mod words;

use leptos::prelude::*;
use model::form::Form;
use model::xray::Progress;

use self::api::{Entry, Lesson, list_lessons, read_lesson};
#[cfg(feature = "ssr")]
pub use self::lessons::LESSONS;
use crate::context::words;
use crate::ui::{Heading, address_form, source};

/// All that the lessons look for in a student's commands.
#[cfg(feature = "ssr")]
pub fn signs() -> impl Iterator<Item = &'static str> {
    LESSONS.iter().flat_map(|lesson| lesson.signs).copied()
}

pub fn checklist(progress: Progress) -> AnyView {
    let (t, is_done) = (words(), progress.is_done());
    let sign = |(sign, is_seen): (String, bool)| {
        view! { <span class="sign" class:seen=is_seen><code>{sign}</code> <span class="visually-hidden">{if is_seen { t.sign_seen() } else { t.sign_missing() }}</span></span> }
    };
    view! {
        <div class="signs" class:done=is_done>
            <b>{if is_done { t.xray_has_shown() } else { t.xray_must_show() }}</b>
            {progress.signs.into_iter().map(sign).collect_view()}
        </div>
    }
    .into_any()
}

pub fn list_page() -> AnyView {
    crate::ui::page(
        Form::default,
        |_| list_lessons(),
        |entries| {
            let items = entries.into_iter().map(|entry| view! { <li>{link(entry)}</li> });
            view! { <Heading title=words().lessons() /> <ol class="lessons">{items.collect_view()}</ol> }.into_any()
        },
    )
}

fn link(Entry { number, slug, title, uses, is_done }: Entry) -> AnyView {
    view! {
        <a class="panel lesson-link" href=format!("/lessons/{slug}")>
            <span class="rank">{number}</span>
            <span class="title">{title} <code class="option">{uses}</code></span>
            {is_done.then(|| view! { <span class="tag good">{words().lesson_done()}</span> })}
        </a>
    }
    .into_any()
}

pub fn page() -> AnyView {
    crate::ui::page(
        address_form(&["slug"]),
        read_lesson,
        |Lesson { entry, problem, try_it, try_at, mistake, sources, next, progress }| {
            let t = words();
            let file = |(path, text): (String, String)| view! { <figure><figcaption><code>{path.clone()}</code></figcaption> {source(&path, &text)}</figure> };
            view! {
                <Heading title=format!("{}. {}", entry.number, entry.title)><a href="/lessons">{t.all_lessons()}</a></Heading>
                <div class="lesson-parts">
                    <div class="panel stack"><h2>{t.the_problem()}</h2> {prose(&problem)}</div>
                    <div class="panel stack"><h2>{t.try_it()}</h2> {prose(&try_it)} {checklist(progress)} <a class="button secondary" href=try_at>{t.go_and_try()}</a></div>
                    <div class="panel stack"><h2>{t.the_usual_mistake()}</h2> {prose(&mistake)}</div>
                </div>
                <h2>{t.the_real_source()}</h2>
                {sources.into_iter().map(file).collect_view()}
                {next.map(link)}
            }
            .into_any()
        },
    )
}

/// What is between backticks is code.
pub fn prose(text: &str) -> AnyView {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => view! { <span>{part.to_owned()}</span> }.into_any(),
        _ => view! { <code>{part.to_owned()}</code> }.into_any(),
    };
    view! { <p>{text.split('`').enumerate().filter(|(_, part)| !part.is_empty()).map(part).collect_view()}</p> }.into_any()
}
