use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::cart::{CartChange, MAX_PER_LINE};
use model::catalog::{Offer, Variant};
use model::feature::Feature;
use model::live::Topic;

use super::api::{ProductPage, view_product};
use super::{Gallery, ProductRow};
use crate::cart::AddToCart;
use crate::context::{shell, words};
use crate::live::following;
use crate::sale::SaleLinks;
use crate::social::LikeButton;
use crate::suggestion::Suggested;
use crate::ui::{Choice, Choices, address_form, live_page, on_submit};
use crate::workarounds::set_title;

/// At or below this, the page says how many are left.
const FEW: i64 = 99;

pub fn product_page() -> AnyView {
    live_page(
        address_form(&["handle"]),
        view_product,
        |ProductPage { product, sales, recent, likes, suggestions }| {
            let t = words();
            let (label, description) =
                (product.label(), t.0.pick(&product.description, &product.description_zh));
            let (title, handle) = (t.title(&label), label.handle);
            let option_names = t.0.pick(&product.option_names, &product.option_names_zh);
            set_title(&title);
            let offer = following(Topic::Offer(handle.clone()), Offer::from(product.clone()));
            let choice = move |variant: &Variant| Choice {
                id: variant.id.to_string(),
                option: t.pick(&variant.option, &variant.option_zh),
                price: variant.price,
                available: variant.available,
            };
            let choices =
                Memo::new(move |_| offer.read().variants.iter().map(choice).collect::<Vec<_>>());
            let chosen = RwSignal::new(Choice::first(&choices.read_untracked()));
            let lead = Memo::new(move |_| {
                let offer = offer.read();
                let variant =
                    offer.variants.iter().find(|variant| variant.id.as_str() == *chosen.read());
                variant.map(|variant| variant.picture.clone()).unwrap_or_default()
            });
            let is_in_sale = !sales.is_empty();
            view! {
                <article class="product">
                    <Gallery product lead=lead.into() />
                    <div class="stack">
                        <h1>{title}</h1>
                        <BuyForm choices chosen option_names is_in_sale />
                        {shell().has(Feature::Likes).then(|| view! { <LikeButton handle first=likes /> })}
                        <div class="stack" hidden=move || offer.read().variants.is_empty()><SaleLinks sales /></div>
                        <Description html=description />
                        <Ranks offer />
                    </div>
                </article>
                <Suggested suggestions />
                <ProductRow title=t.recently_viewed() class="recent" cards=recent />
            }
            .into_any()
        },
    )
}

#[component]
pub fn Description(html: String) -> impl IntoView {
    view! { <div class="description" dir="auto" inner_html=html></div> }
}

#[component]
fn Ranks(offer: RwSignal<Offer>) -> impl IntoView {
    let t = words();
    let link = |text: String| view! { <a class="icon-chart" href="/boards">{text}</a> };
    view! {
        <p class="ranks" translate="no">
            {move || offer.read().sales_rank.map(|place| link(t.sales_rank(place.rank, place.score)))}
            {move || offer.read().views_rank.map(|place| link(t.views_rank(place.rank)))}
        </p>
    }
}

#[component]
fn BuyForm(
    choices: Memo<Vec<Choice>>,
    chosen: RwSignal<String>,
    option_names: String,
    is_in_sale: bool,
) -> impl IntoView {
    let (shell, t) = (shell(), words());
    let current = move || choices.get().into_iter().find(|choice| choice.id == *chosen.read());
    let available = move || current().map_or(0, |choice| choice.available);
    let stock = move || match current().map(|choice| choice.available) {
        None => t.no_longer_on_sale().to_owned(),
        Some(0) if is_in_sale => t.only_in_the_sale().to_owned(),
        Some(0) => t.out_of_stock().to_owned(),
        Some(left @ ..=FEW) => t.left_in_stock(left),
        Some(_) => t.in_stock().to_owned(),
    };
    let sold_out = move || {
        let choice =
            current().filter(|choice| choice.available == 0 && !is_in_sale && shell.has_mail())?;
        Some(format!("/email?about=variant.{}", choice.id))
    };
    let add = on_submit(move |form| match CartChange::parse_add(&form) {
        Ok(change) => shell.change_cart(change, Some(t.added_to_cart())),
        Err(refusal) => shell.refuse(refusal),
    });
    view! {
        <form class="stack" method="post" action=AddToCart::PATH on:submit=add>
            <p class="offer" translate="no">
                <span class="price large">{move || current().map(|choice| shell.money(choice.price))}</span>
                <span class="stock" class:hot=move || available() <= 5>{stock}</span>
            </p>
            <Choices choices chosen names=option_names />
            <div class="buy">
                <input type="number" name="quantity" aria-label=t.quantity() value="1" min="1" max=MAX_PER_LINE required />
                <button disabled=move || available() == 0>{t.add_to_cart()}</button>
            </div>
            {move || sold_out().map(|href| view! { <a class="button secondary" href=href>{t.tell_me_when_it_is_back()}</a> })}
        </form>
    }
}
