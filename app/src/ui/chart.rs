//! Charts are SVG, sized by attributes, since the pages allow no inline styles.

use leptos::prelude::*;
use leptos::svg;

/// A column for each value, with its text as a tooltip. One of `max` reaches the top.
pub fn columns(label: String, bars: Vec<(String, i64)>, max: i64) -> AnyView {
    let view_box = format!("0 0 {} 1000", bars.len().max(1) * 10);
    let column = |(index, (text, value)): (usize, (String, i64))| {
        let height = share(value, max, 1000);
        let rect = svg::rect()
            .attr("x", index * 10 + 1)
            .attr("width", 8)
            .attr("y", 1000 - height)
            .attr("height", height);
        rect.child(svg::title().child(text))
    };
    view! {
        <svg role="img" aria-label=label viewBox=view_box preserveAspectRatio="none">
            {bars.into_iter().enumerate().map(column).collect_view()}
        </svg>
    }
    .into_any()
}

/// Rounded up, so that anything at all can be seen.
pub fn share(value: i64, max: i64, of: i64) -> i64 {
    (value.max(0) as f64 / max.max(1) as f64 * of as f64).ceil() as i64
}
