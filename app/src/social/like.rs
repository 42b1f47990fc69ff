use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::id::Handle;
use model::live::Topic;
use model::social::People;

use super::api::{Like, Likers, Likes, MyLikes, like, read_likers, read_likes};
use super::people_panel;
use crate::catalog::CardGrid;
use crate::context::words;
use crate::live::following;
use crate::member::member_page;
use crate::ui::{Empty, Heading, Pager, Sender, escaped};

#[component]
pub fn LikeButton(handle: Handle, first: Likes) -> impl IntoView {
    let (t, sender, is_liked) = (words(), Sender::new(), RwSignal::new(first.on));
    let likers = following(
        Topic::Likes(handle.clone()),
        People { count: first.count, people: first.people },
    );
    let send = sender.on_submit(move |form| {
        sender.send(like(form), move |Likes { count, people, on }| {
            is_liked.set(on);
            likers.set(People { count, people });
        });
    });
    let who = move || {
        let People { count, people } = likers.get();
        let first = t.nickname_of(&people.first()?.nickname);
        Some(if count > 1 { t.liked_by_many(first, count - 1) } else { t.liked_by(first) })
    };
    view! {
        <form class="like" method="post" action=Like::PATH on:submit=send>
            <input type="hidden" name="handle" value=handle.to_string() />
            <input type="hidden" name="on" value=move || (!is_liked.get()).to_string() />
            <button class="secondary icon-heart" aria-pressed=move || is_liked.get().to_string()>
                {t.like()} " " <span translate="no">{move || likers.read().count}</span>
            </button>
            <a class="muted" href=format!("/likes/{}", escaped(handle.as_str())) hidden=move || likers.read().count == 0>{who}</a>
        </form>
    }
    .into_any()
}

pub fn likes_page() -> AnyView {
    member_page(&["page"], read_likes, |MyLikes { items, page, has_more }| {
        let t = words();
        let list = match items.is_empty() {
            true => view! { <Empty icon="heart" text=t.no_likes() /> }.into_any(),
            false => view! { <CardGrid cards=items /> }.into_any(),
        };
        view! { <Heading title=t.my_likes() /> {list} <Pager path="/likes" page has_more /> }
            .into_any()
    })
}

pub fn likers_page() -> AnyView {
    member_page(&["handle"], read_likers, |Likers { label, likers }| {
        let (t, href) = (words(), label.handle.path());
        view! {
            <Heading title=t.title(&label)><a href=href>{t.about_the_product()}</a></Heading>
            {people_panel(t.who_likes_it(), likers)}
        }
        .into_any()
    })
}
