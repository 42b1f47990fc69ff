use futures::StreamExt;
use futures::future::join_all;
use model::id::Handle;
use model::live::Topic;
use model::refusal::Code;
use model::sale::Sale;
use testkit::shopper;

use crate::{calls_of, running};

#[tokio::test]
async fn five_hundred_watchers_share_a_few_reads_and_all_see_the_change() {
    let ((test, shop), ada) = (running().await, shopper());
    let sale = test.drop_of(5).await;
    let before = calls_of(&test, "zcard");
    let watches =
        join_all((0..500).map(|_| shop.hub.watch(&ada, vec![Topic::Sale(sale.clone())]))).await;
    test.claim_one(&ada, &sale).await.unwrap();
    let available = |json: &str| serde_json::from_str::<Sale>(json).unwrap().available;
    for watch in watches {
        let mut watch = watch.unwrap();
        assert_eq!(available(&watch.snapshot[0].json), 5);
        while available(&watch.changes.next().await.unwrap().json) != 4 {}
    }
    assert!(calls_of(&test, "zcard") - before < 20);
}

#[tokio::test]
async fn a_newcomers_snapshot_is_never_older_than_their_arrival() {
    let ((test, shop), ada) = (running().await, shopper());
    let tea = test.stock("tea", 300, 5).await;
    let _first_tab = shop.hub.watch(&ada, vec![Topic::Me]).await.unwrap();
    test.add(&ada, &tea, 3).await;
    let second_tab = shop.hub.watch(&ada, vec![Topic::Me]).await.unwrap();
    assert!(second_tab.snapshot[0].json.contains(r#""cart_units":3"#));
    let someone_else = shop.hub.watch(&shopper(), vec![Topic::Me]).await.unwrap();
    assert!(someone_else.snapshot[0].json.contains(r#""cart_units":0"#));
}

#[tokio::test]
async fn a_topic_that_is_gone_does_not_silence_the_others() {
    let ((test, shop), ada) = (running().await, shopper());
    let (sale, gone) = (test.drop_of(5).await, Topic::Product(Handle::trusted("gone")));
    let mut watch =
        shop.hub.watch(&ada, vec![gone.clone(), Topic::Sale(sale.clone())]).await.unwrap();
    assert_eq!(watch.snapshot.len(), 1);
    test.claim_one(&ada, &sale).await.unwrap();
    assert!(watch.changes.next().await.unwrap().json.contains(r#""held":1"#));
    let alone = shop.hub.watch(&ada, vec![gone]).await.err();
    assert_eq!(alone.map(|refusal| refusal.code), Some(Code::NotFound));
}

#[tokio::test]
async fn a_watch_ends_when_redis_does() {
    let (mut test, shop) = running().await;
    let watch = shop.hub.watch(&shopper(), vec![Topic::Here]).await.unwrap();
    test.redis.kill();
    assert_eq!(watch.changes.count().await, 0);
    let refused = shop.hub.watch(&shopper(), vec![Topic::Here]).await.err();
    assert_eq!(refused, Some(Code::Unavailable.into()));
}
