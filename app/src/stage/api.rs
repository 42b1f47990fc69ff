use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::board::Board;
use model::form::Form;
use model::packet::Packet;
use model::sale::Sale;
use model::workshop::{Room, StageAction};
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    crate::caller::{Caller, caller, owner},
    crate::lesson::LESSONS,
    crate::lesson::api::{index_of, list_lessons, open_lesson},
    model::board::{BoardQuery, Measure, Period},
    model::form::{choice, number, single_line},
    std::sync::Arc,
};

use crate::error::ApiError;
use crate::lesson::api::{Entry, Lesson};

/// Outside a workshop there is no stage, whoever asks.
#[cfg(feature = "ssr")]
fn presenter() -> Result<Arc<Caller>, ApiError> {
    caller().workshop()?;
    Ok(owner()?)
}

#[server(endpoint = "admin/room", input = GetUrl)]
pub async fn read_room() -> Result<Room, ApiError> {
    let presenter = presenter()?;
    Ok(presenter.workshop()?.room().await?)
}

#[server(endpoint = "admin/room/address")]
pub async fn choose_address(#[server(flatten)] form: Form) -> Result<Room, ApiError> {
    presenter()?.workshop()?.choose_address(&form.required("address", single_line(300))?)?;
    read_room().await
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Acted {
    pub act: StageAction,
    pub ms: u64,
    pub has_crowd: bool,
}

#[server(endpoint = "admin/stage")]
pub async fn act_on_stage(#[server(flatten)] form: Form) -> Result<Acted, ApiError> {
    let (presenter, act, began) =
        (presenter()?, form.required("act", choice)?, std::time::Instant::now());
    let units = match StageAction::takes_units(act) {
        true => form.optional("units", number(1..=model::packet::MAX_SHARES))?,
        false => None,
    };
    // In a task of its own, so that a presenter whose phone drops out does not leave half a reset.
    let acted = tokio::spawn(async move {
        let workshop = presenter.workshop()?;
        workshop.act(act, units).await??;
        Ok(Acted { act, ms: began.elapsed().as_millis() as u64, has_crowd: workshop.has_crowd() })
    });
    acted.await.map_err(|error| shop::Error::Io(error.into()))?
}

#[server(endpoint = "admin/room/lesson")]
pub async fn send_to_lesson(#[server(flatten)] form: Form) -> Result<(), ApiError> {
    let presenter = presenter()?;
    let lesson = &LESSONS[index_of(form.text("slug").unwrap_or_default())?];
    Ok(presenter.workshop()?.send_to_lesson(lesson.slug, lesson.signs).await?)
}

/// Cookies for `stampede crowd`.
#[cfg(feature = "ssr")]
#[server(endpoint = "admin/crowd")]
async fn let_crowd_in(#[server(flatten)] form: Form) -> Result<Vec<String>, ApiError> {
    Ok(owner()?.shop.simulated_cookies(form.required("count", number(1..=5000))? as usize)?)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Stage {
    pub room: Room,
    pub sale: Option<Sale>,
    pub packet: Option<Packet>,
    pub lesson: Option<Lesson>,
    pub lessons: Vec<Entry>,
    pub best_sellers: Board,
    pub most_viewed: Board,
}

#[server(endpoint = "admin/page/stage", input = GetUrl)]
pub async fn load_stage() -> Result<Stage, ApiError> {
    let presenter = presenter()?;
    let (store, room) = (presenter.store(), read_room().await?);
    let top = async |by| store.board(&BoardQuery::new(by, Period::Today)).await;
    let (cue, best_sellers, most_viewed) =
        tokio::try_join!(store.cue(), top(Measure::Sales), top(Measure::Views))?;
    let sale = match &cue.sale {
        Some(id) => store.sale(id).await?.ok(),
        None => None,
    };
    let packet = match &cue.packet {
        Some(id) => store.packet(id).await?.ok(),
        None => None,
    };
    let lesson = open_lesson(&presenter, &cue.lesson.unwrap_or_default()).await.ok();
    Ok(Stage {
        room,
        sale,
        packet,
        lesson,
        lessons: list_lessons().await?,
        best_sellers: best_sellers?,
        most_viewed: most_viewed?,
    })
}
