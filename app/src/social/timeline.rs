use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::catalog::Label;
use model::social::{Acquaintance, News, Story};

use super::api::{SharePurchases, Timeline, read_timeline, share_purchases};
use super::name_of;
use super::profile::follow_button;
use crate::context::{shell, words};
use crate::member::member_page;
use crate::suggestion::Suggested;
use crate::ui::{ActionForm, Heading};

pub fn page() -> AnyView {
    member_page(&["name"], read_timeline, show)
}

fn show(
    Timeline { news, times, may_know, suggestions, profile, shares_purchases, neighbours, name }: Timeline,
) -> AnyView {
    let (t, privacy) = (words(), profile.is_some().then(|| privacy(shares_purchases)));
    let none = news.is_empty().then(|| t.no_news());
    let neighbours = neighbours.map(|found| super::neighbours::panel(found, name, profile.clone()));
    view! {
        <Heading title=t.timeline()>{profile.map(|href| view! { <a href=href>{t.my_profile()}</a> })}</Heading>
        <div class="split">
            <div class="panel">
                <ol class="rows timeline">{news.into_iter().zip(times).map(item).collect_view()}</ol>
                <p class="muted">{none}</p>
            </div>
            <div class="stack">{neighbours} {(!may_know.is_empty()).then(|| acquaintances(may_know))} {privacy}</div>
        </div>
        <Suggested suggestions />
    }
    .into_any()
}

fn item((News { story, .. }, time): (News, String)) -> AnyView {
    let (shell, t) = (shell(), words());
    let link =
        |text: String, href: String| view! { <a class="title" href=href>{text}</a> }.into_any();
    let product = |label: Label| link(t.title(&label), label.handle.path());
    let (who, did, what) = match story {
        Story::Won { label, path } => (None, t.news_won(), link(t.title(&label), path)),
        Story::AboutToLapse { label, path } => {
            (None, t.news_about_to_lapse(), link(t.title(&label), path))
        }
        Story::Lapsed { label, path } => (None, t.news_lapsed(), link(t.title(&label), path)),
        Story::PacketRefunded { amount, path } => {
            (None, t.news_refunded(), link(shell.money(amount), path))
        }
        Story::Liked { who, label } => (Some(who), t.news_liked(), product(label)),
        Story::Bought { who, label } => (Some(who), t.news_bought(), product(label)),
        Story::Followed { who, whom } => (Some(who), t.news_followed(), name_of(whom)),
    };
    view! { <li><p>{who.map(name_of)} " " {did} " " {what} <small class="option">{time}</small></p></li> }.into_any()
}

fn acquaintances(may_know: Vec<Acquaintance>) -> AnyView {
    let t = words();
    let row = |Acquaintance { person, followed_by }| {
        let button = person.id.clone().map(|id| follow_button(id, false));
        let why = (followed_by > 0).then(|| t.followed_by(followed_by));
        view! { <li><p>{name_of(person)} <small class="option">{why}</small></p> <div class="actions">{button}</div></li> }
    };
    view! {
        <div class="panel stack may-know">
            <h2>{t.people_you_may_know()}</h2>
            <ul class="rows spread">{may_know.into_iter().map(row).collect_view()}</ul>
        </div>
    }
    .into_any()
}

fn privacy(is_shared: bool) -> AnyView {
    let (shell, t) = (shell(), words());
    view! {
        <ActionForm action=SharePurchases::PATH send=share_purchases then=move |_| shell.reload() class="panel stack">
            <h2>{t.my_purchases()}</h2>
            <p class="muted">{if is_shared { t.purchases_are_shown() } else { t.purchases_are_private() }}</p>
            <button class="secondary" name="on" value=(!is_shared).to_string()>{if is_shared { t.keep_private() } else { t.show_purchases() }}</button>
        </ActionForm>
    }
    .into_any()
}
