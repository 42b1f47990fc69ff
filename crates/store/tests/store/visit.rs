use std::collections::HashSet;

use futures::future::join_all;
use model::id::Handle;
use store::Visitor;
use testkit::{TestShop, shopper};

#[tokio::test]
async fn recent_views_are_the_last_five_in_order_without_repeats() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let mut counted = Vec::new();
    for handle in ["g", "f", "e", "d", "c", "b", "e", "a"] {
        counted.push(shop.record_view(&ada, &Handle::trusted(handle), true).await.unwrap());
    }
    assert_eq!(
        shop.recent_views(&ada).await.unwrap(),
        ["a", "e", "b", "c", "d"].map(Handle::trusted)
    );
    assert_eq!(counted, [true, true, true, true, true, true, false, true]);
}

#[tokio::test]
async fn the_last_visit_is_the_one_before_this_one() {
    let shop = TestShop::open().await;
    let ada = [Visitor { shopper: shopper(), first_seen: shop.now() }];
    shop.skip_seconds(600).await;
    assert_eq!(shop.mark_seen(&ada).await.unwrap(), None);
    let left_at = shop.latest_visitors(1).await.unwrap()[0].1;
    shop.skip_seconds(86_400).await;
    for _ in 0..2 {
        assert_eq!(shop.mark_seen(&ada).await.unwrap(), Some(left_at));
    }
}

#[tokio::test]
async fn people_who_left_are_not_here_and_are_forgotten_in_the_end() {
    let shop = TestShop::open().await;
    let crowd = |size| -> Vec<_> {
        (0..size).map(|_| Visitor { shopper: shopper(), first_seen: shop.now() }).collect()
    };
    for _ in 0..200 {
        shop.mark_seen(&crowd(1000)).await.unwrap();
    }
    shop.skip_seconds(120).await;
    shop.mark_seen(&crowd(3)).await.unwrap();
    assert_eq!(shop.here_now().await.unwrap(), 3);
    assert_eq!(shop.redis.run::<i64>(("ZCARD", shop.keys().last_seen())), 200_000);
}

#[tokio::test]
async fn shopper_numbers_are_dense_and_distinct_across_servers() {
    let shop = TestShop::open().await;
    let servers = [shop.store.clone(), shop.second_store().await];
    let shoppers: Vec<_> = (0..400).map(|_| shopper()).collect();
    let asked =
        shoppers.iter().enumerate().map(|(n, shopper)| servers[n % 2].shopper_number(shopper));
    let numbers: Vec<_> = join_all(asked).await.into_iter().map(Result::unwrap).collect();
    assert_eq!(numbers.iter().copied().collect::<HashSet<_>>(), (1..=400).collect());
    assert_eq!(servers[1].shopper_number(&shoppers[0]).await.unwrap(), numbers[0]);
}
