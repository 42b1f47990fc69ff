//! The live boards.

mod api;
mod rows;
mod words;

use leptos::prelude::*;
use model::board::{DEFAULT_ROWS, Measure, Period};

use self::api::{BoardsPage, load_boards};
pub use self::rows::LiveBoard;
use crate::context::words;
use crate::ui::{DayPicker, address_form};
use crate::workarounds::set_title;

pub fn page() -> AnyView {
    crate::ui::page(
        address_form(&["period"]),
        load_boards,
        |BoardsPage { period, day, best_sellers, most_viewed }| {
            let t = words();
            set_title(t.boards());
            let tab = |(choice, text): (Period, &'static str)| {
                let href = format!("/boards?period={}", choice.as_str());
                view! { <a href=href aria-current=(choice == period).then_some("page")>{text}</a> }
            };
            let tabs = [
                (Period::Today, t.today()),
                (Period::Week, t.seven_days()),
                (Period::All, t.all_time()),
            ]
            .map(tab);
            view! {
                <div class="section-head">
                    <h1>{t.boards()}</h1>
                    <nav class="segments" aria-label=t.period()>{Vec::from(tabs)}</nav>
                </div>
                <DayPicker path="/boards" name="period" day />
                <h2 class="visually-hidden">{t.live_rankings()}</h2>
                <div class="boards">
                    <LiveBoard by=Measure::Sales period=period.clone() first=best_sellers rows=DEFAULT_ROWS />
                    <LiveBoard by=Measure::Views period first=most_viewed rows=DEFAULT_ROWS />
                </div>
            }
            .into_any()
        },
    )
}
