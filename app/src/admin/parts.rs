//! Parts that several admin pages use.

use leptos::prelude::*;
use model::form::Form;
use model::refusal::{Code, FieldError, Refusal};
use serde::de::DeserializeOwned;
use web_sys::File;

use crate::context::words;
use crate::error::ApiError;

#[component]
pub fn Check(#[prop(into)] name: String, label: &'static str) -> impl IntoView {
    view! { <label class="check"><input type="checkbox" name=name /> {label}</label> }
}

/// Loads the page again with `q`, and with `keep` as it was.
#[component]
pub fn Search(label: &'static str, text: String, keep: (&'static str, String)) -> impl IntoView {
    view! {
        <form class="search" role="search">
            <input type="hidden" name=keep.0 value=keep.1 />
            <input type="search" name="q" value=text aria-label=label placeholder=label />
            <button class="secondary">{words().search()}</button>
        </form>
    }
}

/// The last `numeric` columns are set to the right.
#[component]
pub fn Table(
    label: &'static str,
    headings: Vec<&'static str>,
    #[prop(optional)] numeric: usize,
    rows: Vec<Vec<AnyView>>,
) -> impl IntoView {
    if rows.is_empty() {
        return view! { <p class="muted">{words().nothing_yet()}</p> }.into_any();
    }
    let first_number = headings.len() - numeric;
    let heading =
        |(index, text)| view! { <th scope="col" class:number={index >= first_number}>{text}</th> };
    let labels = headings.clone();
    let cell = |(index, content): (usize, AnyView)| view! { <td class:number={index >= first_number} data-label=labels[index]>{content}</td> };
    let row = |cells: Vec<AnyView>| view! { <tr>{cells.into_iter().enumerate().map(cell).collect_view()}</tr> };
    view! {
        <div class="table" class:wide={labels.len() > 3} role="group" aria-label=label tabindex="0">
            <table>
                <thead><tr>{headings.into_iter().enumerate().map(heading).collect_view()}</tr></thead>
                <tbody>{rows.into_iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

/// A table's row.
macro_rules! cells {
    ($($cell:expr),* $(,)?) => { vec![$($cell.into_any()),*] };
}
pub(crate) use cells;

/// Posts a file as the whole body. One that is too large is refused before it is sent.
pub async fn upload<T: DeserializeOwned>(
    path: &str,
    query: &Form,
    file: File,
    max_bytes: usize,
) -> Result<T, ApiError> {
    if file.size() > max_bytes as f64 {
        return Err(Refusal::invalid("file", FieldError::TooLarge(max_bytes as i64)).into());
    }
    let exchange = async {
        let reply = gloo_net::http::Request::post(path)
            .query(query.fields())
            .body(file)
            .ok()?
            .send()
            .await
            .ok()?;
        let text = reply.text().await.ok()?;
        if reply.ok() {
            crate::json::parse(&text).ok().map(Ok)
        } else {
            crate::json::parse(&text).ok().map(Err)
        }
    };
    exchange.await.unwrap_or(Err(ApiError(Code::Unavailable.into())))
}
