use leptos::prelude::*;
use model::report::Bar;

use crate::ui::chart::{columns, share};

/// A column for each day or month, with its figure as a tooltip.
#[component]
pub fn Columns(
    title: &'static str,
    total: String,
    bars: Vec<Bar>,
    value: fn(&Bar) -> i64,
    show: impl Fn(i64) -> String,
) -> impl IntoView {
    let max = bars.iter().map(value).max().unwrap_or(0).max(1);
    let values = bars
        .iter()
        .map(|bar| (format!("{}: {}", bar.span, show(value(bar))), value(bar)))
        .collect();
    let span = |bar: Option<&Bar>| bar.map(|bar| bar.span.clone());
    view! {
        <figure class="panel chart">
            <figcaption><h2>{title}</h2><p class="price large">{total}</p></figcaption>
            <small>{show(max)}</small>
            {columns(title.into(), values, max)}
            <p class="sum"><small>{span(bars.first())}</small><small>{span(bars.last())}</small></p>
        </figure>
    }
    .into_any()
}

/// A figure with a bar beside it, in a table.
pub fn meter(class: &'static str, value: i64, max: i64) -> AnyView {
    view! {
        <span class=format!("meter {class}")>
            <svg aria-hidden="true"><rect height="100%" width=format!("{}%", share(value, max, 100)) /></svg>
            {value}
        </span>
    }
    .into_any()
}
