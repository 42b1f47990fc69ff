//! Recommendations, under a heading that says what they rest on.

mod words;

use leptos::prelude::*;
use model::suggestion::{Basis, Suggestions};

use crate::catalog::ProductRow;
use crate::context::words;

/// For a product, or without `handle` for the caller.
#[cfg(feature = "ssr")]
#[server(endpoint = "recommendations", input = leptos::server_fn::codec::GetUrl)]
async fn recommend(
    #[server(flatten)] form: model::form::Form,
) -> Result<Suggestions, crate::ApiError> {
    let caller = crate::caller::caller();
    Ok(match form.optional("handle", model::id::Handle::parse)? {
        Some(handle) => caller.shop.bought_together(&handle).await?,
        None => caller.shop.liked_by_followed(caller.shopper()).await?,
    })
}

#[component]
pub fn Suggested(suggestions: Suggestions) -> impl IntoView {
    let t = words();
    let title = match suggestions.basis {
        Basis::BoughtTogether => t.bought_together(),
        Basis::LikedByFollowed => t.liked_by_followed(),
        Basis::BestSellers => t.others_are_buying(),
    };
    view! { <ProductRow title class="suggested" cards=suggestions.items /> }
}
