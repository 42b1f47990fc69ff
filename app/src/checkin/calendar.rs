use leptos::prelude::*;
use model::checkin::Month;

use crate::context::words;

#[component]
pub fn Calendar(month: Month) -> impl IntoView {
    let (t, Month { name, previous, next, starts_after, days, today }) = (words(), month);
    let link = |month: String, text: &'static str| view! { <a href=format!("/checkin?month={month}") data-noscroll>{text}</a> };
    let weekdays = t
        .weekdays()
        .split(' ')
        .map(|name| view! { <li aria-hidden="true"><small>{name}</small></li> });
    let day = |(number, is_done): (usize, bool)| {
        view! {
            <li class:done=is_done aria-current=(today == Some(number)).then_some("date")>
                {number}
                {is_done.then(|| view! { <span class="visually-hidden">{t.checked_in()}</span> })}
            </li>
        }
    };
    view! {
        <div class="panel stack">
            <div class="section-head">
                <h2>{name}</h2>
                <p class="actions muted">{link(previous, t.earlier())} {next.map(|next| link(next, t.later()))}</p>
            </div>
            <ol class="calendar">
                {weekdays.collect_view()}
                {(0..starts_after).map(|_| view! { <li aria-hidden="true"></li> }).collect_view()}
                {(1..).zip(days).map(day).collect_view()}
            </ol>
        </div>
    }
    .into_any()
}
