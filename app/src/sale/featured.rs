//! Sales as other pages show them.

use leptos::prelude::*;
use model::Millis;
use model::id::SaleId;
use model::live::Topic;
use model::sale::{Phase, Sale};

use super::hero::{SaleClock, SaleHero, SalePrice, phase_of};
use crate::context::{shell, words};
use crate::live::following;
use crate::ui::Picture;

/// The sale most worth a shopper's attention, with the others under it.
#[component]
pub fn FeaturedSales(sales: Vec<Sale>) -> impl IntoView {
    let (t, now, sales) = (words(), shell().now, following(Topic::Sales, sales));
    let order = Memo::new(move |_| by_urgency(&sales.read(), now.get()));
    let follow = move |id: &SaleId| {
        let first = sales.read_untracked().iter().find(|sale| sale.id == *id)?.clone();
        let latest =
            move || sales.read().iter().find(|sale| sale.id == first.id).unwrap_or(&first).clone();
        Some(Signal::derive(latest))
    };
    move || {
        let mut sales = order.get().into_iter().filter_map(|id| follow(&id));
        let sale = sales.next()?;
        let (phase, href) = (phase_of(sale), sale.read_untracked().id.path());
        let is_open = move || phase.get() == Phase::Open;
        Some(view! {
            <div class="stack">
                <SaleHero sale>
                    <a class="button" class:hot=is_open href=href>
                        {move || if is_open() { t.join_the_sale() } else { t.see_the_sale() }}
                    </a>
                </SaleHero>
                {sales.map(|sale| view! { <SaleLink sale /> }).collect_view()}
                <a href="/sales">{t.all_sales()}</a>
            </div>
        })
    }
}

/// Open sales, then those to come, then those with nothing left.
fn by_urgency(sales: &[Sale], now: Millis) -> Vec<SaleId> {
    let within = |phases: &'static [Phase]| {
        sales.iter().filter(move |sale| phases.contains(&sale.phase(now)))
    };
    let ordered = within(&[Phase::Drawing, Phase::Open, Phase::Paused, Phase::AllHeld])
        .chain(within(&[Phase::Upcoming]))
        .chain(within(&[Phase::SoldOut]));
    ordered.map(|sale| sale.id.clone()).collect()
}

#[component]
pub fn SaleLinks(sales: Vec<Sale>) -> impl IntoView {
    sales.into_iter().map(|sale| view! { <SaleLink sale=Signal::stored(sale) /> }).collect_view()
}

/// It goes when the sale is over, unless it `stays`.
#[component]
pub fn SaleLink(sale: Signal<Sale>, #[prop(optional)] stays: bool) -> impl IntoView {
    let (t, phase, Sale { id, label, mode, is_drop, .. }) =
        (words(), phase_of(sale), sale.get_untracked());
    view! {
        <a class="sale-link" href=id.path() hidden=move || !stays && matches!(phase.get(), Phase::Closed | Phase::Withdrawn)>
            <Picture label=label.clone() />
            <div>
                <p class="eyebrow">{t.kind_of(mode, is_drop)}</p>
                <p class="title">{t.title(&label)}</p>
                <SalePrice sale />
            </div>
            <SaleClock sale />
        </a>
    }
}
