//! The home page: the sale, the boards, and where the shopper left off.

mod api;
mod words;

use leptos::prelude::*;
use model::board::{Measure, Period};
use model::form::Form;
use model::live::{Here, Topic};

use self::api::{HomePage, home_page};
use crate::board::LiveBoard;
use crate::catalog::{CardGrid, ProductRow};
use crate::context::words;
use crate::live::following;
use crate::packet::packet_link;
use crate::sale::FeaturedSales;
use crate::suggestion::Suggested;
use crate::workarounds::set_title;

pub fn page() -> AnyView {
    crate::ui::page(
        Form::default,
        |_| home_page(),
        |home: HomePage| {
            let t = words();
            set_title(t.home());
            view! {
            <h1 class="visually-hidden">{crate::context::shell().name.get_value()}</h1>
            <Presence here=home.here last_visit=home.last_visit />
            <FeaturedSales sales=home.sales />
            {home.packets.into_iter().map(packet_link).collect_view()}
            <section>
                <SectionHead title=t.today_on_the_boards() href="/boards" link=t.all_boards() />
                <div class="boards">
                    <LiveBoard by=Measure::Sales period=Period::Today first=home.best_sellers rows=api::ROWS />
                    <LiveBoard by=Measure::Views period=Period::Today first=home.most_viewed rows=api::ROWS />
                </div>
            </section>
            <ProductRow title=t.recently_viewed() class="recent" cards=home.recent />
            <Suggested suggestions=home.suggestions />
            <section>
                <SectionHead title=t.new_in() href="/products" link=t.all_products() />
                <CardGrid cards=home.newest />
            </section>
        }
        .into_any()
        },
    )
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
