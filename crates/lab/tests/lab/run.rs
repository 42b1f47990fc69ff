//! How the lab behaves beside a live shop.

use futures::FutureExt;
use lab::{Error, Lab};
use model::form::Form;
use model::lab::{Experiment, MAX_AT_ONCE, MAX_BUYERS, Setup};
use model::refusal::{Code, FieldError, Refusal};
use store::Address;
use testkit::{RedisServer, eventually};

#[test]
fn a_setup_needs_only_its_experiment_and_cannot_pass_its_bounds() {
    let form = Form::default().with("experiment", "race").with("units", "");
    assert_eq!(Setup::parse(&form), Ok(Setup::usual(Experiment::Race)));
    let refusal = Refusal::invalid("buyers", FieldError::TooLarge(MAX_BUYERS));
    assert_eq!(Setup::parse(&form.with("buyers", MAX_BUYERS + 1)), Err(refusal));
}

#[tokio::test]
async fn a_setup_that_was_never_parsed_is_still_bounded() {
    let redis = RedisServer::start().await;
    let setup = Setup { experiment: Experiment::Race, buyers: 0, units: -1, at_once: i64::MAX };
    let findings = Lab::new(&redis.address(), "test").run(setup).await.unwrap().unwrap();
    assert_eq!(findings.setup, Setup { buyers: 1, units: 1, at_once: MAX_AT_ONCE, ..setup });
}

#[tokio::test]
async fn a_run_whose_caller_left_keeps_its_turn_finishes_and_tidies_up() {
    let redis = RedisServer::start().await;
    let (lab, setup) = (Lab::new(&redis.address(), "test"), Setup::usual(Experiment::Queues));
    assert!(lab.run(setup).now_or_never().is_none());
    let another = lab.run(Setup::usual(Experiment::Race)).await.unwrap();
    assert_eq!(another.unwrap_err().code, Code::RateLimited);
    let shared = lab.run(setup).await.unwrap().unwrap();
    for sign in ["BLPOP jobs", "XREADGROUP", "XACK", "MULTI"] {
        assert_eq!(shared.commands.iter().filter(|each| each.shows(sign)).count(), 1, "{sign}");
    }

    eventually("the run finishes", async || lab.latest(Experiment::Queues).is_some()).await;
    assert_eq!(redis.run::<i64>("DBSIZE"), 0);
    assert_eq!(lab.latest(Experiment::Race), None);
    let again = tokio::spawn(async move { lab.run(setup).await });
    assert!(again.await.unwrap().unwrap().is_ok());
}

#[tokio::test]
async fn only_sandbox_keys_are_touched_and_any_that_are_left_behind_expire() {
    let redis = RedisServer::start().await;
    // Redis itself refuses any other key, and the command that tidies up.
    redis.run::<()>(("ACL", "SETUSER", "default", "resetkeys", "~test:{lab}:*", "-unlink"));
    let lab = Lab::new(&redis.address(), "test");
    for experiment in Experiment::ALL {
        lab.run(Setup::usual(experiment)).await.unwrap().unwrap();
    }
    let keys: Vec<String> = redis.run(("KEYS", "*"));
    assert!(!keys.is_empty());
    for key in keys {
        assert_ne!(redis.run::<i64>(("PTTL", &key)), -1, "{key} never expires");
    }
}

#[tokio::test]
async fn a_failed_run_is_an_error_and_gives_up_its_turn() {
    let mut redis = RedisServer::start().await;
    let (lab, setup) = (Lab::new(&redis.address(), "test"), Setup::usual(Experiment::Race));
    redis.kill();
    for _ in 0..2 {
        assert!(matches!(lab.run(setup).await, Err(Error::Redis(_))));
    }
}

#[tokio::test]
async fn a_cluster_is_a_clear_error() {
    let lab = Lab::new(&Address::Cluster(Vec::new()), "test");
    assert!(matches!(lab.run(Setup::usual(Experiment::Race)).await, Err(Error::Cluster)));
}
