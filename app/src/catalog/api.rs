use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::catalog::{Card, Product};
use model::form::Form;
use model::sale::Sale;
use model::suggestion::Suggestions;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {crate::caller::caller, model::id::Handle, shop::showcase::Showcase};

use crate::error::ApiError;
use crate::social::Likes;

#[cfg(feature = "ssr")]
#[server(endpoint = "product", input = GetUrl)]
async fn read_product(#[server(flatten)] form: Form) -> Result<Product, ApiError> {
    Ok(caller().shop.product(&form.required("handle", Handle::parse)?).await??)
}

/// For a drop's page, which shows it over the grid.
#[server(endpoint = "page/piece", input = GetUrl)]
pub async fn read_piece(#[server(flatten)] form: Form) -> Result<Product, ApiError> {
    Ok(caller().shop.product_for_page(&form.required("handle", Handle::parse)?).await??)
}

#[server(endpoint = "recent", input = GetUrl)]
pub async fn recent_views() -> Result<Vec<Card>, ApiError> {
    let caller = caller();
    Ok(caller.shop.recent(&caller.who).await?)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ProductPage {
    pub product: Product,
    pub sales: Vec<Sale>,
    pub recent: Vec<Card>,
    pub likes: Likes,
    pub suggestions: Suggestions,
}

/// Unlike `read_product`, this counts as a view.
#[server(endpoint = "page/product", input = GetUrl)]
pub async fn view_product(#[server(flatten)] form: Form) -> Result<ProductPage, ApiError> {
    let (caller, handle) = (caller(), form.required("handle", Handle::parse)?);
    let Showcase { product, sales, likers, suggestions } = caller.shop.showcase(&handle).await??;
    if product.status == model::catalog::Status::Published {
        caller.describe_page(|| crate::preview::product(&caller, &product, &sales));
    }
    let (recent, is_liked) =
        tokio::try_join!(caller.shop.view_after(&caller.who, &handle), async {
            Ok(!caller.who.is_new && caller.store().is_liked(caller.shopper(), &handle).await?)
        })?;
    Ok(ProductPage {
        product,
        sales,
        recent,
        likes: Likes { count: likers.count, people: likers.people, on: is_liked },
        suggestions,
    })
}
