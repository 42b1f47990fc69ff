use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::catalog::{Card, Product};
use model::form::Form;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    super::fields::{edits, shown},
    crate::caller::staff,
    crate::typed::{Rows, in_api_units, is_typed},
    model::catalog::{Adjustment, ProductEdit, Status, VARIANT_FIELDS},
    model::form::{choice, page_number},
    model::id::Handle,
    model::refusal::{Code, Refusal},
    model::staff::Permission,
};

use crate::error::ApiError;

#[server(endpoint = "admin/product")]
pub async fn save_product(#[server(flatten)] form: Form) -> Result<Product, ApiError> {
    let admin = staff(Permission::Manage)?;
    let (store, currency) = (admin.store(), &admin.store().settings().currency);
    let mut form = in_api_units(form, store, currency)?;
    if form.text("was_title").is_some() {
        form = edits(
            &form,
            &store.any_product(&form.required("handle", Handle::parse)?).await??,
            currency,
        )?;
    } else if is_typed(&form) {
        // The page for a new product, which must not overwrite one that has the same name.
        let source = if form.text("handle").is_none_or(str::is_empty) { "title" } else { "handle" };
        let handle = form.required(source, Handle::from_words)?;
        if store.description(&handle).await?.is_some() {
            return Err(Refusal::about("handle", Code::NameTaken).into());
        }
        form = form.with("handle", handle);
    }
    let is_filled = |cell: &dyn Fn(&str) -> String| {
        VARIANT_FIELDS
            .iter()
            .any(|name| !["position", "counted"].contains(name) && !cell(name).is_empty())
    };
    let rows = Rows::keep(form, VARIANT_FIELDS, is_filled)?;
    let locate = |refusal| rows.locate(refusal, VARIANT_FIELDS);
    let edit = ProductEdit::parse(&rows.form).map_err(locate)?;
    Ok(admin.shop.save_product(edit).await?.map_err(locate)?)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Stock {
    pub variant: model::id::VariantId,
    pub available: i64,
}

#[server(endpoint = "admin/stock")]
pub async fn adjust_stock(#[server(flatten)] form: Form) -> Result<Stock, ApiError> {
    let (admin, adjustment) = (staff(Permission::Manage)?, Adjustment::parse(&form)?);
    let adjust = async { Ok(admin.store().adjust_stock(&adjustment).await??) };
    Ok(Stock { available: admin.once("stock", &form, adjust).await?, variant: adjustment.variant })
}

/// With the fields of its form, and how many wait for it to be back. `None` without a handle, for a new product.
#[server(endpoint = "admin/page/product", input = GetUrl)]
pub async fn load_product(
    #[server(flatten)] form: Form,
) -> Result<Option<((Product, Form), usize)>, ApiError> {
    let admin = staff(Permission::View)?;
    let Some(handle) = form.optional("handle", Handle::parse)? else { return Ok(None) };
    let product = admin.store().any_product(&handle).await??;
    let fields = shown(&product, &admin.store().settings().currency);
    Ok(Some(((product, fields), crate::admin::mail::count_waiting(form).await?.reminders)))
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Found {
    pub total: usize,
    pub page: usize,
    pub items: Vec<Card>,
    pub has_more: bool,
}

/// Drafts too. Archived products only when they are asked for.
#[server(endpoint = "admin/products", input = GetUrl)]
pub async fn find_products(#[server(flatten)] form: Form) -> Result<Found, ApiError> {
    const SHOWN: usize = 50;

    let (admin, page) =
        (staff(Permission::View)?, form.optional("page", page_number)?.unwrap_or(1));
    let (status, text) =
        (form.optional("status", choice::<Status>)?, form.text("q").unwrap_or("").to_lowercase());
    let mut entries = admin.store().catalog_index().await?;
    entries.retain(|entry| {
        let words =
            format!("{} {} {} {}", entry.handle, entry.title, entry.title_zh, entry.skus.join(" "))
                .to_lowercase();
        status.map_or(entry.status != Status::Archived, |status| entry.status == status)
            && text.split_whitespace().all(|word| words.contains(word))
    });
    let handles: Vec<_> = entries
        .iter()
        .skip((page - 1) * SHOWN)
        .take(SHOWN)
        .map(|entry| entry.handle.clone())
        .collect();
    let items = admin.store().any_cards(&handles).await?;
    Ok(Found { total: entries.len(), page, items, has_more: page * SHOWN < entries.len() })
}
