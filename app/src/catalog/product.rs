use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::cart::{CartChange, MAX_PER_LINE};
use model::catalog::{Label, Product, Variant};
use model::live::Topic;

use super::ProductRow;
use super::api::{ProductPage, view_product};
use crate::cart::AddToCart;
use crate::context::{shell, words};
use crate::live::following;
use crate::sale::SaleLinks;
use crate::social::LikeButton;
use crate::suggestion::Suggested;
use crate::ui::{Choice, Choices, Picture, address_form, on_submit, page};
use crate::workarounds::set_title;

/// At or below this, the page says how many are left.
const FEW: i64 = 99;

pub fn product_page() -> AnyView {
    page(
        address_form(&["handle"]),
        view_product,
        |ProductPage { product, sales, recent, likes, suggestions }| {
            let t = words();
            let (label, description) =
                (product.label(), t.pick(&product.description, &product.description_zh));
            let (title, pictures, handle) =
                (t.title(&label), product.pictures.clone(), label.handle.clone());
            set_title(&title);
            let product = following(Topic::Product(product.handle.clone()), product);
            view! {
                <article class="product">
                    <Gallery label pictures />
                    <div class="stack">
                        <h1>{title}</h1>
                        <BuyForm product />
                        <LikeButton handle first=likes />
                        <SaleLinks sales />
                        <div class="description" inner_html=description></div>
                        <Ranks product />
                    </div>
                </article>
                <Suggested suggestions />
                <ProductRow title=t.recently_viewed() class="recent" cards=recent />
            }
            .into_any()
        },
    )
}

/// Swiped through, with no script.
#[component]
fn Gallery(label: Label, pictures: Vec<String>) -> impl IntoView {
    let has_more = pictures.len() > 1;
    let further = pictures
        .into_iter()
        .skip(1)
        .map(|picture| view! { <Picture label=Label { picture, ..label.clone() } /> });
    let further = further.collect_view();
    view! {
        <div class="gallery" role="group" aria-label=words().pictures() tabindex=has_more.then_some("0")>
            <Picture label eager=true />
            {further}
        </div>
    }
}

#[component]
fn Ranks(product: RwSignal<Product>) -> impl IntoView {
    let t = words();
    let link = |text: String| view! { <a class="icon-chart" href="/boards">{text}</a> };
    view! {
        <p class="ranks" translate="no">
            {move || product.read().sales_rank.map(|place| link(t.sales_rank(place.rank, place.score)))}
            {move || product.read().views_rank.map(|place| link(t.views_rank(place.rank)))}
        </p>
    }
}

#[component]
fn BuyForm(product: RwSignal<Product>) -> impl IntoView {
    let (shell, t) = (shell(), words());
    let variants = product.read_untracked().variants.clone();
    let chosen =
        RwSignal::new(variants.iter().position(|variant| variant.available > 0).unwrap_or(0));
    let shown = StoredValue::new(variants.clone());
    // By id, since the merchant may remove a variant while the page is open.
    let latest = move |position: usize| {
        product.read().variants.iter().find(|v| v.id == shown.read_value()[position].id).cloned()
    };
    let available = move |position: usize| latest(position).map_or(0, |variant| variant.available);
    let prices_differ = variants.iter().any(|variant| variant.price != variants[0].price);
    let choice = |(position, variant): (usize, &Variant)| {
        let option = t.pick(&variant.option, &variant.option_zh);
        Choice {
            value: variant.id.to_string(),
            text: if prices_differ {
                format!("{option} · {}", shell.money(variant.price))
            } else {
                option
            },
            is_sold_out: Signal::derive(move || available(position) == 0),
        }
    };
    let choices = variants.iter().enumerate().map(choice).collect();
    let price = move || latest(chosen.get()).map(|variant| shell.money(variant.price));
    let stock = move || match available(chosen.get()) {
        0 => t.out_of_stock().to_owned(),
        left @ ..=FEW => t.left_in_stock(left),
        _ => t.in_stock().to_owned(),
    };
    let add = on_submit(move |form| match CartChange::parse_add(&form) {
        Ok(change) => shell.change_cart(change, Some(t.added_to_cart())),
        Err(refusal) => shell.refuse(refusal),
    });
    view! {
        <form class="stack" method="post" action=AddToCart::PATH on:submit=add>
            <p class="offer" translate="no">
                <span class="price large">{price}</span>
                <span class="stock" class:hot=move || available(chosen.get()) <= 5>{stock}</span>
            </p>
            <Choices name="variant" legend=t.choose_one() choices chosen />
            <div class="buy">
                <input type="number" name="quantity" aria-label=t.quantity() value="1" min="1" max=MAX_PER_LINE required />
                <button disabled=move || available(chosen.get()) == 0>{t.add_to_cart()}</button>
            </div>
        </form>
    }
}
