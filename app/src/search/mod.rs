//! The product list, with its search, filters and order.

mod address;
mod api;
mod filters;
mod words;

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use leptos_router::hooks::use_navigate;
use model::catalog::{Card, PAGE_SIZE};
use model::search::{Filter, Sort};

pub use self::address::sort_name;
use self::address::{NAMES, fields, path};
use self::api::{SearchPage, Surprise, load_search, surprise};
use self::filters::{Narrow, choices, chosen};
use crate::catalog::CardGrid;
use crate::context::words;
use crate::ui::{ActionForm, Heading, Pager, Segments, address_form};

pub fn page() -> AnyView {
    // Outlives each result, so that a phone's filters stay open from one choice to the next.
    let is_open = RwSignal::new(false);
    crate::ui::page(
        address_form(NAMES),
        load_search,
        move |SearchPage { filter, found, ignored }| {
            let (t, now, chosen) = (words(), fields(&filter), chosen(&filter));
            let (choices, has_more) =
                (choices(&filter, &found), found.page * PAGE_SIZE < found.total);
            let cards = match found.items.is_empty() && !chosen.is_empty() {
                true => view! { <p class="empty icon-grid">{t.nothing_found()}</p> }.into_any(),
                false => view! { <CardGrid cards=found.items in_sight=4 /> }.into_any(),
            };
            view! {
                <Heading title=t.products()><SurpriseMe /></Heading>
                {tools(&filter)}
                {ignored.map(|refusal| view! { <p class="verdict" role="alert">{t.on_a_page(&refusal)}</p> })}
                <div class="catalog">
                    <div class="filters">
                        <input type="checkbox" id="filters" class="visually-hidden" prop:checked=is_open on:change=move |event| is_open.set(event_target_checked(&event)) />
                        <label for="filters" class="button secondary icon-sliders">{t.filters()}</label>
                        <div class="filter-choices">{choices}</div>
                    </div>
                    <div class="stack">
                        <p class="pills"><span class="muted" role="status" tabindex="-1" data-focus>{t.in_all(found.total)}</span> {chosen}</p>
                        {cards}
                        <Pager path=path(&now) page=found.page has_more />
                    </div>
                </div>
            }
            .into_any()
        },
    )
}

fn tools(filter: &Filter) -> AnyView {
    let (t, now, text) = (words(), fields(filter), filter.q.clone());
    let unsorted = path(&now.clone().with("sort", ""));
    let href = format!("{unsorted}{}sort=", if unsorted.contains('?') { '&' } else { '?' });
    view! {
        <div class="section-head">
            <Narrow now sets=&["q"] class="search">
                <input type="search" name="q" value=text maxlength="200" aria-label=t.search() placeholder=t.search() />
                <button class="secondary">{t.search()}</button>
            </Narrow>
            {sorting(filter, href)}
        </div>
    }
    .into_any()
}

/// Each is a link to `href` with its name at the end. Without a search, all match equally well.
pub fn sorting(filter: &Filter, href: String) -> AnyView {
    let (t, is_search) = (words(), !filter.q.is_empty());
    let sorts = [
        (Sort::Relevance, if is_search { t.best_match() } else { t.newest() }),
        (Sort::Newest, t.newest()),
        (Sort::Popular, t.popular()),
        (Sort::Price, t.price_ascending()),
        (Sort::PriceDesc, t.price_descending()),
    ];
    let is_offered = |sort| is_search || sort != Sort::Newest;
    let choices = sorts
        .into_iter()
        .filter(|(sort, _)| is_offered(*sort))
        .map(|(sort, text)| (sort_name(sort), text));
    let chosen = if is_offered(filter.sort) { sort_name(filter.sort) } else { "" };
    view! { <Segments label=t.sort_by() href chosen=chosen.into() choices=choices.collect() /> }
        .into_any()
}

#[component]
fn SurpriseMe() -> impl IntoView {
    let (t, navigate) = (words(), use_navigate());
    let open = move |card: Card| navigate(&card.handle.path(), Default::default());
    view! { <ActionForm action=Surprise::PATH send=|_| surprise() then=open><button class="secondary">{t.surprise_me()}</button></ActionForm> }
}
