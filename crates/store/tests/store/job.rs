use std::time::Duration;

use model::id::OrderId;
use model::job::Job;
use store::job::Lease;
use testkit::TestShop;

async fn with_a_job() -> (TestShop, Job) {
    let (shop, job) = (TestShop::open().await, Job::Refund(OrderId::trusted("1")));
    shop.enqueue(&job).await.unwrap();
    (shop, job)
}

async fn take_after(shop: &TestShop, seconds: u64) -> Option<Lease> {
    shop.skip_seconds(seconds).await;
    shop.take_jobs(&store::job::Lane::Main, 9, Duration::from_secs(600)).await.unwrap().pop()
}

#[tokio::test]
async fn a_job_whose_runner_dies_is_taken_again_and_one_that_is_done_is_not() {
    let (shop, _) = with_a_job().await;
    take_after(&shop, 1).await.unwrap();
    assert!(take_after(&shop, 1).await.is_none());
    shop.finish_job(&take_after(&shop, 600).await.unwrap(), &Ok(None)).await.unwrap();
    assert_eq!(shop.job_health().await.unwrap().waiting, 0);
}

#[tokio::test]
async fn a_job_that_is_asked_for_while_it_runs_runs_again() {
    let (shop, job) = with_a_job().await;
    let lease = take_after(&shop, 1).await.unwrap();
    shop.enqueue(&job).await.unwrap();
    shop.finish_job(&lease, &Ok(None)).await.unwrap();
    assert!(take_after(&shop, 1).await.is_some());
}

#[tokio::test]
async fn a_failing_job_waits_ever_longer_and_is_listed_until_it_works() {
    let (shop, _) = with_a_job().await;
    for seconds in [1, 400] {
        shop.finish_job(&take_after(&shop, seconds).await.unwrap(), &Err("500".into()))
            .await
            .unwrap();
    }
    assert!(take_after(&shop, 100).await.is_none());
    let failing = shop.job_health().await.unwrap().failing.remove(0);
    assert_eq!((failing.tries, &*failing.error), (2, "500"));

    shop.retry_jobs().await.unwrap();
    shop.finish_job(&take_after(&shop, 1).await.unwrap(), &Ok(Some(5000))).await.unwrap();
    let health = shop.job_health().await.unwrap();
    assert_eq!((health.waiting, health.failing_count), (1, 0));
}
