//! Rate limiters: one burst against the shop's own three, each set to 10 a second.

use std::sync::LazyLock;
use std::time::Duration;

use futures::future::try_join_all;
use model::Millis;
use model::lab::{Figure, Method, SLOT_MS, Series, SeriesKind, Trial, WINDOW_MS};
use redis::{RedisResult, Script};
use tokio::time::{Instant, sleep_until};

use crate::sandbox::Sandbox;

static TRY: LazyLock<Script> = LazyLock::new(|| {
    Script::new(concat!(
        include_str!("clock.lua"),
        include_str!("../../../store/src/lua/limit.lua"),
        include_str!("try.lua"),
    ))
});

/// In the order that `try.lua` answers.
const METHODS: [Method; 3] = [Method::Cooldown, Method::FixedWindow, Method::SlidingWindow];
const MOST: i64 = 10;

/// When to try. One try opens a window, and the burst begins just before that window ends.
fn schedule_ms() -> impl Iterator<Item = u64> {
    std::iter::once(0).chain((805..2400).step_by(10))
}

pub async fn run(sandbox: &Sandbox) -> RedisResult<Vec<Trial>> {
    let mut redis = sandbox.connect().await?;
    TRY.load_async(&mut redis).await?;
    let keys = &["cooldown", "fixed", "sliding"].map(|name| sandbox.key(name));
    let started = Instant::now();
    // No try waits for the one before it, so a slow disk does not thin out the burst.
    let mut tries = Vec::new();
    for at_ms in schedule_ms() {
        let mut redis = redis.clone();
        tries.push(async move {
            sleep_until(started + Duration::from_millis(at_ms)).await;
            TRY.key(&keys[..]).arg((MOST, WINDOW_MS)).invoke_async(&mut redis).await
        });
    }
    let mut answers: Vec<(Millis, Vec<bool>)> = try_join_all(tries).await?;
    answers.sort();
    let tried: Vec<_> = answers.iter().map(|(at, _)| *at).collect();
    let trials = METHODS.into_iter().enumerate().map(|(index, method)| {
        let admitted = answers.iter().filter(|(_, admits)| admits[index]).map(|(at, _)| *at);
        trial(method, &tried, &admitted.collect::<Vec<_>>())
    });
    Ok(trials.collect())
}

/// Both lists are in order, and by Redis's clock.
fn trial(method: Method, tried: &[Millis], admitted: &[Millis]) -> Trial {
    let (first, last) = (tried[0], tried[tried.len() - 1]);
    let by_slot = |kind, times| {
        let slots = (first..=last).step_by(SLOT_MS as usize);
        Series { kind, bars: slots.map(|from| count(times, from, SLOT_MS)).collect() }
    };
    let fullest = admitted.iter().map(|from| count(admitted, *from, WINDOW_MS)).max();
    let figures = vec![
        (Figure::AllowedPerWindow, MOST),
        (Figure::MostInOneWindow, fullest.unwrap_or(0)),
        (Figure::Admitted, admitted.len() as i64),
    ];
    let series = vec![
        by_slot(SeriesKind::TriesBySlot, tried),
        by_slot(SeriesKind::AdmittedBySlot, admitted),
    ];
    Trial { method, figures, series, winners: Vec::new() }
}

fn count(times: &[Millis], from: Millis, length_ms: i64) -> i64 {
    times.iter().filter(|at| (from..from + length_ms).contains(at)).count() as i64
}
