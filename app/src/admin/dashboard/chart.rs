//! Charts are SVG, sized by attributes, since the pages allow no inline styles.

use leptos::prelude::*;
use leptos::svg;
use model::report::Bar;

/// A column for each day or month, with its figure as a tooltip.
#[component]
pub fn Columns(
    title: &'static str,
    total: String,
    bars: Vec<Bar>,
    value: fn(&Bar) -> i64,
    show: impl Fn(i64) -> String,
) -> impl IntoView {
    let most = bars.iter().map(value).max().unwrap_or(0).max(1);
    let column = |(index, bar): (usize, &Bar)| {
        let height = share(value(bar), most, 1000);
        let rect = svg::rect()
            .attr("x", index * 10 + 1)
            .attr("width", 8)
            .attr("y", 1000 - height)
            .attr("height", height);
        rect.child(svg::title().child(format!("{}: {}", bar.span, show(value(bar)))))
    };
    let span = |bar: Option<&Bar>| bar.map(|bar| bar.span.clone());
    view! {
        <figure class="panel chart">
            <figcaption><h2>{title}</h2><p class="price large">{total}</p></figcaption>
            <small>{show(most)}</small>
            <svg role="img" aria-label=title viewBox=format!("0 0 {} 1000", bars.len() * 10) preserveAspectRatio="none">
                {bars.iter().enumerate().map(column).collect_view()}
            </svg>
            <p class="sum"><small>{span(bars.first())}</small><small>{span(bars.last())}</small></p>
        </figure>
    }
    .into_any()
}

/// A figure with a bar beside it, in a table.
pub fn meter(class: &'static str, value: i64, most: i64) -> AnyView {
    view! {
        <span class=format!("meter {class}")>
            <svg aria-hidden="true"><rect height="100%" width=format!("{}%", share(value, most, 100)) /></svg>
            {value}
        </span>
    }
    .into_any()
}

/// Rounded up, so that anything at all can be seen.
fn share(value: i64, most: i64, of: i64) -> i64 {
    (value.max(0) as f64 / most.max(1) as f64 * of as f64).ceil() as i64
}
