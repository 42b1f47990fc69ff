use leptos::prelude::*;

/// Lua or Rust, with its comments set apart.
pub fn source(file: &str, text: &str) -> AnyView {
    let line = |line: &str| {
        let is_comment = ["--", "//", "#!"].iter().any(|mark| line.trim_start().starts_with(mark));
        view! { <span class:comment=is_comment>{format!("{line}\n")}</span> }
    };
    view! {
        <pre class="source" role="group" aria-label=file.to_owned() tabindex="0" lang="en" translate="no">
            <code>{text.lines().map(line).collect_view()}</code>
        </pre>
    }
    .into_any()
}
