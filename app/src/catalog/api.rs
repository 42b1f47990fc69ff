use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::catalog::{Card, Listing, Product};
use model::form::Form;
use model::sale::Sale;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {crate::caller::caller, model::form::page_number, model::id::Handle};

use crate::problem::Problem;

#[server(endpoint = "product", input = GetUrl)]
pub async fn read_product(#[server(flatten)] form: Form) -> Result<Product, Problem> {
    Ok(caller().shop.product(&form.required("handle", Handle::parse)?).await??)
}

#[server(endpoint = "products", input = GetUrl)]
pub async fn list_products(#[server(flatten)] form: Form) -> Result<Listing, Problem> {
    Ok(caller().store().products(form.optional("page", page_number)?.unwrap_or(1)).await?)
}

#[server(endpoint = "recent", input = GetUrl)]
pub async fn recent_views() -> Result<Vec<Card>, Problem> {
    let caller = caller();
    Ok(caller.shop.recent(&caller.who).await?)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ProductPage {
    pub product: Product,
    pub sales: Vec<Sale>,
    pub recent: Vec<Card>,
}

/// Unlike `read_product`, this counts as a view.
#[server(endpoint = "page/product", input = GetUrl)]
pub async fn view_product(#[server(flatten)] form: Form) -> Result<ProductPage, Problem> {
    let (caller, handle) = (caller(), form.required("handle", Handle::parse)?);
    let (product, sales, mut recent) = tokio::try_join!(
        caller.shop.product(&handle),
        caller.store().current_sales(Some(&handle)),
        caller.shop.recent(&caller.who),
    )?;
    let product = product?;
    caller.shop.view(&caller.who, &handle).await?;
    recent.retain(|card| card.handle != handle);
    Ok(ProductPage { product, sales, recent })
}
