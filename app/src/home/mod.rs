//! The home page: the sale, the boards, and where the shopper left off.

mod api;
mod demo;
mod words;

use leptos::prelude::*;
use model::board::{Board, Measure, Period};
use model::feature::Feature;
use model::form::Form;
use model::live::{Here, Topic};

use self::api::{HomePage, home_page};
use crate::board::LiveBoard;
use crate::catalog::{CardGrid, ProductRow};
use crate::context::{shell, words};
use crate::live::following;
use crate::packet::packet_link;
use crate::sale::FeaturedSales;
use crate::suggestion::Suggested;
use crate::ui::Photo;
use crate::workarounds::set_title;

pub fn page() -> AnyView {
    crate::ui::page(
        Form::default,
        |_| home_page(),
        |home: HomePage| {
            let (shell, t) = (shell(), words());
            set_title(if home.headline.is_empty() { t.home() } else { &home.headline });
            // A sale comes first. A board with nothing on it yet comes last.
            let has_sale = !home.sales.is_empty();
            let mut banner = banner(home.headline, home.picture);
            let has_rankings = shell.is_demo || !home.best_sellers.entries.is_empty();
            let mut boards =
                shell.has(Feature::Boards).then(|| boards(home.best_sellers, home.most_viewed));
            view! {
                <h1 class="visually-hidden">{shell.name.get_value()}</h1>
                {shell.has(Feature::Presence).then(|| view! { <Presence here=home.here last_visit=home.last_visit /> })}
                {home.has_crowd.map(demo::guide)}
                {banner.take_if(|_| !has_sale)}
                <FeaturedSales sales=home.sales />
                {banner}
                {home.packets.into_iter().map(packet_link).collect_view()}
                {crate::collection::tiles(home.collections)}
                {boards.take_if(|_| has_rankings)}
                <ProductRow title=t.recently_viewed() class="recent" cards=home.recent />
                <Suggested suggestions=home.suggestions />
                <section>
                    <SectionHead title=t.new_in() href="/products" link=t.all_products() />
                    <CardGrid cards=home.newest />
                </section>
                {boards}
            }
            .into_any()
        },
    )
}

fn banner(headline: String, picture: String) -> Option<AnyView> {
    (!headline.is_empty() || !picture.is_empty()).then(|| {
        view! {
            <div class="banner">
                {(!picture.is_empty()).then(|| view! { <Photo address=picture eager=true sizes="min(100vw, 70rem)" /> })}
                <div class="stack">
                    {(!headline.is_empty()).then(|| view! { <h2 dir="auto">{headline}</h2> })}
                    <a class="button" href="/products">{words().browse_products()}</a>
                </div>
            </div>
        }
        .into_any()
    })
}

fn boards(best_sellers: Board, most_viewed: Board) -> AnyView {
    let t = words();
    view! {
        <section>
            <SectionHead title=t.today_on_the_boards() href="/boards" link=t.all_boards() />
            <div class="boards">
                <LiveBoard by=Measure::Sales period=Period::Today first=best_sellers rows=api::ROWS />
                <LiveBoard by=Measure::Views period=Period::Today first=most_viewed rows=api::ROWS />
            </div>
        </section>
    }
    .into_any()
}

#[component]
fn Presence(here: Here, last_visit: Option<String>) -> impl IntoView {
    let (t, here) = (words(), following(Topic::Here, here));
    // The reader is here, whether or not Redis has heard yet.
    let count = move || match here.get().count {
        ..=1 => t.one_here_now().to_owned(),
        count => t.here_now(count),
    };
    view! {
        <p class="presence">
            <span class="pulse" translate="no">{count}</span>
            <span>{last_visit.map_or_else(|| t.first_visit().to_owned(), |when| t.last_visit(when))}</span>
        </p>
    }
}

#[component]
fn SectionHead(title: &'static str, href: &'static str, link: &'static str) -> impl IntoView {
    view! {
        <div class="section-head">
            <h2>{title}</h2>
            <a href=href>{link}</a>
        </div>
    }
}
