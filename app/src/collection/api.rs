use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::collection::Collection;
use model::form::Form;
use model::search::{Filter, Found};
use serde::{Deserialize, Serialize};

use crate::error::ApiError;

#[derive(Clone, Serialize, Deserialize)]
pub struct CollectionPage {
    pub collection: Collection,
    pub filter: Filter,
    pub found: Found,
}

#[server(endpoint = "page/collection", input = GetUrl)]
pub async fn load_collection(#[server(flatten)] form: Form) -> Result<CollectionPage, ApiError> {
    let caller = crate::caller::caller();
    let collection =
        caller.shop.collection(&form.required("slug", model::id::Handle::parse)?).await??;
    let filter = Filter::parse(&form.with("all", &collection.tag))?;
    let found = Found { facets: Vec::new(), ..caller.shop.find(&filter).await? };
    caller.describe_page(|| {
        let title = caller.language.pick(&collection.title, &collection.title_zh);
        crate::preview::list(&caller, &title, &collection.path(), &found)
            .with_picture(&collection.picture)
    });
    Ok(CollectionPage { collection, filter, found })
}
