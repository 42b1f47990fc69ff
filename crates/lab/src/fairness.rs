//! Fairness: a tenth of the buyers are scripts, which arrive before any person can. Then they are
//! one script on one network, which enters a draw with ten cookies for each of them.

use std::time::Duration;

use futures::future::try_join_all;
use model::draw::rank;
use model::id::TicketId;
use model::lab::{Figure, Method, Setup, Trial};
use redis::{AsyncCommands, RedisResult};
use store::random_token;
use tokio::time::{Instant, sleep_until};

use crate::race::sale::Sale;
use crate::race::{methods, tenth, wins_by_arrival};
use crate::sandbox::{KEEP_SECONDS, Redis, Sandbox};

const COOKIES_EACH: i64 = 10;

pub async fn run(sandbox: &Sandbox, setup: Setup) -> RedisResult<Vec<Trial>> {
    let mut redis = sandbox.connect().await?;
    let rushed = rush(sandbox, &mut redis, setup).await?;
    let drawn = draw(sandbox, &mut redis, setup, 1).await?;
    let stuffed = draw(sandbox, &mut redis, setup, COOKIES_EACH).await?;
    let shared = with_shares(stuffed.clone(), setup);
    let orders = [
        (Method::Rush, rushed, 1),
        (Method::Draw, drawn, 1),
        (Method::ManyCookies, stuffed, COOKIES_EACH),
        (Method::NetworkShare, shared, COOKIES_EACH),
    ];
    Ok(orders.map(|(method, order, cookies)| trial(method, order, cookies, setup)).into())
}

/// First come, first served.
async fn rush(sandbox: &Sandbox, redis: &mut Redis, setup: Setup) -> RedisResult<Vec<i64>> {
    methods::load_scripts(redis).await?;
    let sale = &Sale::open(sandbox, redis, setup.units).await?;
    let opened = Instant::now();
    let claims = (1..=setup.buyers).map(|buyer| {
        let mut redis = redis.clone();
        async move {
            sleep_until(opened + reaction(buyer, setup)).await;
            methods::lua(&mut redis, sale, buyer).await
        }
    });
    try_join_all(claims).await?;
    sale.winners(redis).await
}

/// Everyone who comes in time gets a ticket, and a seed puts the tickets in order.
async fn draw(
    sandbox: &Sandbox,
    redis: &mut Redis,
    setup: Setup,
    cookies: i64,
) -> RedisResult<Vec<i64>> {
    let (tickets, seed) = (&sandbox.key(&format!("tickets:{cookies}")), random_token());
    let opened = Instant::now();
    let entries = (1..=setup.buyers).map(|buyer| {
        let mut redis = redis.clone();
        async move {
            sleep_until(opened + reaction(buyer, setup)).await;
            let mut entry = redis::pipe();
            for _ in 0..if is_script(buyer, setup) { cookies } else { 1 } {
                entry.hset(tickets, random_token(), buyer);
            }
            entry.atomic().expire(tickets, KEEP_SECONDS).exec_async(&mut redis).await
        }
    });
    try_join_all(entries).await?;
    let mut entered: Vec<(String, i64)> = redis.hgetall(tickets).await?;
    entered.sort_by_cached_key(|(ticket, _)| rank(&seed, &TicketId::trusted(ticket)));
    Ok(entered.into_iter().map(|(_, buyer)| buyer).collect())
}

/// Going down the drawn order, the script's tickets past its network's share go behind all others.
fn with_shares(mut order: Vec<i64>, setup: Setup) -> Vec<i64> {
    let mut scripts = 0;
    let is_past_share = |buyer: &mut i64| {
        scripts += i64::from(is_script(*buyer, setup));
        is_script(*buyer, setup) && scripts > model::sale::usual_share(setup.units, 1)
    };
    let moved = Vec::from_iter(order.extract_if(.., is_past_share));
    [order, moved].concat()
}

fn is_script(buyer: i64, setup: Setup) -> bool {
    tenth(buyer, setup.buyers) == 0
}

/// How long after the opening a buyer clicks: a script within 20 ms, a person in 0.3 to 1.2 s.
fn reaction(buyer: i64, setup: Setup) -> Duration {
    let (quickest_ms, range_ms) = if is_script(buyer, setup) { (0, 200) } else { (200, 1000) };
    Duration::from_millis((quickest_ms + range_ms * (buyer - 1) / setup.buyers) as u64)
}

fn trial(method: Method, mut winners: Vec<i64>, cookies: i64, setup: Setup) -> Trial {
    winners.truncate(setup.units as usize);
    let scripts = (1..=setup.buyers).filter(|buyer| is_script(*buyer, setup)).count() as i64;
    let won_by_scripts = winners.iter().filter(|buyer| is_script(**buyer, setup)).count() as i64;
    let figures = vec![
        (Figure::Scripts, scripts * cookies),
        (Figure::People, setup.buyers - scripts),
        (Figure::WonByScripts, won_by_scripts),
        (Figure::WonByPeople, winners.len() as i64 - won_by_scripts),
    ];
    let series = vec![wins_by_arrival(&winners, setup.buyers)];
    Trial { method, figures, series, winners: Vec::new() }
}
