use leptos::prelude::*;

/// Asks before something final, with or without JavaScript. `children` are what does it.
#[component]
pub fn Confirm(text: &'static str, warning: &'static str, children: Children) -> impl IntoView {
    view! {
        <details class="confirm">
            <summary>{text}</summary>
            <div class="stack"><p class="muted">{warning}</p> {children()}</div>
        </details>
    }
    .into_any()
}
