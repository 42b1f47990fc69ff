//! The products with one tag, under the merchant's title and picture for it.

mod api;

use leptos::prelude::*;
use model::catalog::{Label, PAGE_SIZE};
use model::collection::Collection;

use self::api::{CollectionPage, load_collection};
use crate::catalog::CardGrid;
use crate::context::words;
use crate::search::{sort_name, sorting};
use crate::ui::{Heading, Pager, Photo, Picture, address_form, escaped};

pub fn page() -> AnyView {
    let address = address_form(&["slug", "sort", "page"]);
    crate::ui::page(address, load_collection, |CollectionPage { collection, filter, found }| {
        let (t, href) = (words(), collection.path() + "?sort=");
        let Collection { tag, title, title_zh, picture, .. } = collection;
        let has_more = found.page * PAGE_SIZE < found.total;
        view! {
            {(!picture.is_empty()).then(|| view! { <div class="banner low"><Photo address=picture eager=true sizes="min(100vw, 70rem)" /></div> })}
            <Heading title=t.pick(&title, &title_zh)>
                <a class="button secondary icon-sliders" href=format!("/products?all={}", escaped(&tag))>{t.filters()}</a>
            </Heading>
            <div class="section-head"><p class="muted">{t.in_all(found.total)}</p> {sorting(&filter, href.clone())}</div>
            <CardGrid cards=found.items in_sight=4 />
            <Pager path=href + sort_name(filter.sort) page=found.page has_more />
        }
        .into_any()
    })
}

/// Nothing without any.
pub fn tiles(collections: Vec<Collection>) -> Option<AnyView> {
    let (t, is_empty) = (words(), collections.is_empty());
    let tile = move |collection: Collection| {
        let (href, Collection { slug, title, title_zh, picture, .. }) =
            (collection.path(), collection);
        let label = Label {
            handle: slug,
            title,
            title_zh,
            picture,
            option: String::new(),
            option_zh: String::new(),
        };
        let title = t.title(&label);
        view! { <li><a class="card" href=href><Picture label /> <span class="title">{title}</span></a></li> }
    };
    let tiles = collections.into_iter().map(tile).collect_view();
    (!is_empty).then(|| {
        view! { <section><h2>{t.collections()}</h2> <ul class="cards">{tiles}</ul></section> }
            .into_any()
    })
}
