use model::form::Form;
use model::id::Handle;
use model::import::{Kind, Options};
use model::suggestion::{Basis, Suggestions};
use testkit::shopper;

use crate::idle;

fn named(Suggestions { basis, items }: Suggestions) -> (Basis, String) {
    (basis, items.iter().map(|card| card.handle.as_str()).collect::<Vec<_>>().join(" "))
}

#[tokio::test]
async fn bought_together_comes_from_orders_and_history_and_is_always_on_sale() {
    let (test, shop) = idle().await;
    let mut variants = Vec::new();
    for (handle, stock) in
        [("tea", 9), ("pot", 9), ("last", 1), ("hidden", 9), ("cup", 9), ("alone", 9)]
    {
        variants.push(test.stock(handle, 100, stock).await);
    }
    for basket in [&variants[..4], &variants[..2]] {
        let who = shopper();
        for variant in basket {
            test.add(&who, variant, 1).await;
        }
        test.submit(&who, &test.cart(&who).await.unwrap()).await.unwrap();
    }
    test.stock_with("hidden", Form::default().with("price", 100).with("status", "draft")).await;
    let history = "order,code,quantity,time,price\n1,tea,1,2020-01-01,1\n1,cup,1,2020-01-01,1";
    let options = Options { kind: Kind::Sales, ..Options::default() };
    assert!(shop.import(history.into(), options, &|_, _| ()).await.unwrap().written);

    let with = async |handle| named(shop.bought_together(&Handle::trusted(handle)).await.unwrap());
    testkit::eventually("the ledger is read in time", async || {
        with("tea").await == (Basis::BoughtTogether, "pot cup".into())
    })
    .await;
    assert_eq!(with("alone").await, (Basis::BestSellers, "tea pot cup".into()));
}

#[tokio::test]
async fn what_most_of_my_follows_like_comes_first() {
    let (test, shop) = idle().await;
    let (ada, ben, cy) = (test.member().await, test.member().await, test.member().await);
    for (handle, stock, likers) in
        [("cup", 1, &[&ben][..]), ("pot", 1, &[&ben, &cy]), ("gone", 0, &[&ben, &cy])]
    {
        test.stock(handle, 100, stock).await;
        for who in likers {
            test.like(who, &Handle::trusted(handle), true).await.unwrap().unwrap();
            test.follow(&ada, who, true).await.unwrap().unwrap();
        }
    }
    assert_eq!(
        named(shop.liked_by_followed(&ada).await.unwrap()),
        (Basis::LikedByFollowed, "pot cup".into())
    );
    assert_eq!(shop.liked_by_followed(&ben).await.unwrap().basis, Basis::BestSellers);
}
