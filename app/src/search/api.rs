use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::catalog::Card;
use model::form::Form;
use model::refusal::Refusal;
use model::search::{Filter, Found};
use serde::{Deserialize, Serialize};

use crate::error::ApiError;
#[cfg(feature = "ssr")]
use crate::{caller::caller, preview, words::Words};

#[server(endpoint = "products", input = GetUrl)]
pub async fn list_products(#[server(flatten)] form: Form) -> Result<Found, ApiError> {
    Ok(caller().shop.find(&Filter::parse(&form)?).await?)
}

#[server(endpoint = "surprise")]
pub async fn surprise() -> Result<Card, ApiError> {
    let caller = caller();
    let card = caller.store().surprise().await?.ok_or(Refusal::not_found("handle"))?;
    caller.then_go_to(card.handle.path());
    Ok(card)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SearchPage {
    pub filter: Filter,
    pub found: Found,
    /// Why a part of the address was left out of `filter`.
    pub ignored: Option<Refusal>,
}

/// The page's prices are `from` and `to`, as people type them.
#[server(endpoint = "page/products", input = GetUrl)]
pub async fn load_search(#[server(flatten)] form: Form) -> Result<SearchPage, ApiError> {
    let (caller, mut form, mut ignored) = (caller(), form, None);
    let currency = caller.store().settings().currency.clone();
    let parse = |form: &Form| {
        let price = |name| form.optional(name, |text: &str| currency.parse(text));
        Ok::<_, Refusal>(Filter {
            min_price: price("from")?,
            max_price: price("to")?,
            ..Filter::parse(form)?
        })
    };
    loop {
        match parse(&form) {
            Ok(filter) => {
                let found = caller.shop.find(&filter).await?;
                // Every search and filter is another address for the same products.
                if form.fields().all(|(name, text)| name == "page" || text.is_empty()) {
                    caller.describe_page(|| {
                        preview::list(
                            &caller,
                            Words(caller.language).products(),
                            "/products",
                            &found,
                        )
                    });
                }
                return Ok(SearchPage { found, filter, ignored });
            }
            Err(refusal) => {
                form = form.keeping(|name| Some(name) != refusal.field.as_deref());
                ignored.get_or_insert(refusal);
            }
        }
    }
}
