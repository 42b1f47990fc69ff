use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::content::{PageLink, Place};
use wasm_bindgen::JsCast;
use web_sys::HtmlTextAreaElement;

use super::api::{SaveContent, list_pages, load_content_form, save_content};
use super::{heading, load_whole, remove_button};
use crate::admin::frame::admin_page;
use crate::admin::parts::{Table, cells};
use crate::admin::pictures::{PicturesField, pictures_in};
use crate::context::words;
use crate::ui::{ActionForm, Field, Heading, Input, escaped, query_text};

const PLACES: [Place; 3] = [Place::Footer, Place::Menu, Place::None];

pub fn list_page() -> AnyView {
    admin_page(
        &[],
        |_| list_pages(),
        |pages| {
            let (t, form_of) =
                (words(), |slug: &str| format!("/admin/content?slug={}", escaped(slug)));
            let unwritten = t
                .usual_pages()
                .into_iter()
                .filter(|(slug, _)| pages.iter().all(|page| page.slug.as_str() != *slug));
            let unwritten = unwritten.map(|(slug, title)| view! { <a class="button secondary icon-plus" href=form_of(slug)>{title}</a> }).collect_view();
            let row = |page: &PageLink| {
                cells![
                    view! { <a class="title" href=form_of(page.slug.as_str())>{t.pick(&page.title, &page.title_zh)}</a> },
                    t.place(page.place),
                    view! { <a href=page.path()>{t.see_in_the_shop()}</a> },
                ]
            };
            view! {
                {heading("pages")}
                <Table label=t.own_pages() headings=vec![t.product_title(), t.linked_from(), t.web_address()] rows=pages.iter().map(row).collect() />
                <p class="actions">{unwritten} <a class="button" href="/admin/content">{t.new_page()}</a></p>
            }
            .into_any()
        },
    )
}

pub fn page() -> AnyView {
    admin_page(&["slug"], load_content_form, |stored| {
        let (t, is_new, slug) = (words(), stored.is_none(), query_text(&["slug"]));
        let usual = t
            .usual_pages()
            .into_iter()
            .find(|(usual, _)| *usual == slug)
            .map_or("", |(_, title)| title);
        let shown = stored.unwrap_or_else(|| [("title", usual)].into_iter().collect());
        let text = move |name: &str| shown.text(name).unwrap_or_default().to_owned();
        let slug = match is_new {
            true => view! { <Field name="slug" label=t.handle() value=slug hint=t.handle_hint() optional=true /> }.into_any(),
            false => view! { <input type="hidden" name="slug" value=slug /> }.into_any(),
        };
        view! {
            <Heading title=if is_new { t.new_page().into() } else { text("title") } />
            <ActionForm action=SaveContent::PATH send=save_content then=|_| load_whole("/admin/pages") class="stack wide-form" edits=!is_new>
                <div class="panel stack">
                    <div class="columns">
                        <Field name="title" label=t.product_title() value=text("title") required=true />
                        <Field name="title_zh" label=t.chinese_title() value=text("title_zh") optional=true />
                        <Field name="place" label=t.linked_from() value=text("place") input=Input::one_of(PLACES.map(|place| (place.as_str(), t.place(place)))) />
                        {slug}
                    </div>
                    <Field name="body" label=t.page_text() value=text("body") input=Input::Paragraph hint=t.markdown_hint() required=true />
                    <PictureInserter />
                    <Field name="body_zh" label=t.chinese_page_text() value=text("body_zh") input=Input::Paragraph optional=true />
                </div>
                <button>{t.save()}</button>
                {(!is_new).then(|| remove_button(t.page_is_lost()))}
            </ActionForm>
        }
        .into_any()
    })
}

/// Puts a picture's Markdown into the text, where the cursor was.
#[component]
fn PictureInserter() -> impl IntoView {
    let pictures = pictures_in("");
    Effect::new(move |_| {
        let url = pictures.get().pop()?;
        pictures.set(Vec::new());
        let body: HtmlTextAreaElement = document().get_element_by_id("body")?.unchecked_into();
        let cursor = body
            .selection_end()
            .ok()
            .flatten()
            .filter(|cursor| *cursor > 0)
            .unwrap_or(body.text_length());
        body.set_range_text_with_start_and_end(
            &format!("\n\n![]({})\n\n", url.replace(' ', "%20")),
            cursor,
            cursor,
        )
        .ok()
    });
    view! { <PicturesField name="inserted" label=words().add_a_picture_to_the_text() pictures max=1 /> }
}
