//! Four ways to sell a unit. All read the stock and then write it; they differ in what stops
//! another buyer from coming in between.

use std::sync::LazyLock;
use std::time::Duration;

use redis::{RedisResult, Script, cmd};
use store::random_token;

use super::sale::Sale;
use crate::sandbox::{KEEP_SECONDS, Redis};

static BUY: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("buy.lua")));
static UNLOCK: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("unlock.lua")));

const LOCK_MS: i64 = 10_000;
const LOCK_PAUSE: Duration = Duration::from_millis(5);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attempt {
    Won,
    SoldOut,
    TryAgain,
}

/// Nothing stops them. Everyone who read "1 left" gets the last unit.
pub async fn read_then_write(redis: &mut Redis, sale: &Sale, buyer: i64) -> RedisResult<Attempt> {
    let left = sale.left(redis).await?;
    if left == 0 {
        return Ok(Attempt::SoldOut);
    }
    sale.sell(buyer, left).exec_async(redis).await?;
    Ok(Attempt::Won)
}

/// `EXEC` does nothing if the stock has changed since `WATCH`. One wins, and the rest start again.
pub async fn watch(redis: &mut Redis, sale: &Sale, buyer: i64) -> RedisResult<Attempt> {
    cmd("WATCH").arg(&sale.stock).exec_async(redis).await?;
    let left = sale.left(redis).await?;
    if left == 0 {
        cmd("UNWATCH").exec_async(redis).await?;
        return Ok(Attempt::SoldOut);
    }
    // `atomic` puts the writes between MULTI and EXEC.
    let ran: Option<()> = sale.sell(buyer, left).atomic().query_async(redis).await?;
    Ok(if ran.is_some() { Attempt::Won } else { Attempt::TryAgain })
}

/// One buyer at a time, and everyone else waits out that buyer's round trips.
pub async fn lock(redis: &mut Redis, sale: &Sale, buyer: i64) -> RedisResult<Attempt> {
    // Stock never comes back here, so nobody needs the lock to learn that it is gone.
    if sale.left(redis).await? == 0 {
        return Ok(Attempt::SoldOut);
    }
    let token = random_token();
    let if_free = (&sale.lock, &token, "NX", "PX", LOCK_MS);
    let is_mine: bool = cmd("SET").arg(if_free).query_async(redis).await?;
    if !is_mine {
        tokio::time::sleep(LOCK_PAUSE).await;
        return Ok(Attempt::TryAgain);
    }
    let attempt = read_then_write(redis, sale, buyer).await;
    UNLOCK.key(&sale.lock).arg(&token).invoke_async::<()>(redis).await?;
    attempt
}

/// Redis runs a script with nothing in between: one round trip, and nothing to try again.
pub async fn lua(redis: &mut Redis, sale: &Sale, buyer: i64) -> RedisResult<Attempt> {
    let (keys, args) = ((&sale.stock, &sale.winners), (buyer, KEEP_SECONDS));
    let won: bool = BUY.key(keys).arg(args).invoke_async(redis).await?;
    Ok(if won { Attempt::Won } else { Attempt::SoldOut })
}

/// Done beforehand, so that the first buyers are not slowed by sending the source.
pub async fn load_scripts(redis: &mut Redis) -> RedisResult<()> {
    BUY.load_async(redis).await?;
    UNLOCK.load_async(redis).await?;
    Ok(())
}
