use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::catalog::{Card, Label};
use model::form::Form;
use model::social::{Acquaintance, News, People, Person, Profile};
use model::suggestion::Suggestions;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    crate::caller::caller,
    model::catalog::PAGE_SIZE,
    model::form::{flag, page_number, single_line},
    model::id::{Handle, ShopperId},
    model::refusal::{Code, Refusal},
    model::social::LIKERS_NAMED,
    store::social::PEOPLE_SHOWN,
};

use crate::error::ApiError;

#[derive(Clone, Serialize, Deserialize)]
pub struct Likes {
    pub count: usize,
    /// A few of those who like it.
    pub people: Vec<Person>,
    /// Whether the caller is one of them.
    pub on: bool,
}

#[server(endpoint = "like")]
pub async fn like(#[server(flatten)] form: Form) -> Result<Likes, ApiError> {
    let (caller, handle, on) =
        (caller(), form.required("handle", Handle::parse)?, form.required("on", flag)?);
    caller.store().like(caller.shopper(), &handle, on).await??;
    let People { count, people } = caller.store().likers(&handle, LIKERS_NAMED).await?;
    Ok(Likes { count, people, on })
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Likers {
    pub label: Label,
    pub likers: People,
}

#[server(endpoint = "likers", input = GetUrl)]
pub async fn read_likers(#[server(flatten)] form: Form) -> Result<Likers, ApiError> {
    let (caller, handle) = (caller(), form.required("handle", Handle::parse)?);
    let label = caller.shop.product(&handle).await??.label();
    Ok(Likers { label, likers: caller.store().likers(&handle, PEOPLE_SHOWN).await? })
}

#[derive(Clone, Serialize, Deserialize)]
pub struct MyLikes {
    pub items: Vec<Card>,
    pub page: usize,
    pub has_more: bool,
}

#[server(endpoint = "likes", input = GetUrl)]
pub async fn read_likes(#[server(flatten)] form: Form) -> Result<MyLikes, ApiError> {
    let (caller, page) = (caller(), form.optional("page", page_number)?.unwrap_or(1));
    let handles =
        caller.store().likes(caller.shopper(), (page - 1) * PAGE_SIZE, PAGE_SIZE + 1).await?;
    let items = caller.store().cards(&handles[..handles.len().min(PAGE_SIZE)]).await?;
    Ok(MyLikes { items, page, has_more: handles.len() > PAGE_SIZE })
}

#[server(endpoint = "follow")]
pub async fn follow(#[server(flatten)] form: Form) -> Result<(), ApiError> {
    let (caller, whom) = (caller(), form.required("person", ShopperId::parse)?);
    Ok(caller.store().follow(caller.shopper(), &whom, form.required("on", flag)?).await??)
}

#[server(endpoint = "profile", input = GetUrl)]
pub async fn read_profile(#[server(flatten)] form: Form) -> Result<Profile, ApiError> {
    let caller = caller();
    let id = form.optional("id", ShopperId::parse)?.unwrap_or_else(|| caller.shopper().clone());
    Ok(caller.store().profile(caller.shopper(), &id).await??)
}

#[server(endpoint = "me/sharing")]
pub async fn share_purchases(#[server(flatten)] form: Form) -> Result<bool, ApiError> {
    let (caller, on) = (caller(), form.required("on", flag)?);
    if !caller.shopper().is_account() {
        return Err(Refusal::about("account", Code::SignInRequired).into());
    }
    caller.store().share_purchases(caller.shopper(), on).await?;
    Ok(on)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Timeline {
    pub news: Vec<News>,
    /// Of each of `news`.
    pub times: Vec<String>,
    pub may_know: Vec<Acquaintance>,
    pub suggestions: Suggestions,
    /// The path of the caller's own, if they have an account.
    pub profile: Option<String>,
    pub shares_purchases: bool,
    /// In a workshop: those who fit `name`, and whether the caller follows each.
    pub neighbours: Option<Vec<(Person, bool)>>,
    pub name: String,
}

#[server(endpoint = "timeline", input = GetUrl)]
pub async fn read_timeline(#[server(flatten)] form: Form) -> Result<Timeline, ApiError> {
    let caller = caller();
    let (store, shopper) = (caller.store(), caller.shopper());
    let (news, may_know, suggestions, shares_purchases) = tokio::try_join!(
        store.timeline(shopper),
        store.acquaintances(shopper),
        caller.shop.liked_by_followed(shopper),
        store.shares_purchases(shopper),
    )?;
    let times = news.iter().map(|news| store.shown_time(news.at)).collect();
    let profile = shopper.is_account().then(|| shopper.path());
    let (name, mut neighbours) =
        (form.optional("name", single_line(100))?.unwrap_or_default(), None);
    if let Ok(workshop) = caller.workshop() {
        let found: &mut Vec<_> = neighbours.insert(Vec::new());
        for person in workshop.neighbours(shopper, &name).await? {
            let is_followed = store.follows(shopper, person.id.as_ref().unwrap_or(shopper)).await?;
            found.push((person, is_followed));
        }
    }
    Ok(Timeline { news, times, may_know, suggestions, profile, shares_purchases, neighbours, name })
}
