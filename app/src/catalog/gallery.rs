use leptos::html::Div;
use leptos::prelude::*;
use model::catalog::{Label, Product};

use crate::context::words;
use crate::ui::{HALF_PAGE, Picture};

/// Swiped through with no script. Each picture links to all its pixels, which `zoom.js` shows over the page.
#[component]
pub fn Gallery(
    product: Product,
    /// The picture to put first, such as that of the chosen variant. May be empty.
    lead: Signal<String>,
) -> impl IntoView {
    let (t, label, strip) = (words(), product.label(), NodeRef::<Div>::new());
    let (title, Product { pictures, alts, .. }) = (t.title(&label), product);
    Effect::watch(
        move || lead.get(),
        move |_, _, _| _ = strip.get_untracked().map(|strip| strip.set_scroll_left(0)),
        false,
    );
    let slides = move || {
        let lead = lead.get();
        let alt = |picture: &String| {
            let own =
                pictures.iter().position(|own| own == picture).and_then(|place| alts.get(place));
            own.filter(|text| !text.is_empty()).unwrap_or(&title).clone()
        };
        let ordered =
            [&lead].into_iter().chain(pictures.iter().filter(|picture| **picture != lead));
        let slide = |(place, picture): (usize, &String)| {
            view! {
                <a href=picture.clone() rel="external" data-zoom=t.dismiss()>
                    <Picture label=Label { picture: picture.clone(), ..label.clone() } alt=alt(picture) eager={place == 0} sizes=HALF_PAGE />
                </a>
            }
        };
        let slides: Vec<_> =
            ordered.filter(|picture| !picture.is_empty()).enumerate().map(slide).collect();
        if slides.is_empty() {
            view! { <Picture label=label.clone() /> }.into_any()
        } else {
            slides.into_any()
        }
    };
    view! { <div class="gallery" role="group" aria-label=t.pictures() node_ref=strip>{slides}</div> }.into_any()
}
