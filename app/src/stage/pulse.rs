//! The stage's own readings, which it asks for again and again: the room, the rate of orders, the audit.

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use model::workshop::Room;

use super::api::read_room;
use crate::admin::audit;
use crate::context::{shell, words};
use crate::ui::chart::columns;

const SECONDS_SHOWN: usize = 40;

#[derive(Clone, Copy)]
pub struct Pulse {
    pub room: RwSignal<Room>,
    /// Orders a second, oldest first.
    rates: RwSignal<Vec<i64>>,
    is_redis_up: RwSignal<bool>,
    /// Whether the books balance, and how many orders were checked.
    audit: RwSignal<Option<(bool, usize)>>,
}

impl Pulse {
    /// Starts from `room`, and stops with the page.
    pub fn start(room: Room) -> Self {
        let (rates, is_redis_up) = (RwSignal::new(vec![0; SECONDS_SHOWN]), RwSignal::new(true));
        let pulse =
            Self { room: RwSignal::new(room), rates, is_redis_up, audit: RwSignal::new(None) };
        shell().once_hydrated(move || {
            spawn_local(pulse.read_room());
            spawn_local(pulse.read_audit());
        });
        pulse
    }

    async fn read_room(self) {
        let mut before =
            (js_sys::Date::now(), self.room.try_with_untracked(|room| room.orders).unwrap_or(0));
        while !self.room.is_disposed() {
            TimeoutFuture::new(1000).await;
            let room = read_room().await.ok();
            let now = (js_sys::Date::now(), room.as_ref().map_or(before.1, |room| room.orders));
            let rate =
                ((now.1 - before.1).max(0) as f64 * 1000.0 / (now.0 - before.0)).round() as i64;
            before = now;
            self.rates.try_update(|rates| _ = (rates.remove(0), rates.push(rate)));
            self.is_redis_up.try_set(room.is_some());
            room.map(|room| self.room.try_set(room));
        }
    }

    async fn read_audit(self) {
        while !self.audit.is_disposed() {
            self.audit.try_set(audit().await.ok().map(|audit| (audit.ok, audit.orders)));
            TimeoutFuture::new(3000).await;
        }
    }

    pub fn panel(self) -> AnyView {
        let t = words();
        let chart = move || {
            let rates = self.rates.get();
            let most = rates.iter().copied().max().unwrap_or(0).max(10);
            columns(
                t.orders_a_second().into(),
                rates.into_iter().map(|rate| (rate.to_string(), rate)).collect(),
                most,
            )
        };
        let verdict = Memo::new(move |_| match (self.is_redis_up.get(), self.audit.get()) {
            (false, _) => ("verdict", t.redis_is_away().into()),
            (_, None) => ("verdict", t.checking_the_books().into()),
            (_, Some((false, _))) => ("verdict", t.books_do_not_balance().into()),
            (_, Some((true, orders))) => ("verdict good", t.books_balance(orders)),
        });
        view! {
            <div class="panel chart pulse-panel">
                <p class="figure"><b translate="no">{move || self.rates.read()[SECONDS_SHOWN - 1]}</b> " " {t.orders_a_second()}</p>
                {chart}
                <p class=move || verdict.get().0>{move || verdict.get().1}</p>
            </div>
        }
        .into_any()
    }
}
