//! Likes, profiles and the timeline.

mod api;
mod like;
mod neighbours;
mod profile;
mod timeline;
mod words;

use leptos::prelude::*;
use model::social::{People, Person};

pub use self::api::Likes;
pub use self::like::{LikeButton, likers_page, likes_page};
pub use self::profile::page as profile_page;
pub use self::timeline::page as timeline_page;
use crate::context::words;

/// A nickname, which leads to the profile if there is one.
pub fn name_of(Person { id, nickname }: Person) -> AnyView {
    let name = words().nickname_of(&nickname);
    match id {
        Some(id) => {
            view! { <a class="person clipped" href=id.path()><bdi>{name}</bdi></a> }.into_any()
        }
        None => view! { <bdi class="clipped">{name}</bdi> }.into_any(),
    }
}

fn people_panel(title: &'static str, People { count, people }: People) -> AnyView {
    let (t, unnamed) = (words(), count.saturating_sub(people.len()));
    view! {
        <div class="panel stack">
            <h2>{title} " " <span class="tag">{count}</span></h2>
            <ul class="rows">{people.into_iter().map(|person| view! { <li>{name_of(person)}</li> }).collect_view()}</ul>
            <p class="muted">{if count == 0 { Some(t.nobody_yet().into()) } else { (unnamed > 0).then(|| t.and_more(unnamed)) }}</p>
        </div>
    }
    .into_any()
}
