use leptos::prelude::*;
use model::board::DayChoice;

use crate::context::words;

/// Leads to `path` with a date in `name`: any, or the one before or after `day`.
#[component]
pub fn DayPicker(path: &'static str, name: &'static str, day: DayChoice) -> impl IntoView {
    let t = words();
    let link = |date: String, text: &'static str| view! { <a href=format!("{path}?{name}={date}") data-noscroll>{text}</a> };
    view! {
        <form class="actions day-picker" action=path>
            {link(day.before, t.day_before())}
            <input type="date" name=name value=day.date aria-label=t.day() required />
            <button class="secondary">{t.show_that_day()}</button>
            {day.after.map(|after| link(after, t.next_day()))}
        </form>
    }
    .into_any()
}
