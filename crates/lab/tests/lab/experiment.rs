//! What each experiment is there to show.

use std::collections::BTreeSet;

use lab::Lab;
use model::lab::Figure::*;
use model::lab::{Experiment, Figure, MAX_WINNERS_LISTED, Setup, Trial};
use testkit::{RedisServer, eventually};

async fn trials<const N: usize>(setup: Setup) -> [Trial; N] {
    let redis = RedisServer::start().await;
    let findings = Lab::new(&redis.address(), "test").run(setup).await.unwrap().unwrap();
    assert_eq!(redis.run::<i64>("DBSIZE"), 0, "a run leaves no keys");
    findings.trials.try_into().unwrap()
}

fn figures<const N: usize>(trial: &Trial, wanted: [Figure; N]) -> [i64; N] {
    wanted.map(|figure| trial.figure(figure).unwrap())
}

#[tokio::test]
async fn only_read_then_write_oversells_and_only_lua_is_exact_without_retries() {
    let [naive, watch, lock, lua] = trials(Setup::usual(Experiment::Race)).await;
    let [sold, oversold] = figures(&naive, [Sold, Oversold]);
    assert!(oversold > 0 && sold == 20 + oversold, "{naive:?}");
    assert_eq!(naive.winners.len(), MAX_WINNERS_LISTED.min(sold as usize));
    for exact in [&watch, &lock, &lua] {
        assert_eq!(figures(exact, [Sold, Oversold]), [20, 0], "{exact:?}");
        assert_eq!(BTreeSet::from_iter(&exact.winners).len(), 20, "{exact:?}");
    }
    let retried = [watch, lock, lua].map(|trial| trial.figure(Retries) > Some(0));
    assert_eq!(retried, [true, true, false]);
}

#[tokio::test]
async fn one_buyer_at_a_time_is_no_race() {
    let setup = Setup { buyers: 9, units: 3, at_once: 1, ..Setup::usual(Experiment::Race) };
    for trial in trials::<4>(setup).await {
        assert_eq!(trial.winners, [1, 2, 3]);
        assert_eq!(figures(&trial, [Sold, Oversold, Retries, Unserved]), [3, 0, 0, 0]);
    }
}

#[tokio::test]
async fn only_a_fixed_window_lets_more_than_its_limit_through_at_an_edge() {
    // A busy machine may sleep through the edge, so that part gets further chances.
    eventually("a burst straddles a window's edge", async || {
        let [cooldown, fixed, sliding] = trials(Setup::usual(Experiment::Limiters)).await;
        for trial in [&cooldown, &sliding] {
            let [most, allowed, admitted] =
                figures(trial, [MostInOneWindow, AllowedPerWindow, Admitted]);
            assert!((1..=allowed).contains(&most), "{trial:?}");
            assert_eq!(trial.series[1].bars.iter().sum::<i64>(), admitted);
        }
        let [most, allowed] = figures(&fixed, [MostInOneWindow, AllowedPerWindow]);
        most > allowed * 3 / 2
    })
    .await;
}

#[tokio::test]
async fn only_the_fair_split_gives_every_position_the_same_mean_and_spread() {
    let [naive, double_mean, fair] = trials(Setup::usual(Experiment::Packets)).await;
    let [first, last] = figures(&naive, [FirstShare, LastShare]);
    assert!(first > 50 * last, "{naive:?}");
    // Each mean expects 1,000 and each fair spread 905, with standard errors of about 13.
    for trial in [&double_mean, &fair] {
        assert!(trial.series[0].bars.iter().all(|mean| (900..1100).contains(mean)), "{trial:?}");
    }
    assert!(fair.series[1].bars.iter().all(|spread| (805..1005).contains(spread)), "{fair:?}");
    let spreads = &double_mean.series[1].bars;
    assert!(spreads[9] > spreads[0] + 100, "{double_mean:?}");
}

#[tokio::test]
async fn a_dead_workers_job_is_lost_from_a_list_and_finished_late_from_a_stream() {
    let [queue, stack, stream] = trials(Setup::usual(Experiment::Queues)).await;
    assert_eq!(queue.series[0].bars, [1, 2, 3, 4, 0, 5, 6, 7, 8, 9, 10, 11]);
    assert_eq!(stack.series[0].bars, [11, 10, 9, 8, 7, 6, 5, 0, 4, 3, 2, 1]);
    assert_eq!(stream.series[0].bars, [1, 2, 3, 4, 12, 5, 6, 7, 8, 9, 10, 11]);
    let counts = [queue, stack, stream].map(|trial| figures(&trial, [Done, Lost]));
    assert_eq!(counts, [[11, 1], [11, 1], [12, 0]]);
}

#[tokio::test]
async fn scripts_win_a_rush_and_people_win_a_draw() {
    let [rush, draw, cookies, shared] =
        trials(Setup { units: 60, ..Setup::usual(Experiment::Fairness) }).await;
    let [[entries, stuffed], [_, capped]] =
        [cookies, shared].map(|trial| figures(&trial, [Scripts, WonByScripts]));
    assert!(entries == 1000 && stuffed > 12 && capped == 3, "{stuffed} and {capped} of 60");
    for (trial, scripts_win) in [(rush, true), (draw, false)] {
        assert_eq!(figures(&trial, [Scripts, People]), [100, 900]);
        let [scripts, people] = figures(&trial, [WonByScripts, WonByPeople]);
        assert_eq!((scripts + people, scripts > people), (60, scripts_win), "{trial:?}");
    }
}
