use leptos::prelude::*;

use crate::workarounds::set_title;

#[component]
pub fn Heading(
    #[prop(into)] title: String,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    set_title(&title);
    view! {
        <div class="section-head">
            <h1>{title}</h1>
            <div class="actions">{children.map(|children| children())}</div>
        </div>
    }
}

/// Links that each put a value at the end of `href`.
#[component]
pub fn Segments(
    label: &'static str,
    href: String,
    chosen: String,
    choices: Vec<(&'static str, &'static str)>,
) -> impl IntoView {
    let link = |(value, text): (&str, &'static str)| {
        view! { <a href=format!("{href}{value}") aria-current=(value == chosen).then_some("page")>{text}</a> }
    };
    view! { <nav class="segments" aria-label=label>{choices.into_iter().map(link).collect_view()}</nav> }
}
