//! A page that the merchant wrote.

mod words;

use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::form::Form;

use crate::context::{shell, words};
use crate::error::ApiError;
use crate::ui::address_form;
use crate::workarounds::set_title;

/// Its title and its HTML.
#[server(endpoint = "page/content", input = GetUrl)]
async fn load_content(#[server(flatten)] form: Form) -> Result<(String, String), ApiError> {
    let caller = crate::caller::caller();
    let content =
        caller.store().content(&form.required("slug", model::id::Handle::parse)?).await??;
    let title = caller.language.pick(&content.link.title, &content.link.title_zh);
    let html = import::markdown::to_html(&caller.language.pick(&content.body, &content.body_zh));
    caller.describe_page(|| {
        crate::preview::Preview::named(&caller, &title, &content.link.path()).about(&html)
    });
    Ok((title, html))
}

pub fn page() -> AnyView {
    crate::ui::page(address_form(&["slug"]), load_content, |(title, html)| {
        set_title(&title);
        view! { <article class="prose stack"><h1 dir="auto">{title}</h1> <div class="description" dir="auto" inner_html=html></div></article> }.into_any()
    })
}

/// For above an order's last button. It opens in a new tab, so that a hold's form stays as it is.
pub fn terms_link() -> Option<AnyView> {
    let (t, title) = (words(), shell().frame.read_value().terms.clone());
    (!title.is_empty()).then(|| view! { <p class="muted">{t.by_ordering()} <a href="/pages/terms" target="_blank">{title}</a></p> }.into_any())
}
