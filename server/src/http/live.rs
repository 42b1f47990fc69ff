//! The hub's frames as a stream of server-sent events, or one snapshot at a time for polling.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use app::caller::Caller;
use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header::{CONTENT_TYPE, SET_COOKIE};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures::StreamExt;
use futures::stream::{iter, unfold};
use model::live::Topic;
use model::refusal::Refusal;
use shop::live::Watch;
use tokio::time::{Instant, timeout_at};

use super::caller::{client, identify_as, language, query};
use super::cookies::{self, personalize};
use super::load::{self, Place, Places};
use super::{Shared, Site, admin, refusal};

/// Keeps proxies from closing a quiet stream, and its reader counted as here.
const HEARTBEAT: Duration = Duration::from_secs(25);

pub async fn stream(State(site): Shared, request: Parts) -> Response {
    answer(&site, &request, &site.load.streams, |caller, watch, place| {
        let Some(own) = site.load.own_streams.take(caller.shopper().clone()) else {
            return refusal::reply(caller.language, &load::too_busy());
        };
        // The stream keeps its places for as long as it lasts.
        let events = events(caller, watch)
            .inspect(move |_| _ = (&place, &own))
            .take_until(site.stopping.child_token().cancelled_owned());
        // The second asks nginx not to hold events back.
        let headers = [(CONTENT_TYPE.as_str(), "text/event-stream"), ("x-accel-buffering", "no")];
        (headers, Body::from_stream(events.map(Ok::<_, Infallible>))).into_response()
    })
    .await
}

pub async fn poll(State(site): Shared, request: Parts) -> Response {
    answer(&site, &request, &site.load.polls, |_, Watch { snapshot, .. }, _place| {
        let pairs: Vec<_> = snapshot.iter().map(|frame| (&frame.topic, &frame.json)).collect();
        Json(pairs).into_response()
    })
    .await
}

async fn answer(
    site: &Site,
    request: &Parts,
    places: &Places,
    send: impl FnOnce(Arc<Caller>, Watch, Place) -> Response,
) -> Response {
    let refuse = |refused| refusal::reply(language(request), &refused);
    let arrive = async {
        let admin = admin::of_request(site, request).await?;
        // The merchant's counts against no network's share.
        let place = places.take(admin.is_none().then(|| client(site, request)))?;
        Ok((identify_as(site, request, admin).await?, place))
    };
    let (caller, place) = match arrive.await {
        Ok(arrived) => arrived,
        Err(refused) => return refuse(refused),
    };
    let watch = watch(&caller, request).await;
    let response = watch.map_or_else(refuse, |watch| send(caller.clone(), watch, place));
    let mut response = personalize(site, &caller, response);
    // These run in the background, so a late reply could undo a sign-in.
    if cookies::read(request, cookies::SHOPPER).is_some() {
        response.headers_mut().remove(SET_COOKIE);
    }
    response
}

async fn watch(caller: &Caller, request: &Parts) -> Result<Watch, Refusal> {
    let topics = query(request).required("topics", Topic::parse_list)?;
    if topics.contains(&Topic::Cue) {
        caller.workshop()?;
    }
    caller.see();
    caller.shop.hub.watch(caller.shopper(), topics).await
}

/// Ends, and sends nothing more of the shopper's own, once they have been signed out.
fn events(caller: Arc<Caller>, watch: Watch) -> impl futures::Stream<Item = Bytes> {
    let frames = iter(watch.snapshot).chain(watch.changes);
    unfold((caller, frames, Instant::now() + HEARTBEAT), |(caller, mut frames, beat)| async move {
        let (event, is_personal, beat) = match timeout_at(beat, frames.next()).await {
            Ok(frame) => frame.map(|frame| (frame.event.clone(), frame.topic == "me", beat))?,
            Err(_) => (Bytes::from_static(b":\n\n"), true, Instant::now() + HEARTBEAT),
        };
        if is_personal {
            // Boxed, so that an idle stream does not carry a Redis call's state.
            Box::pin(caller.who.is_current(caller.store())).await.ok().filter(|is| *is)?;
            caller.see();
        }
        Some((event, (caller, frames, beat)))
    })
}
