//! Where Leptos 0.8 would let a person's text become markup. `end2end/safety.spec.ts` tests both.

use leptos::prelude::*;

/// Names the page. The server's `<Title>` does not escape its text.
pub fn set_title(page: &str) {
    let text = format!("{page} · {}", crate::words::words().shop_name());
    #[cfg(feature = "ssr")]
    {
        let text = html_escape::encode_text(&text).into_owned();
        _ = view! { <leptos_meta::Title text /> };
    }
    #[cfg(not(feature = "ssr"))]
    document().set_title(&text);
}

/// For a `<textarea>`'s `inner_html`. The server does not escape its children.
pub fn textarea_content(text: &str) -> String {
    html_escape::encode_text(text).into_owned()
}
