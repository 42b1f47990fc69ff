use leptos::prelude::*;
use model::catalog::Label;
use model::picture::{Size, srcset};

use crate::context::words;

const TINTS: u32 = 6;
/// Less than a card's true width on a phone, whose densest screens would take a size four times as heavy.
const CARD: &str = "(max-width: 36rem) 110px, 270px";
pub const HALF_PAGE: &str = "(max-width: 48rem) 88vw, 35rem";

/// A product on its tinted tile, or its initial if it has no picture.
#[component]
pub fn Picture(
    label: Label,
    #[prop(optional)] eager: bool,
    #[prop(default = CARD)] sizes: &'static str,
    /// Left out where the title is beside it.
    #[prop(optional)]
    alt: String,
) -> impl IntoView {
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
        view! { <Photo address=label.picture eager sizes alt /> }.into_any()
    };
    view! { <div class=format!("tile tint-{}", hash % TINTS)>{content}</div> }
}

/// The stylesheet gives it its shape. `sizes` says how wide that is.
#[component]
pub fn Photo(
    address: String,
    eager: bool,
    sizes: &'static str,
    #[prop(optional)] alt: String,
) -> impl IntoView {
    let (loading, priority) = if eager { ("eager", "high") } else { ("lazy", "auto") };
    view! { <img loading=loading fetchpriority=priority sizes=sizes srcset=srcset(&address) src=Size::Medium.of(&address) alt=alt /> }
}
