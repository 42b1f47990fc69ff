use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::collection::Collection;

use super::api::{SaveCollection, list_collections, load_collection_form, save_collection};
use super::{heading, load_whole, remove_button};
use crate::admin::frame::admin_page;
use crate::admin::parts::{Table, cells};
use crate::admin::pictures::{PicturesField, pictures_in};
use crate::context::words;
use crate::ui::{ActionForm, Field, Heading, Input, escaped};

pub fn list_page() -> AnyView {
    admin_page(
        &[],
        |_| list_collections(),
        |collections| {
            let t = words();
            let row = |each: &Collection| {
                cells![
                    view! { <a class="title" href=format!("/admin/collection?tag={}", escaped(&each.tag))>{t.pick(&each.title, &each.title_zh)}</a> },
                    each.tag.clone(),
                    view! { <a href=each.path()>{t.see_in_the_shop()}</a> },
                ]
            };
            view! {
                {heading("collections")}
                <p class="muted">{t.collections_hint()}</p>
                <Table label=t.collections() headings=vec![t.product_title(), t.one_tag(), t.web_address()] rows=collections.iter().map(row).collect() />
                <p class="actions"><a class="button" href="/admin/collection">{t.new_collection()}</a></p>
            }
            .into_any()
        },
    )
}

pub fn page() -> AnyView {
    admin_page(&["tag"], load_collection_form, |(stored, tags)| {
        let (t, is_new, shown) = (words(), stored.is_none(), stored.unwrap_or_default());
        let text = move |name: &str| shown.text(name).unwrap_or_default().to_owned();
        let tag = match is_new {
            true => {
                let hint = if tags.is_empty() { t.no_tags_are_left() } else { "" };
                view! { <Field name="tag" label=t.one_tag() hint input=Input::one_of(tags.iter().map(|tag| (&**tag, &**tag))) required=true /> }.into_any()
            }
            false => view! { <input type="hidden" name="tag" value=text("tag") /> }.into_any(),
        };
        view! {
            <Heading title=if is_new { t.new_collection().into() } else { text("title") } />
            <ActionForm action=SaveCollection::PATH send=save_collection then=|_| load_whole("/admin/collections") class="stack wide-form" edits=!is_new>
                <div class="panel stack">
                    <div class="columns">
                        {tag}
                        <Field name="title" label=t.product_title() value=text("title") required=true />
                        <Field name="title_zh" label=t.chinese_title() value=text("title_zh") optional=true />
                        <Field name="slug" label=t.handle() value=text("slug") optional=true />
                        <Field name="in_menu" label=t.in_the_menu() value=text("in_menu") input=Input::one_of([("true", t.switched_on()), ("false", t.switched_off())]) />
                    </div>
                    <PicturesField name="picture" label=t.collection_picture() pictures=pictures_in(&text("picture")) max=1 />
                </div>
                <button>{t.save()}</button>
                {(!is_new).then(|| remove_button(t.its_products_stay()))}
            </ActionForm>
        }
        .into_any()
    })
}
