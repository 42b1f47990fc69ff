//! A drop's page: a grid of pieces, in which nothing moves, and a bar with the shopper's own.

mod bar;
mod detail;
mod grid;
mod marks;
mod words;

use leptos::prelude::*;
use leptos::task::spawn_local;
use model::drop::DropState;
use model::form::Form;
use model::id::VariantId;
use model::live::Topic;
use model::sale::{Phase, Sale};
use model::shopper::Participation;

use super::api::{SalePage, load_sale};
use super::hero::{SaleClock, StockBar, phase_of};
use super::panel::{Step, prepare_to_buy, step};
use super::{Rules, draw_check};
use crate::account::sign_in_link;
use crate::context::{shell, words};
use crate::live::following;
use crate::ui::time::{device_time, device_zone};
use crate::ui::{HALF_PAGE, Photo};

/// What the parts of the page share.
#[derive(Clone, Copy)]
struct Scene {
    /// Its counts follow `state`. Its pieces are as they were read.
    sale: RwSignal<Sale>,
    state: RwSignal<DropState>,
    phase: Memo<Phase>,
    own: Memo<Option<Participation>>,
    /// Whether the page was loaded before the opening. What was there then keeps its room.
    is_early: bool,
}

impl Scene {
    /// In their hold, or their order.
    fn own_pieces(self) -> Vec<VariantId> {
        let order = self.own.get().and_then(|own| own.order);
        order.filter(|order| order.state.is_live()).map(|order| order.pieces).unwrap_or_default()
    }
}

pub fn page(first: SalePage) -> AnyView {
    let (id, shell) = (first.sale.id.clone(), shell());
    let latest = following(Topic::Drop(id.clone()), DropState::of(&first.sale));
    let is_early = first.sale.now < first.sale.opens_at;
    let read = RwSignal::new(first);
    shell.once_hydrated(prepare_to_buy);

    // An edit, or the showing of what was secret, changes more than the topic has.
    let is_reading = StoredValue::new(false);
    Effect::new(move || {
        let (latest, shown) = (latest.get(), DropState::of(&read.read_untracked().sale));
        if latest.revision > shown.revision || latest.secrets < shown.secrets {
            // The answer may be from a cache, so it is asked for at each tick until it is new.
            shell.now.track();
            if is_reading.get_value() {
                return;
            }
            let request = load_sale(Form::default().with("id", &id));
            is_reading.set_value(true);
            spawn_local(async move {
                let fresh = request.await.ok().filter(|page| {
                    DropState::of(&page.sale).secrets != shown.secrets
                        || page.sale.revision != shown.revision
                });
                fresh.map(|page| read.try_set(page));
                is_reading.try_set_value(false);
            });
        }
    });
    (move || {
        let page = read.get();
        untrack(|| shown(page, latest, is_early))
    })
    .into_any()
}

fn shown(
    SalePage { sale: first, opens, closes, zone }: SalePage,
    latest: RwSignal<DropState>,
    is_early: bool,
) -> AnyView {
    let (shell, id) = (shell(), first.id.clone());
    let (sale, state) = (RwSignal::new(first.clone()), RwSignal::new(DropState::of(&first)));
    let own = Memo::new(move |_| shell.me.read().participation_in(&id).cloned());
    let scene = Scene { sale, state, phase: phase_of(sale.into()), own, is_early };
    Effect::new(move || {
        let latest = latest.get();
        if latest.fits(&state.read_untracked()) {
            sale.update(|sale| latest.update(sale));
            state.set(latest);
        }
    });
    view! {
        {head(scene, opens.clone(), zone.clone())}
        {grid::view(scene)}
        <div class="split">
            <Rules sale=first opens closes zone />
            {draw_check(sale.into())}
        </div>
        {bar::view(scene)}
    }
    .into_any()
}

fn head(Scene { sale, phase, own, is_early, .. }: Scene, opens: String, zone: String) -> AnyView {
    let (shell, t, Sale { id, label, mode, about, limit, opens_at, .. }) =
        (shell(), words(), sale.get_untracked());
    let opening = move || match shell.is_hydrated.get().then(device_zone).flatten() {
        Some(own_zone) => t.opens_at_in(device_time(opens_at), own_zone),
        None => t.opens_at_in(&opens, &zone),
    };
    let step =
        Memo::new(move |_| step(&sale.read(), own.get().as_ref(), &shell.me.read(), phase.get()));
    let path = id.path();
    let gate = move || {
        let link = |text, href, action| {
            view! { <p>{text}</p> <a class="button" href=href>{action}</a> }.into_any()
        };
        Some(match step.get() {
            Step::SignIn => link(t.accounts_only(), sign_in_link(&path), t.sign_in_or_register()),
            Step::Verify => {
                link(t.mailboxes_only(), format!("/email?next={path}"), t.verify_your_address())
            }
            Step::Removed => view! { <p class="outcome">{t.entry_was_removed()}</p> }.into_any(),
            _ => return None,
        })
    };
    let is_a_pieces = |piece: &model::sale::SaleVariant| {
        piece.label.as_ref().is_some_and(|own| own.picture == label.picture)
    };
    let has_own_picture =
        !label.picture.is_empty() && !sale.read_untracked().variants.iter().any(is_a_pieces);
    let beforehand = is_early.then(|| view! {
        <div class="stack beforehand" class:over=move || phase.get() != Phase::Upcoming>
            <p>{opening}</p>
            <p class="actions">
                <a href=format!("{}/calendar.ics", id.path()) rel="external">{t.add_to_calendar()}</a>
                {shell.has_mail().then(|| view! { <a href=format!("/email?about=sale.{id}")>{t.remind_me()}</a> })}
            </p>
            <p class="muted">{t.marked_come_first(limit)}</p>
        </div>
    });
    view! {
        <section class="drop-head">
            {has_own_picture.then(|| view! { <Photo address=label.picture.clone() eager=true sizes=HALF_PAGE /> })}
            <div class="stack">
                <p class="eyebrow">
                    {t.kind_of(mode, true)}
                    <span class="tag" class:hot=move || phase.get() == Phase::Open role="status">{move || t.phase(mode, phase.get())}</span>
                </p>
                <h1>{t.title(&label)}</h1>
                {(!about.is_empty()).then(|| view! { <p class="description plain" dir="auto">{about}</p> })}
                <SaleClock sale=sale.into() />
                <StockBar sale=sale.into() />
                {beforehand}
                {gate}
            </div>
        </section>
    }
    .into_any()
}
