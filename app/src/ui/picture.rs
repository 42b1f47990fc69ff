use leptos::prelude::*;
use model::catalog::Label;

use crate::context::words;

const TINTS: u32 = 6;

/// A product on its tinted tile, or its initial if it has no picture. The title is always beside
/// it, so it has no text of its own.
#[component]
pub fn Picture(label: Label, #[prop(optional)] eager: bool) -> impl IntoView {
    let hash = label
        .handle
        .as_str()
        .bytes()
        .fold(0_u32, |hash, byte| (hash * 31 + u32::from(byte)) % 1009);
    let content = if label.picture.is_empty() {
        let initial: String =
            words().0.pick(&label.title, &label.title_zh).chars().take(1).collect();
        view! { <span aria-hidden="true">{initial}</span> }.into_any()
    } else {
        let (loading, priority) = if eager { ("eager", "high") } else { ("lazy", "auto") };
        view! { <img loading=loading fetchpriority=priority src=label.picture alt="" width="256" height="256" /> }
            .into_any()
    };
    view! { <div class=format!("tile tint-{}", hash % TINTS)>{content}</div> }
}
