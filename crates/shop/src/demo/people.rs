//! The demo's made-up shoppers. Their nicknames say so wherever they appear.

use futures::future::try_join_all;
use model::account::Name;
use model::cart::{Amount, CartChange};
use model::id::{Handle, ShopperId};
use model::order::{Checkout, Details, Placement};
use store::{Fault, Store, random_token};

use super::refused;

/// What each has bought, and likes.
const TASTES: [&str; 8] = [
    "clay-teapot matcha honey",
    "clay-teapot matcha mooncakes",
    "trail-runners socks day-pack",
    "tent compass hiking-boots",
    "studio-headphones microphone guitar",
    "film-camera suitcase sunglasses",
    "heavy-tee cap skateboard",
    "coffee croissants clay-teapot",
];

pub async fn move_in(store: &Store) -> Result<(), Fault> {
    let people = try_join_all((0..TASTES.len()).map(|number| account(store, number))).await?;
    let people: Vec<_> = people.into_iter().flatten().collect();
    try_join_all((0..people.len()).map(|number| live(store, &people, number))).await.map(drop)
}

/// `None` if another server made it first. No password matches its hash.
async fn account(store: &Store, number: usize) -> Result<Option<ShopperId>, Fault> {
    let name = Name::parse(&format!("simulated shopper {}", number + 1)).expect("a short name");
    let made =
        store.create_account(&ShopperId::simulated(&random_token()), &name, "none".into()).await?;
    Ok(made.ok().map(|record| record.id))
}

/// A refusal, as under a very small `--limit-scale`, only leaves the demo a little emptier.
async fn live(store: &Store, people: &[ShopperId], number: usize) -> Result<(), Fault> {
    let me = &people[number];
    store.share_purchases(me, true).await?;
    store.backdate(me, number as i64 + 1).await?;
    _ = store.check_in(me).await?;
    for step in [1, 3, people.len() - 1] {
        _ = store.follow(me, &people[(number + step) % people.len()], true).await?;
    }
    for handle in TASTES[number].split(' ').map(Handle::trusted) {
        _ = store.like(me, &handle, true).await?;
        let variant = store.product(&handle).await?.map_err(refused)?.variants.remove(0).id;
        _ = store
            .change_cart(me, &CartChange { variant, amount: Amount::Add(1), op: None })
            .await?;
    }
    let (cart, details) =
        (store.cart(me).await?, Details { name: "Simulated shopper".into(), ..Details::default() });
    let placement = Placement { details, fee_seen: None };
    store
        .checkout(me, &Checkout { token: cart.token, total_seen: cart.total, placement })
        .await
        .map(drop)
}
