use leptos::prelude::*;

use crate::context::words;

#[component]
pub fn Pager(#[prop(into)] path: String, page: usize, has_more: bool) -> impl IntoView {
    let t = words();
    let link = move |page: usize, rel: &'static str, text: &'static str| {
        view! { <a class="button secondary" rel=rel href=format!("{path}{}page={page}", if path.contains('?') { '&' } else { '?' })>{text}</a> }
    };
    (page > 1 || has_more).then(|| {
        view! {
            <nav class="pager" aria-label=t.pages()>
                {(page > 1).then(|| link(page - 1, "prev", t.previous_page()))}
                <span>{t.page_number(page)}</span>
                {has_more.then(|| link(page + 1, "next", t.next_page()))}
            </nav>
        }
    })
}
