//! Red packets: whether it pays to grab first, under three ways to split.

use model::lab::{Figure, Method, Series, SeriesKind, Trial};
use model::money::Money;
use rand::random_range;
use redis::RedisResult;

use crate::sandbox::{Redis, Sandbox};

const TOTAL: Money = 10_000;
const PEOPLE: i64 = 10;
const PACKETS: usize = 5000;
/// Few enough that the shop never waits long behind one transaction.
const PACKETS_A_TRIP: usize = 100;

type Split = fn() -> Vec<Money>;

const SPLITS: [(Method, Split); 3] = [
    (Method::NaiveSplit, naive),
    (Method::DoubleMeanSplit, double_mean),
    (Method::FairSplit, fair),
];

/// Any part of what is left, keeping a cent for each of the others. The first expects half.
fn naive() -> Vec<Money> {
    in_turn(|left, people| random_range(1..=left - (people - 1)))
}

/// Up to twice the mean of what is left. All expect the same, but the last take the most risk.
fn double_mean() -> Vec<Money> {
    in_turn(|left, people| random_range(1..2 * left / people))
}

/// The shop's own, where position changes nothing.
fn fair() -> Vec<Money> {
    model::packet::split(TOTAL, PEOPLE, 1, |bound| random_range(0..bound))
}

/// Each takes a share of what is left, given how many still want one. The last takes the rest.
fn in_turn(take: impl Fn(Money, i64) -> Money) -> Vec<Money> {
    let mut left = TOTAL;
    let share = |people| {
        let share = if people == 1 { left } else { take(left, people) };
        left -= share;
        share
    };
    (1..=PEOPLE).rev().map(share).collect()
}

pub async fn run(sandbox: &Sandbox) -> RedisResult<Vec<Trial>> {
    let (mut redis, list) = (sandbox.connect().await?, sandbox.key("packet"));
    let mut trials = Vec::new();
    for (method, split) in SPLITS {
        let mut packets = Vec::new();
        while packets.len() < PACKETS {
            packets.extend(throw_and_grab(&mut redis, &list, split).await?);
        }
        trials.push(trial(method, &packets));
    }
    Ok(trials)
}

/// Each packet's shares, as they were grabbed. An emptied list is deleted, so it needs no expiry.
async fn throw_and_grab(
    redis: &mut Redis,
    list: &str,
    split: Split,
) -> RedisResult<Vec<Vec<Money>>> {
    let mut trip = redis::pipe();
    for _ in 0..PACKETS_A_TRIP {
        trip.rpush(list, split()).ignore().cmd("LPOP").arg((list, PEOPLE));
    }
    trip.atomic().query_async(redis).await
}

fn trial(method: Method, packets: &[Vec<Money>]) -> Trial {
    let at = |position: usize| packets.iter().map(|shares| shares[position] as f64).collect();
    let (means, spreads): (Vec<_>, Vec<_>) =
        (0..PEOPLE as usize).map(at).map(mean_and_spread).unzip();
    let figures = vec![(Figure::FirstShare, means[0]), (Figure::LastShare, means[means.len() - 1])];
    let series = vec![
        Series { kind: SeriesKind::MeanByPosition, bars: means },
        Series { kind: SeriesKind::SpreadByPosition, bars: spreads },
    ];
    Trial { method, figures, series, winners: Vec::new() }
}

fn mean_and_spread(shares: Vec<f64>) -> (Money, Money) {
    let count = shares.len() as f64;
    let mean = shares.iter().sum::<f64>() / count;
    let variance = shares.iter().map(|share| (share - mean).powi(2)).sum::<f64>() / count;
    (mean.round() as Money, variance.sqrt().round() as Money)
}
