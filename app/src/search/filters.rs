use leptos::prelude::*;
use leptos_router::NavigateOptions;
use leptos_router::hooks::use_navigate;
use model::form::Form;
use model::search::{Facet, Filter, Found, MAX_FILTER_TAGS};

use super::address::{fields, path};
use crate::context::words;
use crate::ui::on_submit;

/// A form that sets some parts of the address, and keeps the others.
#[component]
pub fn Narrow(
    now: Form,
    sets: &'static [&'static str],
    class: &'static str,
    children: Children,
) -> impl IntoView {
    let navigate = use_navigate();
    let go = on_submit(move |form| {
        navigate(&path(&form), NavigateOptions { scroll: false, ..Default::default() })
    });
    let kept = now.fields().filter(|(name, text)| !sets.contains(name) && !text.is_empty());
    let kept = kept.map(
        |(name, text)| view! { <input type="hidden" name=name.to_owned() value=text.to_owned() /> },
    );
    view! { <form class=class action="/products" on:submit=go>{kept.collect_view()} {children()}</form> }.into_any()
}

/// Each choice, with how many products it would give.
pub fn choices(filter: &Filter, found: &Found) -> AnyView {
    let (t, now) = (words(), fields(filter));
    let group = |name: &'static str,
                 title: &'static str,
                 chosen: &[String],
                 count: fn(&Facet) -> usize| {
        let link = |facet: &Facet| {
            let tags = [chosen, std::slice::from_ref(&facet.tag)].concat().join(",");
            choice(path(&now.clone().with(name, tags)), facet.tag.clone(), count(facet))
        };
        let useful = found
            .facets
            .iter()
            .filter(|facet| count(facet) > 0 && (name == "any" || facet.all > 0));
        let links: Vec<_> = useful.filter(|_| chosen.len() < MAX_FILTER_TAGS).map(link).collect();
        let is_open = name == "all" || !chosen.is_empty();
        (!links.is_empty()).then(|| {
            view! { <details class=format!("tags-{name}") open=is_open><summary>{title}</summary><p class="pills">{links}</p></details> }
        })
    };
    let in_stock =
        choice(path(&now.clone().with("in_stock", 1)), t.in_stock().into(), found.in_stock);
    let price = |name: &'static str, label: &'static str| {
        let value = now.text(name).unwrap_or_default().to_owned();
        view! { <input name=name value=value inputmode="decimal" aria-label=label placeholder=label /> }
    };
    let (from, to) = (price("from", t.lowest_price()), price("to", t.highest_price()));
    view! {
        {(!filter.in_stock).then(|| view! { <p class="pills">{in_stock}</p> })}
        <Narrow now=now.clone() sets=&["from", "to"] class="search">{from} {to} <button class="secondary">{t.apply()}</button></Narrow>
        {group("all", t.with_all_of(), &filter.all, |facet| facet.all)}
        {group("any", t.with_any_of(), &filter.any, |facet| facet.any)}
        {group("not", t.with_none_of(), &filter.not, |facet| facet.not)}
    }
    .into_any()
}

fn choice(href: String, text: String, count: usize) -> AnyView {
    view! { <a href=href data-noscroll><bdi>{text}</bdi> " " <small>{count}</small></a> }.into_any()
}

/// What has been chosen, each a link that takes it away again.
pub fn chosen(filter: &Filter) -> Vec<AnyView> {
    let (t, now, mut links) = (words(), fields(filter), Vec::new());
    let mut add = |text: String, name: &str, rest: String| {
        let (href, label) = (path(&now.clone().with(name, rest)), t.remove_filter(&text));
        links.push(view! { <a class="chosen icon-close" href=href aria-label=label data-noscroll>{text}</a> }.into_any());
    };
    for (name, tags) in [("all", &filter.all), ("any", &filter.any), ("not", &filter.not)] {
        for tag in tags {
            let text = match name {
                "any" => t.or_tag(tag),
                "not" => t.not_tag(tag),
                _ => tag.clone(),
            };
            add(
                text,
                name,
                tags.iter().filter(|other| *other != tag).cloned().collect::<Vec<_>>().join(","),
            );
        }
    }
    for (name, text) in now.fields().filter(|(_, text)| !text.is_empty()) {
        match name {
            "q" => add(format!("“{text}”"), name, String::new()),
            "from" => add(format!("≥ {text}"), name, String::new()),
            "to" => add(format!("≤ {text}"), name, String::new()),
            "in_stock" => add(t.in_stock().into(), name, String::new()),
            _ => {}
        }
    }
    links
}
