//! The workshop's lessons: one page for each Redis pattern in the shop.

mod api;
#[cfg(feature = "ssr")]
mod lessons;
#[cfg(feature = "ssr")]
mod text;
mod words;

use leptos::prelude::*;
use model::form::Form;

use self::api::{Entry, Lesson, list_lessons, read_lesson};
use crate::context::words;
use crate::ui::{Heading, address_form, source};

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

fn link(Entry { number, slug, title, uses }: Entry) -> AnyView {
    view! {
        <a class="panel lesson-link" href=format!("/lessons/{slug}")>
            <span class="rank">{number}</span>
            <span class="title">{title} <code class="option">{uses}</code></span>
        </a>
    }
    .into_any()
}

pub fn page() -> AnyView {
    crate::ui::page(
        address_form(&["slug"]),
        read_lesson,
        |Lesson { entry, problem, try_it, try_at, mistake, sources, next }| {
            let t = words();
            let file = |(path, text): (String, String)| view! { <figure><figcaption><code>{path.clone()}</code></figcaption> {source(&path, &text)}</figure> };
            view! {
            <Heading title=format!("{}. {}", entry.number, entry.title)><a href="/lessons">{t.all_lessons()}</a></Heading>
            <div class="lesson-parts">
                <div class="panel stack"><h2>{t.the_problem()}</h2> {prose(&problem)}</div>
                <div class="panel stack"><h2>{t.try_it()}</h2> {prose(&try_it)} <a class="button secondary" href=try_at>{t.go_and_try()}</a></div>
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
fn prose(text: &str) -> AnyView {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => view! { <span>{part.to_owned()}</span> }.into_any(),
        _ => view! { <code>{part.to_owned()}</code> }.into_any(),
    };
    view! { <p>{text.split('`').enumerate().filter(|(_, part)| !part.is_empty()).map(part).collect_view()}</p> }.into_any()
}
