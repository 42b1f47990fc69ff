//! Flash sales: their page, their place on other pages, and the reminder of a live hold.

mod api;
mod banner;
mod claim;
mod featured;
mod hero;
mod panel;
mod winners;
mod words;

use leptos::prelude::*;
use model::live::Topic;
use model::sale::{Entry, Mode, Phase, Sale};

pub use self::api::ClaimUnits;
use self::api::{SalePage, load_sale};
pub use self::banner::HoldBanners;
pub use self::featured::{FeaturedSales, SaleLinks};
pub use self::hero::{SaleHero, phase_of};
use self::panel::SalePanel;
pub use self::winners::Winners;
use crate::context::{shell, words};
use crate::live::following;
use crate::ui::time::device_time;
use crate::ui::{address_form, live_page};
use crate::waiting_list::DrawCheck;
use crate::workarounds::set_title;

pub fn page() -> AnyView {
    live_page(address_form(&["id"]), load_sale, |SalePage { sale: first, opens, closes, zone }| {
        let t = words();
        set_title(&format!("{}: {}", t.kind_of(first.mode), t.title(&first.label)));
        let sale: Signal<_> = following(Topic::Sale(first.id.clone()), first.clone()).into();
        let phase = phase_of(sale);
        let is_drawn = Signal::derive(move || {
            !matches!(phase.get(), Phase::Upcoming | Phase::Drawing) && !sale.read().awaits_draw
        });
        let is_called_off = move || sale.read().is_called_off();
        let check = |commitment| view! { <div hidden=is_called_off><DrawCheck sale=first.id.clone() commitment is_drawn /></div> };
        let check = first.commitment.clone().map(check);
        view! {
            <SaleHero sale is_page=true>
                <SalePanel sale />
            </SaleHero>
            <div class="split">
                <div class="stack"><Winners sale /> {check}</div>
                <Rules sale=first opens closes zone />
            </div>
        }
        .into_any()
    })
}

#[component]
fn Rules(sale: Sale, opens: String, closes: String, zone: String) -> impl IntoView {
    let (t, is_hydrated) = (words(), shell().is_hydrated);
    let (times, shop_opens) = (t.rule_times(&opens, closes, zone), opens.clone());
    let own_times = move || {
        let [opens, closes] =
            is_hydrated.get().then(|| [sale.opens_at, sale.closes_at].map(device_time))?;
        (opens != shop_opens).then(|| t.your_own_times(opens, closes))
    };
    let rules = [
        Some(match sale.mode {
            Mode::Rush => t.rule_first_come(sale.limit),
            Mode::Draw => t.rule_draw(opens, sale.limit),
        }),
        match sale.entry {
            Entry::Anyone => None,
            Entry::Account => Some(t.accounts_only().into()),
            Entry::Invitation => Some(t.code_required().into()),
        },
        (sale.mode == Mode::Rush).then(|| t.rule_hold(t.duration(sale.hold_seconds))),
        Some(t.rule_list(t.duration(sale.list_hold_seconds))),
        Some(t.rule_one_more_try().into()),
    ];
    view! {
        <section class="panel stack">
            <h2>{t.how_it_works()}</h2>
            <ul class="rules">
                <li>{times} {own_times}</li>
                {rules.into_iter().flatten().map(|rule| view! { <li>{rule}</li> }).collect_view()}
            </ul>
            <a href=sale.label.handle.path()>{t.about_the_product()}</a>
        </section>
    }
}
