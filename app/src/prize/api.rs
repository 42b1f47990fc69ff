use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::form::Form;
use model::prize::{Drawn, Pool};
use model::shopper::Claimed;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    crate::caller::caller,
    model::id::{OperationId, PoolId},
    model::order::Order,
};

use crate::error::ApiError;

#[server(endpoint = "prize/draw")]
pub async fn draw_prize(#[server(flatten)] form: Form) -> Result<Drawn, ApiError> {
    let (caller, pool) = (caller(), form.required("pool", PoolId::parse)?);
    Ok(caller
        .store()
        .draw_prize(caller.shopper(), &pool, &form.required("op", OperationId::parse)?)
        .await??)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Prizes {
    pub pools: Vec<Pool>,
    pub tickets: i64,
    pub drawn: Vec<Drawn>,
    /// Of each of `drawn`.
    pub times: Vec<String>,
    /// Of those of `drawn` that won a product.
    pub orders: Vec<Claimed>,
    /// For the next draw, so that a double click draws once.
    pub op: String,
}

#[server(endpoint = "prizes", input = GetUrl)]
pub async fn read_prizes() -> Result<Prizes, ApiError> {
    let caller = caller();
    let (store, shopper) = (caller.store(), caller.shopper());
    let (pools, tickets, drawn) = tokio::try_join!(
        store.open_pools(),
        store.prize_tickets(shopper),
        store.prizes_drawn(shopper)
    )?;
    let times = drawn.iter().map(|drawn| store.shown_time(drawn.at)).collect();
    let ids: Vec<_> = drawn.iter().filter_map(|drawn| drawn.order.clone()).collect();
    let orders = store.any_orders(&ids).await?.into_iter();
    let orders = orders
        .map(|Order { id, number, state, expires_at, .. }| Claimed {
            pieces: Vec::new(),
            id,
            number,
            state,
            expires_at,
        })
        .collect();
    Ok(Prizes { pools, tickets, drawn, times, orders, op: store::random_token() })
}
