use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::board::Board;
use model::catalog::Card;
use model::collection::Collection;
use model::form::Form;
use model::live::Here;
use model::packet::Packet;
use model::sale::Sale;
use model::suggestion::Suggestions;
use serde::{Deserialize, Serialize};

use crate::error::ApiError;

pub const ROWS: usize = 5;

#[derive(Clone, Serialize, Deserialize)]
pub struct HomePage {
    pub headline: String,
    pub picture: String,
    pub collections: Vec<Collection>,
    pub here: Here,
    pub last_visit: Option<String>,
    pub sales: Vec<Sale>,
    pub best_sellers: Board,
    pub most_viewed: Board,
    pub recent: Vec<Card>,
    pub newest: Vec<Card>,
    pub packets: Vec<Packet>,
    pub suggestions: Suggestions,
    /// `None` unless this is a demo that has one.
    pub has_crowd: Option<bool>,
}

#[server(name = LoadHomePage, endpoint = "page/home", input = GetUrl)]
pub async fn home_page() -> Result<HomePage, ApiError> {
    use model::board::{BoardQuery, Measure, Period};
    use model::feature::Feature;

    let caller = crate::caller::caller();
    let (shop, store) = (&caller.shop, caller.store());
    let settings = store.settings();
    let (brand, has) = (&settings.brand, |feature| settings.features.has(feature));
    let top = async |by| match has(Feature::Boards) {
        true => store.board(&BoardQuery { by, period: Period::Today, limit: ROWS }).await,
        false => Ok(Ok(Board::default())),
    };
    let (
        last_visit,
        count,
        sales,
        best_sellers,
        most_viewed,
        recent,
        mut listing,
        packets,
        suggestions,
    ) = tokio::try_join!(
        shop.last_visit(&caller.who),
        async { if has(Feature::Presence) { store.here_now().await } else { Ok(0) } },
        store.current_sales(None),
        top(Measure::Sales),
        top(Measure::Views),
        shop.recent(&caller.who),
        store.products(1),
        store.listed_packets(),
        shop.liked_by_followed(caller.shopper()),
    )?;
    listing.items.truncate(12);
    caller.describe_page(|| crate::preview::home(&caller, &listing.items));
    Ok(HomePage {
        headline: caller.language.pick(&brand.headline, &brand.headline_zh),
        picture: brand.home_picture.clone(),
        collections: settings
            .collections
            .iter()
            .filter(|each| !each.picture.is_empty())
            .cloned()
            .collect(),
        here: Here { count },
        last_visit: last_visit.map(|moment| store.shown_time(moment)),
        sales,
        best_sellers: best_sellers?,
        most_viewed: most_viewed?,
        recent,
        newest: listing.items,
        packets,
        suggestions,
        has_crowd: caller.crowd.as_ref().and_then(|crowd| crowd.is_on(shop)),
    })
}

#[server(endpoint = "demo/crowd")]
pub async fn switch_crowd(#[server(flatten)] form: Form) -> Result<bool, ApiError> {
    let (caller, on) = (crate::caller::caller(), form.required("on", model::form::flag)?);
    caller.crowd.as_ref().ok_or(model::refusal::Refusal::not_found("crowd"))?.switch(on);
    Ok(on)
}
