use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::id::ShopperId;
use model::social::Profile;

use super::api::{Follow, follow, read_profile};
use super::people_panel;
use crate::account::sign_in_link;
use crate::context::{shell, words};
use crate::member::member_page;
use crate::ui::{ActionForm, Heading};

pub fn page() -> AnyView {
    member_page(&["id"], read_profile, |profile| {
        let (
            t,
            Profile {
                id,
                nickname,
                is_own,
                is_followed,
                follows_you,
                followers,
                following,
                mutual,
                in_common,
            },
        ) = (words(), profile);
        view! {
            <Heading title=t.nickname_of(&nickname)>
                {follows_you.then(|| view! { <span class="tag">{t.follows_you()}</span> })}
                {(!is_own).then(|| follow_button(id, is_followed))}
            </Heading>
            <div class="boards">
                {people_panel(t.followers(), followers)}
                {people_panel(t.following(), following)}
                {people_panel(t.mutual_follows(), mutual)}
                {(!is_own).then(|| people_panel(t.follows_in_common(), in_common))}
            </div>
        }
        .into_any()
    })
}

pub fn follow_button(person: ShopperId, is_followed: bool) -> AnyView {
    let (shell, t) = (shell(), words());
    if !shell.me.read_untracked().has_account {
        return view! { <a class="button secondary" href=sign_in_link(&person.path())>{t.follow()}</a> }.into_any();
    }
    view! {
        <ActionForm action=Follow::PATH send=follow then=move |()| shell.reload() class="">
            <input type="hidden" name="person" value=person.to_string() />
            <button class="secondary" name="on" value=(!is_followed).to_string()>{if is_followed { t.unfollow() } else { t.follow() }}</button>
        </ActionForm>
    }
    .into_any()
}
