//! Ways around faults in Leptos 0.8. `end2end/safety.spec.ts` and `shell.spec.ts` test them.

use leptos::prelude::*;

/// Names the page. The server's `<Title>` does not escape its text.
pub fn set_title(page: &str) {
    let text = format!("{page} · {}", crate::shell::shell().name.get_value());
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

/// The URLs of the WASM files that each lazy function needs, by its name.
#[derive(Clone)]
pub struct ChunkFiles(pub std::sync::Arc<std::collections::HashMap<String, Vec<String>>>);

/// Only the server knows.
pub fn chunk_files(name: &str) -> Vec<String> {
    expect_context::<ChunkFiles>().0.get(name).cloned().unwrap_or_default()
}

/// Has the browser fetch a page's chunks along with the main WASM. Leptos does this itself, but
/// after an await, where it finds no context or another request's.
pub fn preload_chunk(name: &str) {
    #[cfg(feature = "ssr")]
    for href in chunk_files(name) {
        use leptos_meta::Link;
        _ = view! { <Link rel="preload" href as_="fetch" type_="application/wasm" crossorigin="" /> }.to_html();
    }
    _ = name;
}
