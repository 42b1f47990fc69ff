//! The frame around the pages that are about the shopper: rewards, likes and people.

use leptos::prelude::*;
use leptos_router::hooks::use_location;
use model::feature::Feature;
use model::form::Form;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::context::{Shell, shell, words};
use crate::error::ApiError;
use crate::ui::{Segments, address_form, page};

/// The first part of each of their paths.
pub const SECTIONS: &[&str] = &["checkin", "prizes", "wallet", "likes", "people", "packets"];

/// What each section is part of. The wallet stays, since credit can always be spent.
const FEATURES: [Option<Feature>; 5] = [
    Some(Feature::Checkins),
    Some(Feature::Prizes),
    None,
    Some(Feature::Likes),
    Some(Feature::Likes),
];

/// Where the tab for them leads. `None` in a shop that has none of their features.
pub fn home(shell: Shell) -> Option<&'static str> {
    let homes = [
        (Feature::Checkins, "/checkin"),
        (Feature::Prizes, "/prizes"),
        (Feature::Likes, "/likes"),
        (Feature::Packets, "/wallet"),
    ];
    homes.into_iter().find(|(feature, _)| shell.has(*feature)).map(|(_, path)| path)
}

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
    let sections = SECTIONS.iter().copied().zip(names).zip(FEATURES);
    let choices = sections
        .filter(|(_, feature)| shell().features.allow(*feature))
        .map(|(choice, _)| choice)
        .collect();
    view! {
        <div class="member" hidden=home(shell()).is_none()><Segments label=t.for_you() href="/".into() chosen=section.into() choices /></div>
        {content}
    }
    .into_any()
}
