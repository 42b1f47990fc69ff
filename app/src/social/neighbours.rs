//! How a workshop's students find each other: by name, or by a QR code.

use leptos::prelude::*;
use model::social::Person;

use super::name_of;
use super::profile::follow_button;
use crate::account::sign_in_link;
use crate::context::{shell, words};
use crate::ui::escaped;

/// `profile` is the path of the reader's own.
pub fn panel(found: Vec<(Person, bool)>, name: String, profile: Option<String>) -> AnyView {
    let t = words();
    let row = |(person, is_followed): (Person, bool)| {
        let button = person.id.clone().map(|id| follow_button(id, is_followed));
        view! { <li><p>{name_of(person)}</p> <div class="actions">{button}</div></li> }
    };
    let own = match profile {
        Some(path) => view! {
            <p>{t.you_are_found_as(t.nickname_of(&shell().me.read_untracked().nickname))}</p>
            <img class="qr" src=format!("/qr.svg?path={}", escaped(&path)) alt=t.qr_code() width="240" height="240" />
        }
        .into_any(),
        None => view! { <a href=sign_in_link("/people")>{t.sign_in_to_be_found()}</a> }.into_any(),
    };
    view! {
        <div class="panel stack neighbours">
            <h2>{t.find_a_neighbour()}</h2>
            <form class="search" action="/people">
                <input type="search" name="name" value=name maxlength="100" aria-label=t.their_name() placeholder=t.their_name() />
                <button class="secondary">{t.find_them()}</button>
            </form>
            <ul class="rows spread">{found.into_iter().map(row).collect_view()}</ul>
            {own}
        </div>
    }
    .into_any()
}
