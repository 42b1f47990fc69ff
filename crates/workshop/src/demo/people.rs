//! The demo's made-up shoppers. Their nicknames say so wherever they appear.

use futures::future::try_join_all;
use jiff::ToSpan;
use model::account::Name;
use model::cart::{Amount, CartChange};
use model::details::Details;
use model::id::{Handle, PacketId, ShopperId};
use model::order::{Checkout, Placement};
use store::{Store, StoreError, random_token};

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

/// Gives those who were not there yet.
pub async fn move_in(store: &Store) -> Result<Vec<ShopperId>, StoreError> {
    let people = try_join_all((0..TASTES.len()).map(|number| account(store, number))).await?;
    let people: Vec<_> = people.into_iter().flatten().collect();
    try_join_all((0..people.len()).map(|number| live(store, &people, number))).await?;
    Ok(people)
}

pub async fn residents(store: &Store) -> Result<Vec<ShopperId>, StoreError> {
    let names = Vec::from_iter((0..TASTES.len()).map(name));
    let accounts = try_join_all(names.iter().map(|name| store.account_named(name))).await?;
    Ok(accounts
        .into_iter()
        .flatten()
        .map(|account| account.id)
        .filter(ShopperId::is_simulated)
        .collect())
}

/// For a demo. A workshop's boards start empty.
pub async fn make_history(store: &Store, people: &[ShopperId]) -> Result<(), StoreError> {
    try_join_all(people.iter().zip(TASTES).map(|(me, taste)| buy(store, me, taste))).await?;
    pass_by(store).await
}

/// Visitors of the last two weeks, fewer of whom come back each day, for the retention chart.
async fn pass_by(store: &Store) -> Result<(), StoreError> {
    let (today, mut staying) = (store.zoned_now().date(), Vec::<Vec<ShopperId>>::new());
    for ago in (0..14).rev() {
        staying.iter_mut().for_each(|cohort| cohort.truncate(cohort.len() * 2 / 3));
        staying.push((0..12).map(|_| ShopperId::simulated(&random_token())).collect());
        store.mark_active(&staying.concat(), today - ago.days()).await?;
    }
    Ok(())
}

/// They check in each day, and some of them grab a share of each packet.
pub async fn drop_in(store: &Store, packet: &PacketId) -> Result<(), StoreError> {
    for (number, id) in residents(store).await?.into_iter().enumerate() {
        _ = store.check_in(&id).await?;
        if number % 3 == 0 {
            _ = store.grab(&id, packet).await?;
        }
        store.mark_active(&[id], store.zoned_now().date()).await?;
    }
    Ok(())
}

pub fn placement() -> Placement {
    let details = Details { name: "Simulated shopper".into(), ..Details::default() };
    Placement { details, ..Placement::default() }
}

fn name(number: usize) -> Name {
    Name::parse(&format!("simulated shopper {}", number + 1)).expect("a short name")
}

/// `None` if another server made it first. No password matches its hash.
async fn account(store: &Store, number: usize) -> Result<Option<ShopperId>, StoreError> {
    let made = store
        .create_account(&ShopperId::simulated(&random_token()), &name(number), "none".into())
        .await?;
    Ok(made.ok().map(|record| record.id))
}

/// A refusal, as under a very small `--limit-scale`, only leaves the demo a little emptier.
async fn live(store: &Store, people: &[ShopperId], number: usize) -> Result<(), StoreError> {
    let me = &people[number];
    store.share_purchases(me, true).await?;
    store.backdate(me, number as i64 + 1).await?;
    _ = store.check_in(me).await?;
    for step in [1, 3, people.len() - 1] {
        _ = store.follow(me, &people[(number + step) % people.len()], true).await?;
    }
    for handle in TASTES[number].split(' ').map(Handle::trusted) {
        _ = store.like(me, &handle, true).await?;
    }
    Ok(())
}

async fn buy(store: &Store, me: &ShopperId, taste: &str) -> Result<(), StoreError> {
    for handle in taste.split(' ').map(Handle::trusted) {
        let variant = store.product(&handle).await?.map_err(refused)?.variants.remove(0).id;
        _ = store
            .change_cart(me, &CartChange { variant, amount: Amount::Add(1), op: None })
            .await?;
    }
    let (cart, placement) = (store.cart(me).await?, placement());
    store
        .checkout(me, &Checkout { token: cart.token, total_seen: cart.total, placement })
        .await
        .map(drop)
}
