//! The race: the same crowd after the same few units, by each method in `methods.rs`.

pub mod methods;
pub mod sale;

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use futures::future::try_join_all;
use model::lab::{Figure, MAX_WINNERS_LISTED, Method, Series, SeriesKind, Setup, Trial};
use redis::RedisResult;

use self::methods::Attempt;
use self::sale::Sale;
use crate::sandbox::{Redis, Sandbox};

/// A slow method is stopped between attempts, and reports whom it had not served.
const MAX_TRIAL: Duration = Duration::from_secs(4);

pub async fn run(sandbox: &Sandbox, setup: Setup) -> RedisResult<Vec<Trial>> {
    let mut redis = sandbox.connect().await?;
    methods::load_scripts(&mut redis).await?;
    let mut lanes = try_join_all((0..setup.at_once).map(|_| sandbox.connect())).await?;
    let mut trials = Vec::new();
    for method in [Method::ReadThenWrite, Method::Watch, Method::Lock, Method::Lua] {
        let sale = Sale::open(sandbox, &mut redis, setup.units).await?;
        let race = Race::start(method, setup, sale);
        try_join_all(lanes.iter_mut().map(|lane| race.serve(lane))).await?;
        trials.push(race.finish(&mut redis).await?);
    }
    Ok(trials)
}

struct Race {
    method: Method,
    setup: Setup,
    sale: Sale,
    started: Instant,
    arrived: AtomicI64,
    served: AtomicI64,
    retries: AtomicI64,
}

impl Race {
    fn start(method: Method, setup: Setup, sale: Sale) -> Self {
        let (arrived, served, retries) = Default::default();
        Self { method, setup, sale, started: Instant::now(), arrived, served, retries }
    }

    /// Serves one buyer after another on one connection.
    async fn serve(&self, redis: &mut Redis) -> RedisResult<()> {
        let next_buyer = || self.arrived.fetch_add(1, Relaxed) + 1;
        let mut buyer = next_buyer();
        while buyer <= self.setup.buyers && self.started.elapsed() < MAX_TRIAL {
            if self.attempt(redis, buyer).await? == Attempt::TryAgain {
                self.retries.fetch_add(1, Relaxed);
            } else {
                self.served.fetch_add(1, Relaxed);
                buyer = next_buyer();
            }
        }
        Ok(())
    }

    async fn attempt(&self, redis: &mut Redis, buyer: i64) -> RedisResult<Attempt> {
        match self.method {
            Method::ReadThenWrite => methods::read_then_write(redis, &self.sale, buyer).await,
            Method::Watch => methods::watch(redis, &self.sale, buyer).await,
            Method::Lock => methods::lock(redis, &self.sale, buyer).await,
            Method::Lua => methods::lua(redis, &self.sale, buyer).await,
            other => unreachable!("{other:?} is not in the race"),
        }
    }

    async fn finish(self, redis: &mut Redis) -> RedisResult<Trial> {
        let elapsed_ms = self.started.elapsed().as_millis() as i64;
        let mut winners = self.sale.winners(redis).await?;
        let sold = winners.len() as i64;
        let figures = vec![
            (Figure::Sold, sold),
            (Figure::Oversold, (sold - self.setup.units).max(0)),
            (Figure::Retries, self.retries.into_inner()),
            (Figure::Unserved, self.setup.buyers - self.served.into_inner()),
            (Figure::ElapsedMs, elapsed_ms),
        ];
        let series = vec![wins_by_arrival(&winners, self.setup.buyers)];
        winners.truncate(MAX_WINNERS_LISTED);
        Ok(Trial { method: self.method, figures, series, winners })
    }
}

/// Which tenth of the crowd a buyer is in, from 0.
pub fn tenth(buyer: i64, buyers: i64) -> usize {
    ((buyer - 1) * 10 / buyers) as usize
}

pub fn wins_by_arrival(winners: &[i64], buyers: i64) -> Series {
    let mut bars = vec![0; 10];
    for winner in winners {
        bars[tenth(*winner, buyers)] += 1;
    }
    Series { kind: SeriesKind::WinsByArrival, bars }
}
