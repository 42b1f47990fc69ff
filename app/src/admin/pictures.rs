use gloo_timers::future::TimeoutFuture;
use leptos::html::Input;
use leptos::prelude::*;
use leptos::task::spawn_local;
use model::catalog::{MAX_ALT_CHARS, MAX_PICTURE_BYTES, picture};
use model::form::Form;
use model::picture::Size;
use serde::Deserialize;
use web_sys::File;

use super::parts::upload;
use crate::context::words;
use crate::error::ApiError;
use crate::ui::{FieldMessage, FormScope, Was};

#[derive(Deserialize)]
struct Saved {
    url: String,
}

/// The pictures in a field's text.
pub fn pictures_in(text: &str) -> RwSignal<Vec<String>> {
    RwSignal::new(text.lines().map(String::from).collect())
}

fn alts_field(texts: &[(String, String)]) -> String {
    texts.iter().map(|(url, text)| format!("{url}\t{text}\n")).collect()
}

fn alt_input(texts: RwSignal<Vec<(String, String)>>, url: String, index: usize) -> impl IntoView {
    let text = texts
        .read_untracked()
        .iter()
        .find(|(own, _)| *own == url)
        .map(|(_, text)| text.clone())
        .unwrap_or_default();
    let keep = move |event| {
        texts.write().retain(|(own, _)| *own != url);
        texts.write().push((url.clone(), event_target_value(&event)));
    };
    let (t, label) = (words(), words().alt_text_of(index + 1));
    view! { <input value=text.clone() prop:value=text maxlength=MAX_ALT_CHARS aria-label=label placeholder=t.what_it_shows() on:input=keep /> }
}

/// Pictures by upload or by address. The form sends them as one field, with one on each line.
#[component]
pub fn PicturesField(
    name: &'static str,
    label: &'static str,
    pictures: RwSignal<Vec<String>>,
    max: usize,
    /// The field `alts`, for pictures that can be described.
    #[prop(optional)]
    alts: Option<String>,
) -> impl IntoView {
    let (t, scope, was) =
        (words(), expect_context::<FormScope>(), pictures.read_untracked().join("\n"));
    let (problem, chooser) = (RwSignal::new(None), NodeRef::<Input>::new());
    let texts =
        alts.as_deref().map(|alts| RwSignal::new(model::catalog::alts(alts).unwrap_or_default()));
    // Where there is room for one, a new one takes its place.
    let check_room = move || match pictures.try_with_untracked(Vec::len) {
        Some(count) if count >= max && max > 1 => Err(t.no_room_for_a_picture(max)),
        _ => Ok(()),
    };
    let add = move |url: String| {
        check_room()?;
        pictures.try_update(|all| {
            all.retain(|other| *other != url && max > 1);
            all.push(url);
        });
        Ok(())
    };
    let send = move |file: File| async move {
        check_room()?;
        let saved = upload("/api/admin/picture", &Form::default(), file, MAX_PICTURE_BYTES).await;
        add(saved.map(|Saved { url }| url).map_err(|ApiError(refusal)| t.on_a_page(&refusal))?)
    };
    let send_files = move |_| {
        let Some((input, files)) =
            chooser.get().and_then(|input| input.files().map(|files| (input, files)))
        else {
            return;
        };
        let files: Vec<_> = (0..files.length()).filter_map(|index| files.get(index)).collect();
        input.set_value("");
        problem.set(None);
        *scope.uploads.write() += 1;
        spawn_local(async move {
            for file in files {
                if let Err(why) = send(file.clone()).await {
                    problem.try_set(Some(t.picture_not_added(file.name(), why)));
                }
            }
            // Until the hidden field has the new pictures.
            TimeoutFuture::new(0).await;
            let is_last = scope.uploads.try_update(|count| {
                *count -= 1;
                *count == 0
            }) == Some(true);
            // A form that waited is sent now, unless a picture is missing from it.
            if is_last
                && scope.is_waiting.try_update(std::mem::take) == Some(true)
                && problem.read_untracked().is_none()
            {
                _ = input.form().map(|form| form.request_submit());
            }
        });
    };
    let add_address = move |event| {
        let input = event_target::<web_sys::HtmlInputElement>(&event);
        let added = match picture(input.value().trim()) {
            Ok(url) if url.is_empty() => Ok(()),
            Ok(url) => add(url).map(|()| input.set_value("")),
            Err(_) => Err(t.not_a_web_address().into()),
        };
        problem.set(added.err());
    };
    let status = move || {
        (scope.uploads.get() > 0)
            .then(|| if scope.is_waiting.get() { t.saving_after_upload() } else { t.uploading() })
    };
    let thumbnail = move |(index, url): (usize, String)| {
        view! {
            <li>
                <img src=Size::Small.of(&url) alt="" />
                {texts.map(|texts| alt_input(texts, url, index))}
                <button type="button" class="quiet" on:click=move |_| _ = pictures.write().remove(index)>{t.remove()}</button>
                {(index > 0).then(|| view! {
                    <button type="button" class="quiet" on:click=move |_| pictures.write()[..=index].rotate_right(1)>{t.put_first()}</button>
                })}
                {(index > 1).then(|| view! {
                    <button type="button" class="quiet" on:click=move |_| pictures.write().swap(index, index - 1)>{t.move_up()}</button>
                })}
            </li>
        }
    };
    view! {
        <fieldset class="pictures">
            <legend>{label}</legend>
            <input type="hidden" name=name value=move || pictures.read().join("\n") />
            <Was name value=was />
            {texts.zip(alts).map(|(texts, was)| view! {
                <input type="hidden" name="alts" value=move || alts_field(&texts.read()) />
                <Was name="alts" value=was />
            })}
            <ul>{move || pictures.get().into_iter().enumerate().map(thumbnail).collect_view()}</ul>
            <div class="columns">
                <input type="file" id=name accept="image/jpeg,image/png,image/webp,image/gif" multiple={max > 1} aria-label=t.upload_a_picture() node_ref=chooser on:change=send_files />
                <input type="url" aria-label=t.picture_address() placeholder=t.picture_address() on:change=add_address />
            </div>
            <p class="muted" role="status">{status}</p>
            <p class="error" role="alert">{problem}</p>
            <FieldMessage name label />
        </fieldset>
    }
}
