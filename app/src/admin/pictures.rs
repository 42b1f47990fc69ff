use leptos::html::Input;
use leptos::prelude::*;
use leptos::task::spawn_local;
use model::catalog::{MAX_PICTURE_BYTES, picture};
use model::form::Form;
use model::refusal::Refusal;
use serde::Deserialize;

use super::parts::upload;
use crate::context::shell;
use crate::error::ApiError;

#[derive(Deserialize)]
struct Saved {
    url: String,
}

/// Pictures by upload or by address. The form sends them as one field, with one on each line.
#[component]
pub fn PicturesField(
    name: &'static str,
    label: &'static str,
    first: Vec<String>,
    max: usize,
) -> impl IntoView {
    let (shell, pictures, uploading) = (shell(), RwSignal::new(first), RwSignal::new(0));
    let (t, chooser) = (shell.words, NodeRef::<Input>::new());
    let add = move |url: String| {
        pictures.try_update(|all| {
            all.retain(|other| *other != url);
            all.truncate(max - 1);
            all.push(url);
        });
    };
    let send_files = move |_| {
        let Some((input, files)) =
            chooser.get().and_then(|input| input.files().map(|files| (input, files)))
        else {
            return;
        };
        let files: Vec<_> = (0..files.length()).filter_map(|index| files.get(index)).collect();
        input.set_value("");
        *uploading.write() += 1;
        spawn_local(async move {
            for file in files {
                match upload("/api/admin/picture", &Form::default(), file, MAX_PICTURE_BYTES).await
                {
                    Ok(Saved { url }) => add(url),
                    Err(ApiError(refusal)) => shell.refuse(refusal),
                }
            }
            uploading.try_update(|count| *count -= 1);
        });
    };
    let add_address = move |event| {
        let input = event_target::<web_sys::HtmlInputElement>(&event);
        match picture(input.value().trim()) {
            Ok(url) if url.is_empty() => {}
            Ok(url) => _ = (add(url), input.set_value("")),
            Err(error) => shell.refuse(Refusal::invalid(t.picture_address(), error)),
        }
    };
    let thumbnail = move |(index, url): (usize, String)| {
        view! {
            <li>
                <img src=url alt="" />
                <button type="button" class="quiet" on:click=move |_| _ = pictures.write().remove(index)>{t.remove()}</button>
                {(index > 0).then(|| view! {
                    <button type="button" class="quiet" on:click=move |_| pictures.write()[..=index].rotate_right(1)>{t.put_first()}</button>
                })}
            </li>
        }
    };
    view! {
        <fieldset class="pictures">
            <legend>{label}</legend>
            <input type="hidden" name=name value=move || pictures.read().join("\n") />
            <ul>{move || pictures.get().into_iter().enumerate().map(thumbnail).collect_view()}</ul>
            <div class="columns">
                <input type="file" accept="image/jpeg,image/png,image/webp,image/gif" multiple={max > 1} aria-label=t.upload_a_picture() node_ref=chooser on:change=send_files />
                <input type="url" aria-label=t.picture_address() placeholder=t.picture_address() on:change=add_address />
            </div>
            <p class="muted" role="status">{move || (uploading.get() > 0).then(|| t.uploading())}</p>
        </fieldset>
    }
}
