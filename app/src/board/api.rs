use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::board::{Board, DayChoice, Period};
use model::form::Form;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    crate::{caller::caller, preview::Preview, words::Words},
    model::board::{BoardQuery, Measure},
    model::refusal::Refusal,
};

use crate::error::ApiError;

#[server(endpoint = "board", input = GetUrl)]
pub async fn read_board(#[server(flatten)] form: Form) -> Result<Board, ApiError> {
    Ok(caller().shop.board(&BoardQuery::parse(&form)?).await??)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BoardsPage {
    pub period: Period,
    pub day: DayChoice,
    pub best_sellers: Board,
    pub most_viewed: Board,
}

#[server(endpoint = "page/boards", input = GetUrl)]
pub async fn load_boards(#[server(flatten)] form: Form) -> Result<BoardsPage, ApiError> {
    let (caller, period) =
        (caller(), form.optional("period", Period::parse)?.unwrap_or(Period::Today));
    caller.describe_page(|| Preview::named(&caller, Words(caller.language).boards(), "/boards"));
    let read = async |by| caller.shop.board(&BoardQuery::new(by, period.clone())).await;
    let (best_sellers, most_viewed) = tokio::try_join!(read(Measure::Sales), read(Measure::Views))?;
    let date = if let Period::Date(date) = &period { Some(date.as_str()) } else { None };
    let day = caller.store().day_choice(date).map_err(|error| Refusal::invalid("period", error))?;
    Ok(BoardsPage { best_sellers: best_sellers?, most_viewed: most_viewed?, period, day })
}
