use std::time::Duration;

use model::history::{Change, Source};
use model::id::{ReceiverId, ShopperId, StaffKeyId};
use model::order::Action;
use model::staff::Scope;
use store::job::Lane;
use store::mail::Priority;
use testkit::{TestShop, shopper, shoppers, verify};

async fn with_mail() -> TestShop {
    let shop = TestShop::open().await;
    shop.set_has_smtp(true).await.unwrap();
    shop
}

/// The kind of each job that is leased.
async fn take(shop: &TestShop, count: usize) -> Vec<String> {
    let leases = shop.take_jobs(&Lane::Mail, count, Duration::from_secs(9000)).await.unwrap();
    leases.iter().map(|lease| lease.job.split(':').next().unwrap().to_owned()).collect()
}

fn crowd(count: usize) -> Vec<ShopperId> {
    (0..count).map(|number| ShopperId::trusted(number.to_string())).collect()
}

#[tokio::test]
async fn a_winners_mail_goes_before_5000_that_were_queued_earlier() {
    let (shop, entrants) = (TestShop::open().await, shoppers::<2>());
    let sale = shop.draw_of(1).await;
    for entrant in &entrants {
        verify(&shop, entrant, &format!("{entrant}@example.com")).await;
        shop.enter_one(entrant, &sale).await.unwrap();
    }
    shop.set_has_smtp(true).await.unwrap();
    shop.enqueue_mail(Priority::Bulk, "not_drawn", &crowd(5000)).await.unwrap();
    shop.pass_seconds(60).await;
    assert_eq!(take(&shop, 2).await, ["won", "not_drawn"]);

    shop.pass_seconds(900).await;
    assert_eq!(take(&shop, 1).await, ["won"], "the next on the waiting list");
}

#[tokio::test]
async fn mail_goes_no_faster_than_the_merchant_allows() {
    let shop = with_mail().await;
    shop.set("mails_per_minute", 2).await;
    shop.enqueue_mail(Priority::Bulk, "reminder", &crowd(50)).await.unwrap();
    let mut sent = 0;
    for _ in 0..12 {
        sent += take(&shop, 50).await.len();
        shop.skip_seconds(15).await;
    }
    assert_eq!(sent, 6);
}

#[tokio::test]
async fn a_queue_that_nobody_empties_stops_growing_and_says_so() {
    let (shop, receiver) = (with_mail().await, ReceiverId::trusted("1"));
    shop.add_receiver(&receiver, "https://packer.example/".into()).await.unwrap().unwrap();
    let tea = shop.stock("tea", 300, 9).await;
    for (queue, most) in [("mail-normal", 100_000), ("webhook-1", 20_000)] {
        let jobs = Vec::from_iter((0..most).map(|job| (0, job)));
        shop.redis.run::<()>(("ZADD", shop.keys().till.jobs(queue), jobs));
    }
    shop.buy(&shopper(), &tea, 1).await;
    let health = shop.job_health().await.unwrap();
    assert_eq!((health.waiting, health.dropped), (120_000, 2));
    assert_eq!(shop.redis.run::<i64>(("EXISTS", shop.keys().till.deliveries(&receiver))), 0);
}

#[tokio::test]
async fn a_shop_without_mail_queues_none() {
    let (shop, ada) = (TestShop::open().await, shopper());
    verify(&shop, &ada, "ada@example.com").await;
    shop.buy(&ada, &shop.stock("tea", 300, 9).await, 1).await;
    assert_eq!(shop.job_health().await.unwrap().waiting, 0);
}

#[tokio::test]
async fn the_merchant_hears_of_one_order_at_once_and_of_a_rush_in_a_digest() {
    let shop = with_mail().await;
    let (tea, mut orders) = (shop.stock("tea", 300, 99).await, Vec::new());
    for _ in 0..30 {
        orders.push(shop.buy(&shopper(), &tea, 1).await.id);
    }
    assert_eq!(take(&shop, 99).await, ["digest"]);
    shop.skip_seconds(300).await;
    assert_eq!(take(&shop, 99).await, ["digest"]);
    assert_eq!(
        (shop.digest(&orders[0]).await.unwrap().0, shop.digest(&orders[1]).await.unwrap().0),
        (1, 29)
    );
}

#[tokio::test]
async fn an_orders_history_says_who_did_what_and_a_key_is_stored_hashed() {
    let (shop, id) = (TestShop::open().await, StaffKeyId::trusted("1"));
    let token = shop.create_staff_key(&id, "Bo".into(), Scope::Orders).await.unwrap().unwrap();
    let stored: Vec<String> = shop.redis.run(("HVALS", shop.keys().till.staff_keys()));
    assert!(!stored[0].contains(token.trim_start_matches("1.")));
    assert_eq!(shop.staff_key_with(&format!("{token}0")).await.unwrap(), None);

    let order = shop.buy(&shopper(), &shop.stock("tea", 300, 9).await, 1).await;
    let packer = shop.acting_as(&shop.staff_key_with(&token).await.unwrap().unwrap());
    for (store, action) in
        [(&shop.store, Action::Paid), (&packer, Action::Fulfil), (&packer, Action::Fulfil)]
    {
        store.manage(&order.id, action, "").await.unwrap().unwrap();
    }
    let history = shop.stored_order(&order.id).await.unwrap().unwrap().whole_history();
    assert_eq!(
        Vec::from_iter(history.iter().map(|entry| (entry.what, entry.by, entry.staff.as_deref()))),
        [
            (Change::Placed, Source::Shopper, None),
            (Change::Paid, Source::Merchant, None),
            (Change::Fulfilled, Source::Merchant, Some("Bo")),
        ]
    );
}
