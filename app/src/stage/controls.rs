use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::workshop::{Room, StageAction};

use super::api::{
    ActOnStage, Acted, ChooseAddress, SendToLesson, act_on_stage, choose_address, send_to_lesson,
};
use crate::context::{shell, words};
use crate::lesson::api::Entry;
use crate::ui::{ActionForm, Confirm};

pub fn buttons(room: RwSignal<Room>, units: StoredValue<Option<String>>) -> AnyView {
    let (shell, t) = (shell(), words());
    let tell = move |Acted { act, ms, has_crowd }| match act {
        StageAction::Kill => shell.announce(&t.redis_is_back(ms)),
        StageAction::Reset => shell.announce(&t.was_reset(ms)),
        StageAction::Midnight => shell.announce(t.a_new_day()),
        StageAction::Lapse => shell.announce(t.holds_have_lapsed()),
        StageAction::Crowd => room.update(|room| room.has_crowd = has_crowd),
        StageAction::Rush | StageAction::Draw | StageAction::Drop | StageAction::Packet => {}
    };
    let button = move |act: &'static str, text: &'static str| view! { <button class="secondary" name="act" value=act formnovalidate>{text}</button> };
    let shown = units.get_value().unwrap_or(room.read_untracked().units.to_string());
    view! {
        <ActionForm action=ActOnStage::PATH send=act_on_stage then=tell class="actions stage-controls">
            <label>
                {t.units_or_shares()}
                <input type="number" name="units" value=shown on:input=move |event| units.set_value(Some(event_target_value(&event))) min="1" max="1000" />
            </label>
            <button name="act" value="rush">{t.start_a_rush()}</button>
            <button name="act" value="draw">{t.start_a_draw()}</button>
            <button name="act" value="drop" formnovalidate>{t.start_a_drop()}</button>
            <button name="act" value="packet">{t.throw_a_packet()}</button>
            <button class="secondary" name="act" value="crowd" formnovalidate>{move || if room.read().has_crowd { t.stop_the_crowd() } else { t.add_a_crowd() }}</button>
            {button("lapse", t.lapse_all_holds())}
            {button("midnight", t.jump_to_midnight())}
            {room.read_untracked().can_kill.then(|| button("kill", t.kill_redis()))}
            <Confirm text=t.reset() warning=t.reset_warning()>{button("reset", t.yes_reset())}</Confirm>
            <a class="muted" href="/lab">{t.lab()}</a>
            <a class="muted" href="/lessons">{t.lessons()}</a>
        </ActionForm>
    }
    .into_any()
}

/// How far the room has got, and the way to send it on.
pub fn lessons(room: RwSignal<Room>, lessons: Vec<Entry>) -> AnyView {
    let (t, current) = (words(), room.read_untracked().lesson.clone().map(|lesson| lesson.slug));
    let number = lessons
        .iter()
        .find(|entry| Some(&entry.slug) == current.as_ref())
        .map_or(0, |entry| entry.number);
    let done = move || {
        room.with(|room| Some(t.have_done_lesson(room.lesson.as_ref()?.done, room.joined, number)))
    };
    let option = move |entry: Entry| {
        view! { <option value=entry.slug selected={entry.number == number + 1}>{format!("{}. {}", entry.number, entry.title)}</option> }
    };
    view! {
        <ActionForm action=SendToLesson::PATH send=send_to_lesson then=|()| () class="panel actions room-lesson">
            <b role="status">{done}</b>
            <select name="slug" aria-label=t.next_lesson()>{lessons.into_iter().map(option).collect_view()}</select>
            <button class="secondary">{t.send_the_room()}</button>
        </ActionForm>
    }
    .into_any()
}

/// For a laptop that has several.
pub fn addresses(room: RwSignal<Room>) -> AnyView {
    let (t, all) = (words(), room.read_untracked().addresses.clone());
    let has_one = all.len() < 2;
    let button = |address: String| view! { <button class="secondary" name="address" value=address.clone()>{address.clone()}</button> };
    view! {
        <details hidden=has_one>
            <summary>{t.another_address()}</summary>
            <ActionForm action=ChooseAddress::PATH send=choose_address then=move |latest| room.set(latest) class="actions">
                {all.into_iter().map(button).collect_view()}
            </ActionForm>
        </details>
    }
    .into_any()
}
