use leptos::prelude::*;
use model::catalog::Card;

use crate::context::{shell, words};
use crate::ui::Picture;

/// The first `in_sight` pictures are fetched at once.
#[component]
pub fn CardGrid(cards: Vec<Card>, #[prop(optional)] in_sight: usize) -> impl IntoView {
    if cards.is_empty() {
        return view! { <p class="empty icon-grid">{words().no_products()}</p> }.into_any();
    }
    let cards = cards.into_iter().enumerate().map(|(place, each)| card(each, place < in_sight));
    view! { <ul class="cards">{cards.collect_view()}</ul> }.into_any()
}

/// A row of a few products, or nothing without any.
#[component]
pub fn ProductRow(title: &'static str, class: &'static str, cards: Vec<Card>) -> impl IntoView {
    (!cards.is_empty())
        .then(|| view! { <section class=class><h2>{title}</h2><CardGrid cards /></section> })
        .into_any()
}

fn card(card: Card, eager: bool) -> AnyView {
    let (shell, t) = (shell(), words());
    let lowest = shell.money(card.lowest_price);
    let price = if card.lowest_price < card.highest_price { t.from_price(lowest) } else { lowest };
    view! {
        <li>
            <a class="card" href=card.sale.as_ref().map_or(card.handle.path(), |sale| sale.path())>
                <Picture label=card.label.clone() eager />
                <span class="title">{t.title(&card.label)}</span>
                <span class="price">{price}</span>
                {(card.available == 0).then(|| view! { <span class="tag">{if card.sale.is_some() { t.in_a_sale() } else { t.out_of_stock() }}</span> })}
            </a>
        </li>
    }
    .into_any()
}
