//! The frame around the pages that are about the shopper: rewards, likes and people.

use leptos::prelude::*;
use leptos_router::hooks::use_location;
use model::form::Form;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::context::words;
use crate::error::ApiError;
use crate::ui::{Segments, address_form, page};

/// The first part of each of their paths.
pub const SECTIONS: &[&str] = &["checkin", "prizes", "wallet", "likes", "people", "packets"];

/// `query` names the parts of the address that `load` is given.
pub fn member_page<T, Load>(
    query: &'static [&'static str],
    load: fn(Form) -> Load,
    show: fn(T) -> AnyView,
) -> AnyView
where
    T: Clone + Serialize + DeserializeOwned + Send + Sync + 'static,
    Load: Future<Output = Result<T, ApiError>> + Send + 'static,
{
    framed(page(address_form(query), load, show))
}

fn framed(content: AnyView) -> AnyView {
    let (t, path) = (words(), use_location().pathname.get_untracked());
    let section = path.split('/').nth(1).unwrap_or_default();
    let names = [t.check_in(), t.prizes(), t.wallet(), t.likes(), t.people()];
    let choices = SECTIONS.iter().copied().zip(names).collect();
    view! {
        <div class="member"><Segments label=t.for_you() href="/".into() chosen=section.into() choices /></div>
        {content}
    }
    .into_any()
}
