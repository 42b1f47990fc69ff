use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::brand::Brand;
use model::collection::Collection;
use model::content::{Content, PageLink};
use model::form::Form;
#[cfg(feature = "ssr")]
use {
    crate::caller::staff,
    model::collection::tag,
    model::form::flag,
    model::id::Handle,
    model::refusal::{Code, Refusal},
    model::staff::Permission::Manage,
};

use crate::error::ApiError;

#[server(endpoint = "admin/page/brand", input = GetUrl)]
pub async fn load_brand() -> Result<Form, ApiError> {
    Ok(staff(Manage)?.store().settings().brand.as_form())
}

#[server(endpoint = "admin/brand")]
pub async fn save_brand(#[server(flatten)] form: Form) -> Result<Brand, ApiError> {
    let admin = staff(Manage)?;
    admin.store().change_brand(&form.edited(&admin.store().settings().brand.as_form())?).await??;
    Ok(admin.store().settings().brand.clone())
}

/// The names of those that are on.
#[server(endpoint = "admin/page/features", input = GetUrl)]
pub async fn load_features() -> Result<Vec<String>, ApiError> {
    Ok(staff(Manage)?.store().settings().features.names().into_iter().map(String::from).collect())
}

#[server(endpoint = "admin/features")]
pub async fn switch_features(#[server(flatten)] form: Form) -> Result<Vec<String>, ApiError> {
    staff(Manage)?.store().switch_features(&form.edited(&Form::default())?).await??;
    load_features().await
}

#[server(endpoint = "admin/pages", input = GetUrl)]
pub async fn list_pages() -> Result<Vec<PageLink>, ApiError> {
    Ok(staff(Manage)?.store().settings().pages.clone())
}

/// `None` for one that has yet to be written.
#[server(endpoint = "admin/page/content", input = GetUrl)]
pub async fn load_content_form(#[server(flatten)] form: Form) -> Result<Option<Form>, ApiError> {
    let admin = staff(Manage)?;
    let Some(slug) = form.optional("slug", Handle::from_words)? else { return Ok(None) };
    Ok(admin.store().content(&slug).await?.ok().map(|content| content.as_form()))
}

/// A field that is not sent stays as it is. Gives `None` for a page that was removed.
#[server(endpoint = "admin/content")]
pub async fn save_content(#[server(flatten)] form: Form) -> Result<Option<Content>, ApiError> {
    let admin = staff(Manage)?;
    let slug_from = if form.text("slug").is_none_or(str::is_empty) { "title" } else { "slug" };
    let (store, slug) = (admin.store(), form.required(slug_from, Handle::from_words)?);
    admin.then_go_to("/admin/pages");
    if is_removed(&form)? {
        return Ok(store.remove_content(&slug).await?.map(|()| None)?);
    }
    let before = store.content(&slug).await?.ok().map(|content| content.as_form());
    let stored = before.clone().unwrap_or_default();
    let content =
        Content::parse(&stored.clone().overlaid(&form.edited(&stored)?).with("slug", slug))?;
    // The very same page is this form's own, sent again because its reply was lost.
    if is_new(&form) && before.is_some_and(|before| before != content.as_form()) {
        return Err(Refusal::about("slug", Code::NameTaken).into());
    }
    Ok(store.save_content(&content).await?.map(|()| Some(content))?)
}

#[server(endpoint = "admin/collections", input = GetUrl)]
pub async fn list_collections() -> Result<Vec<Collection>, ApiError> {
    Ok(staff(Manage)?.store().settings().collections.clone())
}

/// Its fields if it exists, and the tags that are not collections yet.
#[server(endpoint = "admin/page/collection", input = GetUrl)]
pub async fn load_collection_form(
    #[server(flatten)] form: Form,
) -> Result<(Option<Form>, Vec<String>), ApiError> {
    let (admin, tag) = (staff(Manage)?, form.optional("tag", tag)?);
    let (all, mut tags) = (&admin.store().settings().collections, admin.shop.tags_in_use().await?);
    tags.retain(|tag| all.iter().all(|collection| collection.tag != *tag));
    Ok((all.iter().find(|each| Some(&each.tag) == tag.as_ref()).map(Collection::as_form), tags))
}

#[server(endpoint = "admin/collection")]
pub async fn save_collection(
    #[server(flatten)] form: Form,
) -> Result<Option<Collection>, ApiError> {
    let (admin, tag) = (staff(Manage)?, form.required("tag", tag)?);
    let stored =
        || admin.store().settings().collections.iter().find(|each| each.tag == tag).cloned();
    let edited = form.edited(&stored().as_ref().map(Collection::as_form).unwrap_or_default())?;
    admin.store().change_collection(&tag, (!is_removed(&form)?).then_some(&edited)).await??;
    admin.then_go_to("/admin/collections");
    Ok(stored())
}

/// A field named `remove` would hide the form element's own method, so the pages say `removed`.
#[cfg(feature = "ssr")]
fn is_removed(form: &Form) -> Result<bool, Refusal> {
    Ok(form.optional("remove", flag)?.or(form.optional("removed", flag)?) == Some(true))
}

/// Whether it is the form for a new page, which must not overwrite one that has the same name.
#[cfg(feature = "ssr")]
fn is_new(form: &Form) -> bool {
    crate::typed::is_typed(form) && form.text("was_title").is_none()
}
