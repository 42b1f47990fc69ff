use leptos::prelude::*;
use model::sale::{Mode, Phase, Sale};

use crate::context::{shell, words};
use crate::ui::{Countdown, HALF_PAGE, Picture};

pub fn phase_of(sale: Signal<Sale>) -> Memo<Phase> {
    let now = shell().now;
    Memo::new(move |_| sale.read().phase(now.get()))
}

/// A sale at its largest. `children` is whatever the shopper can do about it.
#[component]
pub fn SaleHero(
    sale: Signal<Sale>,
    #[prop(optional)] is_page: bool,
    children: Children,
) -> impl IntoView {
    let (t, phase, label) = (words(), phase_of(sale), sale.read_untracked().label.clone());
    let Sale { mode, is_drop, .. } = *sale.read_untracked();
    let status = move || t.phase(mode, phase.get());
    let heading = match is_page {
        true => view! { <h1>{t.title(&label)}</h1> }.into_any(),
        false => view! { <h2>{t.title(&label)}</h2> }.into_any(),
    };
    view! {
        <section class="hero">
            <Picture label eager=true sizes=HALF_PAGE />
            <div class="hero-head">
                <p class="eyebrow">
                    {t.kind_of(mode, is_drop)}
                    <span class="tag" class:hot=move || phase.get() == Phase::Open role="status">{status}</span>
                </p>
                {heading}
                <SalePrice sale />
            </div>
            <div class="hero-body stack">
                <SaleClock sale />
                <StockBar sale />
                {children()}
            </div>
        </section>
    }
}

#[component]
pub fn SalePrice(sale: Signal<Sale>) -> impl IntoView {
    let (shell, t) = (shell(), words());
    let prices = Memo::new(move |_| {
        let sale = sale.read();
        let cheapest = sale.offered().min_by_key(|variant| variant.price)?;
        Some((
            cheapest.price,
            cheapest.usual_price,
            sale.offered().any(|other| other.price > cheapest.price),
        ))
    });
    move || {
        let (price, usual, is_lowest) = prices.get()?;
        let usual = (usual > price).then(|| view! { <s><span class="visually-hidden">{t.usually()}</span>{shell.money(usual)}</s> });
        let price = if is_lowest { t.from_price(shell.money(price)) } else { shell.money(price) };
        Some(view! { <p class="offer"><span class="price large">{price}</span> {usual}</p> })
    }
}

#[component]
pub fn SaleClock(sale: Signal<Sale>) -> impl IntoView {
    let (t, phase) = (words(), phase_of(sale));
    let is_upcoming = move || phase.get() == Phase::Upcoming;
    let until = Signal::derive(move || {
        sale.with(|sale| if is_upcoming() { sale.opens_at } else { sale.closes_at })
    });
    let opens_in =
        if sale.read_untracked().mode == Mode::Draw { t.draw_in() } else { t.opens_in() };
    view! {
        <p class="sale-clock" hidden=move || matches!(phase.get(), Phase::Closed | Phase::Withdrawn)>
            <span>{move || if is_upcoming() { opens_in } else { t.closes_in() }}</span>
            <Countdown until />
        </p>
    }
}

#[component]
pub fn StockBar(sale: Signal<Sale>) -> impl IntoView {
    let t = words();
    let width = move |units: fn(&Sale) -> i64| {
        move || sale.with(|sale| format!("{}%", (units(sale) * 100 + sale.stock - 1) / sale.stock))
    };
    let count = move |class: &'static str, name: &'static str, units: fn(&Sale) -> i64| {
        view! { <li class=class><b translate="no">{move || sale.with(units)}</b> " " {name}</li> }
    };
    view! {
        <div class="stock-bar">
            <svg aria-hidden="true">
                <rect class="held" height="100%" width=width(|sale| sale.claimable() + sale.held) />
                <rect class="available" height="100%" width=width(Sale::claimable) />
            </svg>
            <ul>
                {count("available", t.count_available(), Sale::claimable)}
                {count("held", t.count_held(), |sale| sale.held)}
                {count("sold", t.count_sold(), |sale| sale.sold)}
                {move || (sale.read().waiting > 0).then(|| {
                    count("waiting", if sale.read().awaits_draw { t.count_entered() } else { t.count_waiting() }, |sale| sale.waiting)
                })}
            </ul>
        </div>
    }
}
