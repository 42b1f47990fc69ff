//! The demo's credit: a reward for checking in, and a red packet and a prize draw that are always open.

use model::Millis;
use model::catalog::Adjustment;
use model::form::Form;
use model::id::{Handle, PacketId, PoolId};
use model::money::Money;
use model::packet::PacketTerms;
use model::prize::Pool;
use model::settings::SettingsChange;
use store::{Store, StoreError};

use super::refused;

const PACKET_MS: Millis = 10 * 60_000;
const POOL_MS: Millis = 6 * 3_600_000;
const PRIZE: &str = "teddy-bear";
const PRIZE_UNITS: i64 = 3;

fn whole(store: &Store, units: i64) -> Money {
    units * 10_i64.pow(store.settings().currency.decimals)
}

pub async fn reward_check_ins(store: &Store) -> Result<(), StoreError> {
    let change =
        SettingsChange { checkin_reward: Some(whole(store, 2)), ..SettingsChange::default() };
    store.change_settings(&change).await?.map_err(refused)
}

/// Their ids come from their place in time, so several servers all open the same ones.
pub async fn keep_open(store: &Store) -> Result<(), StoreError> {
    let turn = store.now() / PACKET_MS;
    let id = PacketId::trusted(format!("demo-{turn}"));
    if store.packet(&id).await?.is_err() {
        throw_packet(store, &id, 20, (turn + 1) * PACKET_MS + 1000).await?;
        super::people::drop_in(store, &id).await?;
    }
    let turn = store.now() / POOL_MS;
    let id = PoolId::trusted(format!("demo-{turn}"));
    if store.pool(&id).await?.is_err() {
        fill_pool(store, id, (turn + 1) * POOL_MS + 1000).await?;
    }
    Ok(())
}

pub(crate) async fn throw_packet(
    store: &Store,
    id: &PacketId,
    count: i64,
    expires_at: Millis,
) -> Result<(), StoreError> {
    let (total, entry, greeting) = (whole(store, 15 * count), Default::default(), String::new());
    let terms = PacketTerms { total, count, expires_at, entry, greeting, listed: true };
    store.send_packet(id, None, &terms).await?.map_err(refused)
}

pub(crate) async fn fill_pool(
    store: &Store,
    id: PoolId,
    ends_at: Millis,
) -> Result<(), StoreError> {
    let variant =
        store.product(&Handle::trusted(PRIZE)).await?.map_err(refused)?.variants.remove(0);
    if variant.available < 2 * PRIZE_UNITS {
        let delivery =
            Adjustment { variant: variant.id.clone(), change: 10, reason: "demo".into(), op: None };
        store.adjust_stock(&delivery).await?.map_err(refused)?;
    }
    let form = Form::default()
        .with("ends_at", ends_at)
        .with("variant", variant.id)
        .with("count", PRIZE_UNITS);
    let form = form.with("credit_2", whole(store, 20)).with("count_2", 17);
    let form = form.with("credit_3", whole(store, 5)).with("count_3", 80).with("count_4", 150);
    store.create_pool(&Pool::parse(&form, id).map_err(refused)?).await?.map_err(refused)
}
