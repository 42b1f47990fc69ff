//! What each topic reads, and how often when no event asks for it.

use std::time::Duration;

use model::Millis;
use model::board::{BoardQuery, Measure, Period};
use model::catalog::Offer;
use model::counts::{Counts, outline};
use model::drop::DropState;
use model::feature::Feature;
use model::live::{Here, Tick, Topic};
use model::refusal::{Code, Refusal};
use model::shopper::{Me, Participation, Ticket};
use model::social::LIKERS_NAMED;
use serde::Serialize;
use store::{Outcome, Store};

use super::Channel;

const A_DAY_MS: Millis = 24 * 3_600_000;

pub(super) struct Reading {
    pub json: String,
    pub good_for: Duration,
}

/// Views, visitors, likes, packets, prizes, midnight and the places on a waiting list are read by the clock, not on events.
pub(super) async fn read(store: &Store, (topic, shopper): &Channel) -> Outcome<Reading> {
    match (topic, shopper) {
        _ if !store.settings().features.allow(Feature::of_topic(topic)) => {
            Ok(Err(Code::NotFound.into()))
        }
        (Topic::Clock, _) => {
            let (now, day_ends_at) = (store.read_clock().await?, store.today().ends_at);
            encode(Ok(Tick { now, day_ends_at }), (day_ends_at - now).clamp(0, 5000))
        }
        (Topic::Here, _) => encode(Ok(Here { count: store.here_now().await? }), 750),
        (Topic::Sales, _) => encode(Ok(store.current_sales(None).await?), 5000),
        (Topic::Sale(id), _) => encode(store.sale(id).await?, 5000),
        (Topic::Counts(id), _) => encode(store.sale(id).await?.map(|sale| Counts::of(&sale)), 5000),
        (Topic::Outline(id), _) => encode(store.sale(id).await?.map(outline), 5000),
        (Topic::Drop(id), _) => {
            let state =
                store.sale(id).await?.map(|sale| (DropState::of(&sale), sale.opens_at - sale.now));
            let to_opening = state.as_ref().ok().map(|(_, ms)| *ms).filter(|ms| *ms > 0);
            encode(state.map(|(state, _)| state), to_opening.unwrap_or(5000).min(5000))
        }
        (Topic::Product(handle), _) => encode(store.product(handle).await?, 2000),
        (Topic::Offer(handle), _) => {
            encode(Ok(store.product(handle).await?.map(Offer::from).unwrap_or_default()), 2000)
        }
        (Topic::Order(id), _) => encode(store.revision_of(id).await?, A_DAY_MS),
        (Topic::Board(by, period), _) => {
            let good_for_ms = match (by, period) {
                (_, Period::Date(_)) => 5000,
                (Measure::Views, _) => 400,
                (Measure::Sales, _) => 750,
            };
            encode(store.board(&BoardQuery::new(*by, period.clone())).await?, good_for_ms)
        }
        (Topic::Cue, _) => encode(Ok(store.cue().await?), 300),
        (Topic::Likes(handle), _) => encode(Ok(store.likers(handle, LIKERS_NAMED).await?), 750),
        (Topic::Packet(id), _) => encode(store.packet(id).await?, 400),
        (Topic::Pool(id), _) => encode(store.pool(id).await?, 400),
        (Topic::Me, Some(shopper)) => {
            let me = store.me(shopper).await?;
            encode(Ok(&me), until_a_place_changes(&me, store.now()))
        }
        (Topic::Me, None) => Ok(Err(Code::Forbidden.into())),
    }
}

/// Telling everyone on a long waiting list of each step would swamp Redis. So a place is read less often
/// the further back it is, and a list of 10,000 costs under 2,000 reads a second. Getting a hold is
/// an event of the shopper's own, and is told at once.
fn until_a_place_changes(me: &Me, now: Millis) -> Millis {
    let wait = |ticket: &Ticket| {
        let by_place = ticket.place.map_or(A_DAY_MS, |place| 500 + 2 * place);
        by_place.min((ticket.changes_at - now).max(500))
    };
    me.standings
        .iter()
        .filter_map(Participation::waiting_ticket)
        .map(wait)
        .min()
        .unwrap_or(A_DAY_MS)
}

fn encode(reply: Result<impl Serialize, Refusal>, good_for_ms: Millis) -> Outcome<Reading> {
    let good_for = Duration::from_millis(good_for_ms.unsigned_abs());
    Ok(match reply {
        Ok(reply) => Ok(Reading { json: serde_json::to_string(&reply)?, good_for }),
        Err(refusal) => Err(refusal),
    })
}
