use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::board::Board;
use model::catalog::Card;
use model::live::Here;
use model::packet::Packet;
use model::sale::Sale;
use model::suggestion::Suggestions;
use serde::{Deserialize, Serialize};

use crate::error::ApiError;

pub const ROWS: usize = 5;

#[derive(Clone, Serialize, Deserialize)]
pub struct HomePage {
    pub here: Here,
    pub last_visit: Option<String>,
    pub sales: Vec<Sale>,
    pub best_sellers: Board,
    pub most_viewed: Board,
    pub recent: Vec<Card>,
    pub newest: Vec<Card>,
    pub packets: Vec<Packet>,
    pub suggestions: Suggestions,
}

#[server(name = LoadHomePage, endpoint = "page/home", input = GetUrl)]
pub async fn home_page() -> Result<HomePage, ApiError> {
    use model::board::{BoardQuery, Measure, Period};

    let caller = crate::caller::caller();
    let (shop, store) = (&caller.shop, caller.store());
    let top = async |by| store.board(&BoardQuery { by, period: Period::Today, limit: ROWS }).await;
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
        store.here_now(),
        store.current_sales(None),
        top(Measure::Sales),
        top(Measure::Views),
        shop.recent(&caller.who),
        store.products(1),
        store.listed_packets(),
        shop.liked_by_followed(caller.shopper()),
    )?;
    listing.items.truncate(12);
    Ok(HomePage {
        here: Here { count },
        last_visit: last_visit.map(|moment| store.wall_time(moment)),
        sales,
        best_sellers: best_sellers?,
        most_viewed: most_viewed?,
        recent,
        newest: listing.items,
        packets,
        suggestions,
    })
}
