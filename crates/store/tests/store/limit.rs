use std::time::Duration;

use model::refusal::Code;
use store::limit::{self, Limit};
use testkit::{TestShop, shopper};
use tokio::time::sleep;

/// How long the caller is told to wait, if at all.
async fn attempt(shop: &TestShop, limit: Limit, who: &str) -> Option<u64> {
    let refusal = shop.admit(&[(limit, who)]).await.unwrap().err()?;
    Some(refusal.wait_ms.unwrap().try_into().unwrap())
}

#[tokio::test]
async fn whoever_keeps_trying_gets_in_when_they_were_first_told() {
    let shop = TestShop::open().await;
    for mut limit in [limit::REGISTRATIONS, limit::PASSWORDS, limit::CART_CHANGES] {
        (limit.max, limit.window_ms) = (limit.max.min(5), 1500);
        for _ in 0..limit.max {
            assert_eq!(attempt(&shop, limit, "ada").await, None);
        }
        let wait_ms = attempt(&shop, limit, "ada").await.unwrap();
        let promised = sleep(Duration::from_millis(wait_ms));
        assert_eq!(attempt(&shop, limit, "bob").await, None, "each has a limit of their own");
        sleep(Duration::from_millis(200)).await;
        for _ in 0..20 {
            assert!(attempt(&shop, limit, "ada").await.unwrap() <= wait_ms - 199);
        }
        promised.await;
        assert_eq!(attempt(&shop, limit, "ada").await, None, "{limit:?}");
    }
}

#[tokio::test]
async fn a_sliding_window_allows_no_double_burst_at_its_edge() {
    let (shop, limit) = (TestShop::open().await, limit::SIGN_INS_TO_NAME);
    let admitted = async |tries| {
        let mut admitted = 0;
        for _ in 0..tries {
            admitted += u64::from(attempt(&shop, limit, "ada").await.is_none());
        }
        admitted
    };
    assert_eq!(admitted(1).await, 1);
    shop.skip_seconds(50).await;
    assert_eq!(admitted(200).await, limit.max - 1);
    shop.skip_seconds(11).await;
    assert_eq!(admitted(200).await, 1);
}

#[tokio::test]
async fn someone_stopped_by_their_own_limit_uses_up_nothing_of_their_neighbours() {
    let (shop, mut shared) = (TestShop::open().await, limit::PASSWORDS_FROM_ADDRESS);
    shared.max = 6;
    let admit =
        async |who| shop.admit(&[(limit::PASSWORDS, who), (shared, "router")]).await.unwrap();
    for tries in 0..50 {
        assert_eq!(admit("eve").await.is_ok(), tries < 5);
    }
    assert!(admit("ada").await.is_ok());
    assert!(admit("bob").await.is_err());
}

#[tokio::test]
async fn the_till_limits_claims_and_checkouts_but_always_repeats_an_order() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let (sale, tea) = (shop.drop_of(1).await, shop.stock("tea", 300, 100).await);
    for _ in 0..limit::CLAIMS.max {
        shop.claim_one(&ada, &sale).await.unwrap();
    }
    assert_eq!(shop.claim_one(&ada, &sale).await.unwrap_err().code, Code::RateLimited);

    let first = shop.add(&ada, &tea, 1).await;
    let order = shop.submit(&ada, &first).await;
    for _ in 1..limit::CHECKOUTS.max {
        shop.buy(&ada, &tea, 1).await;
    }
    let one_more = shop.add(&ada, &tea, 1).await;
    assert_eq!(shop.submit(&ada, &one_more).await.unwrap_err().code, Code::RateLimited);
    assert_eq!(shop.submit(&ada, &first).await, order);
}
