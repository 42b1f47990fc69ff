//! The demo shop: a catalog, made-up shoppers, and a sale, a packet and prizes that are always on.

mod crowd;
mod drop;
pub(crate) mod people;
pub(crate) mod rewards;

use futures::TryStreamExt;
use model::Millis;
use model::catalog::{Adjustment, ProductEdit};
use model::form::Form;
use model::id::{Handle, SaleId};
use model::refusal::Refusal;
use model::sale::Terms;
use shop::Shop;
use store::settings::Demo;
use store::{Store, StoreError};

pub use self::crowd::Crowd;
pub(crate) use self::drop::one_of_each;

const CATALOG: &str = include_str!("catalog.tsv");
/// Sales run back to back, each for this long.
const SALE_MS: Millis = 5 * 60_000;
const DRAW_EVERY: i64 = 2;
const SALE_UNITS: i64 = 24;
const ON_SALE: [&str; 6] =
    ["trail-runners", "studio-headphones", "clay-teapot", "film-camera", "heavy-tee", "skateboard"];

/// Fills an empty shop, and keeps its sales going. Returns false, having changed nothing, if the
/// shop has products and did not begin as a demo.
pub async fn run(shop: &Shop) -> Result<bool, StoreError> {
    if !fill(&shop.store, true).await? {
        return Ok(false);
    }
    // A failure, as when a product was archived, is the worker's to report.
    _ = keep_alive(&shop.store).await;
    shop.repeat(
        "keeping the demo alive",
        1000,
        |shop| async move { keep_alive(&shop.store).await },
    );
    Ok(true)
}

pub(crate) async fn fill(store: &Store, with_history: bool) -> Result<bool, StoreError> {
    match store.begin_demo().await? {
        Demo::No => return Ok(false),
        Demo::Filled => return Ok(true),
        Demo::Filling => {}
    }
    // Newest is listed first, so the file's first row goes in last.
    let rows: Vec<_> = CATALOG.lines().skip(1).collect();
    let edits: Result<Vec<_>, _> = rows.into_iter().rev().map(product).collect();
    let mut outcomes = store.write_products(edits.map_err(refused)?);
    while let Some(outcome) = outcomes.try_next().await? {
        outcome.map_err(refused)?;
    }
    store.announce_catalog().await?;
    rewards::reward_check_ins(store).await?;
    if with_history {
        people::make_history(store, &people::move_in(store).await?).await?;
    }
    store.finish_demo().await?;
    Ok(true)
}

async fn keep_alive(store: &Store) -> Result<(), StoreError> {
    if store.settings().demo == Demo::No {
        return Ok(());
    }
    let (sales, rewards) = tokio::join!(schedule_sales(store), rewards::keep_open(store));
    sales.and(rewards).and(drop::keep_open(store).await)
}

pub(crate) fn refused(refusal: Refusal) -> StoreError {
    StoreError::Setup(format!("the demo was refused: {refusal:?}"))
}

fn product(row: &str) -> Result<ProductEdit, Refusal> {
    let header = CATALOG.lines().next().unwrap_or_default();
    let row: Form = header.split('\t').zip(row.split('\t')).collect();
    let cell = |name| row.text(name).unwrap_or_default();
    let mut form = row.clone().with("picture", format!("/demo/{}.webp", cell("emoji")));
    for (n, option) in cell("options").split_terminator(',').enumerate() {
        let suffix = if n == 0 { String::new() } else { format!("_{}", n + 1) };
        let (option, option_zh) = option.split_once('/').unwrap_or((option, ""));
        form = form.with(&format!("option{suffix}"), option);
        form = form.with(&format!("option_zh{suffix}"), option_zh);
        form = form.with(&format!("stock{suffix}"), cell("stock"));
    }
    ProductEdit::parse(&form)
}

/// A sale's id comes from its place in time, so several servers all schedule the same ones.
async fn schedule_sales(store: &Store) -> Result<(), StoreError> {
    let (now, ahead_ms) = (store.now(), 5000);
    for turn in (now + 500) / SALE_MS..=(now + ahead_ms) / SALE_MS + 1 {
        let id = SaleId::trusted(format!("demo-{turn}"));
        if store.snapshot(&id).await?.is_err() {
            let form = Form::default()
                .with("hold_seconds", 90)
                .with("list_hold_seconds", 180)
                .with("limit", 2);
            let form =
                form.with("opens_at", turn * SALE_MS).with("closes_at", (turn + 1) * SALE_MS);
            let form = form.with("mode", if turn % DRAW_EVERY == 0 { "draw" } else { "rush" });
            let terms =
                stock_sale(store, ON_SALE[turn as usize % ON_SALE.len()], SALE_UNITS, form).await?;
            store.create_sale(&id, &terms).await?.map_err(refused)?;
        }
    }
    Ok(())
}

/// Takes a delivery if the sale would leave too little stock. `form` has the rest of the terms.
pub(crate) async fn stock_sale(
    store: &Store,
    handle: &str,
    units: i64,
    mut form: Form,
) -> Result<Terms, StoreError> {
    let variants = store.product(&Handle::trusted(handle)).await?.map_err(refused)?.variants;
    let units = (units / variants.len() as i64).max(1);
    for (n, variant) in variants.into_iter().take(20).enumerate() {
        let suffix = if n == 0 { String::new() } else { format!("_{}", n + 1) };
        form = form
            .with(&format!("variant{suffix}"), &variant.id)
            .with(&format!("stock{suffix}"), units);
        form = form.with(&format!("price{suffix}"), variant.price * 6 / 1000 * 100);
        if variant.available < 2 * units {
            let delivery = Adjustment {
                variant: variant.id,
                change: 2 * units,
                reason: "demo".into(),
                op: None,
            };
            store.adjust_stock(&delivery).await?.map_err(refused)?;
        }
    }
    Terms::parse(&form).map_err(refused)
}
