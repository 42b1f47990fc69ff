//! The stage: what a workshop's projector shows, with the presenter's buttons.

mod api;
mod controls;
mod pulse;
mod words;

use leptos::prelude::*;
use model::board::{Measure, Period};
use model::form::Form;
use model::live::Topic;
use model::packet::Packet;
use model::sale::Sale;
use model::workshop::{Cue, Room};

use self::api::{Stage, load_stage};
use self::pulse::Pulse;
use crate::admin::sign_in_at;
use crate::board::LiveBoard;
use crate::context::{shell, words};
use crate::lesson::api::Lesson;
use crate::live::{following, watch};
use crate::packet::Grabs;
use crate::sale::{SaleHero, Winners};
use crate::ui::{escaped, page_or};
use crate::workarounds::set_title;

const BOARD_ROWS: usize = 4;

pub fn page() -> AnyView {
    let (shell, shown) = (shell(), StoredValue::new(shell().now.get_untracked()));
    if shell.is_workshop {
        watch(Topic::Cue, move |cue: Cue| {
            if cue.at > shown.get_value() {
                shown.set_value(cue.at);
                shell.reload();
            }
        });
    }
    // Outlives each change of scene.
    let units = StoredValue::new(None);
    page_or(
        Form::default,
        |_| load_stage(),
        move |stage| show(stage, units),
        |refusal| sign_in_at("/stage", refusal),
    )
}

fn show(
    Stage { room, sale, packet, lesson, lessons, best_sellers, most_viewed }: Stage,
    units: StoredValue<Option<String>>,
) -> AnyView {
    let (t, pulse) = (words(), Pulse::start(room));
    set_title(t.stage());
    let centre = sale.map(sale_panels).or(packet.map(packet_panels)).or(lesson.map(lesson_panel));
    view! {
        <div class="stage">
            {door(pulse.room)}
            <div class="stack centre">{centre.unwrap_or_else(|| view! { <p class="panel waiting">{t.stage_is_waiting()}</p> }.into_any())} {controls::lessons(pulse.room, lessons)}</div>
            <div class="stack side">
                <h2 class="visually-hidden">{t.live_rankings()}</h2>
                {pulse.panel()}
                <LiveBoard by=Measure::Sales period=Period::Today first=best_sellers rows=BOARD_ROWS />
                <LiveBoard by=Measure::Views period=Period::Today first=most_viewed rows=BOARD_ROWS />
            </div>
            {controls::buttons(pulse.room, units)}
        </div>
    }
    .into_any()
}

fn door(room: RwSignal<Room>) -> AnyView {
    let (t, address, names) = (
        words(),
        Memo::new(move |_| room.read().join_at.clone()),
        Memo::new(move |_| room.read().names.clone()),
    );
    let names = move || {
        names
            .get()
            .iter()
            .map(|name| view! { <li class="tag"><bdi>{t.nickname_of(name)}</bdi></li> })
            .collect_view()
    };
    view! {
        <div class="panel stack door">
            <h1>{t.scan_to_join()}</h1>
            <img class="qr" src=move || format!("/qr.svg?path=/&at={}", escaped(&address.read())) alt=t.qr_code() width="240" height="240" />
            <p class="address" translate="no">{move || address.read().trim_start_matches("http://").to_owned()}</p>
            {controls::addresses(room)}
            <p class="figure">
                <b translate="no">{move || room.read().joined}</b> " " {t.have_joined()} " "
                {move || Some(room.read().simulated).filter(|count| *count > 0).map(|count| t.and_simulated(count))}
            </p>
            <ul class="pills">{names}</ul>
        </div>
    }
    .into_any()
}

fn sale_panels(first: Sale) -> AnyView {
    let (t, sale) = (words(), Signal::from(following(Topic::Sale(first.id.clone()), first)));
    let total = Signal::derive(move || match sale.with(|sale: &Sale| sale.stock - sale.returned) {
        1 => t.one_in_the_sale(),
        _ => t.in_the_sale(),
    });
    let term = move |sign: &'static str, name: Signal<&'static str>, units: fn(&Sale) -> i64| {
        view! { <li class="figure" data-sign=sign><b translate="no">{move || sale.with(units)}</b> " " {name}</li> }
    };
    view! {
        <SaleHero sale>
            <ul class="figures equation">
                {term("", total, |sale| sale.stock - sale.returned)}
                {term("=", t.count_available().into(), |sale| sale.available)}
                {term("+", t.count_held().into(), |sale| sale.held)}
                {term("+", t.count_sold().into(), |sale| sale.sold)}
            </ul>
        </SaleHero>
        <Winners sale />
    }
    .into_any()
}

fn lesson_panel(Lesson { progress, try_it, .. }: Lesson) -> AnyView {
    let href = format!("/lessons/{}", progress.slug);
    view! { <div class="panel stack stage-lesson"><h2><a href=href>{progress.title}</a></h2> {crate::lesson::prose(&try_it)}</div> }.into_any()
}

fn packet_panels(first: Packet) -> AnyView {
    let (t, terms) = (words(), words().split_among(shell().money(first.total), first.count));
    let packet = following(Topic::Packet(first.id.clone()), first);
    view! { <div class="packet stack"><h2>{t.red_packet()}</h2><p class="lead">{terms}</p></div> <Grabs packet /> }.into_any()
}
