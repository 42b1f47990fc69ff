//! Flash sales: their page, their place on other pages, and the reminder of a live hold.

mod api;
mod banner;
mod claim;
mod drop;
mod featured;
mod hero;
mod list;
mod panel;
mod winners;
mod words;

use leptos::prelude::*;
use model::counts::Counts;
use model::feature::Feature;
use model::live::Topic;
use model::sale::{Entry, Mode, Phase, Sale};

pub use self::api::ClaimUnits;
use self::api::{SalePage, load_sale};
pub use self::banner::HoldBanners;
pub use self::featured::{FeaturedSales, SaleLinks};
pub use self::hero::{SaleHero, phase_of};
pub use self::list::page as list_page;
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
        set_title(&format!("{}: {}", t.kind_of(first.mode, first.is_drop), t.title(&first.label)));
        if first.is_drop {
            return drop::page(SalePage { sale: first, opens, closes, zone });
        }
        let sale = follow(&first);
        view! {
            <SaleHero sale is_page=true>
                <SalePanel sale />
            </SaleHero>
            <div class="split">
                <div class="stack">{shell().has(Feature::Winners).then(|| view! { <Winners sale /> })} {draw_check(sale)}</div>
                <Rules sale=first opens closes zone />
            </div>
        }
        .into_any()
    })
}

fn follow(first: &Sale) -> Signal<Sale> {
    let counts = following(Topic::Counts(first.id.clone()), Counts::of(first));
    let outline = following(Topic::Outline(first.id.clone()), first.clone());
    Memo::new(move |_| counts.read().put_into(outline.get())).into()
}

fn draw_check(sale: Signal<Sale>) -> Option<AnyView> {
    let (phase, Sale { id, commitment, .. }) = (phase_of(sale), sale.get_untracked());
    let is_drawn = Signal::derive(move || {
        !matches!(phase.get(), Phase::Upcoming | Phase::Drawing) && !sale.read().awaits_draw
    });
    let is_called_off = move || sale.read().is_called_off();
    commitment.map(|commitment| {
        view! { <div hidden=is_called_off><DrawCheck sale=id commitment is_drawn /></div> }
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
            Entry::Email => Some(t.mailboxes_only().into()),
        },
        (sale.per_network > 0).then(|| t.rule_network(sale.per_network)),
        sale.one_per_address.then(|| t.rule_one_per_address().into()),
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
            {(!sale.is_drop).then(|| view! { <a href=sale.label.handle.path()>{t.about_the_product()}</a> })}
        </section>
    }
}
