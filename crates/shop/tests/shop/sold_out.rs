use model::id::SaleId;
use model::refusal::Code;
use model::sale::Claim;
use shop::Shop;
use testkit::{TestShop, eventually, shopper};

use crate::{calls_of, running};

async fn until_refused_from_memory(test: &TestShop, shop: &Shop, sale: &SaleId, code: Code) {
    eventually("200 refusals cost Redis nothing", async || {
        let before = calls_of(test, "incr");
        for _ in 0..200 {
            assert_eq!(
                shop.claim(&shopper(), &Claim::one_of(sale)).await.unwrap(),
                Err(code.into())
            );
        }
        calls_of(test, "incr") == before
    })
    .await;
}

#[tokio::test]
async fn losers_are_refused_from_memory_and_a_winner_never_is() {
    let ((test, shop), ada) = (running().await, shopper());
    let sale = test.drop_of(1).await;
    let won_elsewhere = test.claim_one(&ada, &sale).await;
    until_refused_from_memory(&test, &shop, &sale, Code::SoldOut).await;
    assert_eq!(shop.claim(&ada, &Claim::one_of(&sale)).await.unwrap(), won_elsewhere);
}

#[tokio::test]
async fn a_unit_released_here_can_be_claimed_at_once() {
    let ((test, shop), ada) = (running().await, shopper());
    let sale = test.drop_of(1).await;
    let hold = test.claim_one(&ada, &sale).await.unwrap();
    until_refused_from_memory(&test, &shop, &sale, Code::SoldOut).await;
    shop.cancel(&ada, &hold.id).await.unwrap().unwrap();
    assert!(shop.claim(&shopper(), &Claim::one_of(&sale)).await.unwrap().is_ok());
}

#[tokio::test]
async fn a_unit_that_comes_back_elsewhere_or_lapses_is_noticed() {
    let ((test, shop), ada) = (running().await, shopper());
    let sale = test.drop_of(1).await;
    let hold = test.claim_one(&ada, &sale).await.unwrap();
    let can_be_claimed =
        async || shop.claim(&shopper(), &Claim::one_of(&sale)).await.unwrap().is_ok();
    until_refused_from_memory(&test, &shop, &sale, Code::SoldOut).await;
    test.cancel(&ada, &hold.id).await.unwrap().unwrap();
    eventually("the cancelled unit is claimed", can_be_claimed).await;
    until_refused_from_memory(&test, &shop, &sale, Code::SoldOut).await;
    test.skip_seconds(60).await;
    eventually("the lapsed unit is claimed", can_be_claimed).await;
}

#[tokio::test]
async fn early_claims_are_refused_from_memory_until_the_opening() {
    let (test, shop) = running().await;
    let (variant, opens_at) = (test.stock("drop", 900, 1).await, test.now() + 600_000);
    let sale = test.open_sale(test.sale_form(&variant, 1).with("opens_at", opens_at)).await;
    until_refused_from_memory(&test, &shop, &sale, Code::NotOpen).await;
    test.skip_to(opens_at).await;
    shop.store.read_clock().await.unwrap();
    assert!(shop.claim(&shopper(), &Claim::one_of(&sale)).await.unwrap().is_ok());
}

#[tokio::test]
async fn without_redis_the_cache_does_not_guess() {
    let (mut test, shop) = running().await;
    let sale = test.drop_of(1).await;
    test.claim_one(&shopper(), &sale).await.unwrap();
    until_refused_from_memory(&test, &shop, &sale, Code::SoldOut).await;
    test.redis.kill();
    let fails = async || shop.claim(&shopper(), &Claim::one_of(&sale)).await.is_err();
    eventually("a claim is an error, not a refusal", fails).await;
}

#[tokio::test]
async fn refusals_from_memory_are_limited_in_memory() {
    let ((test, shop), eve) = (running().await, shopper());
    let sale = test.drop_of(1).await;
    test.claim_one(&shopper(), &sale).await.unwrap();
    until_refused_from_memory(&test, &shop, &sale, Code::SoldOut).await;
    let (before, mut limited) = (calls_of(&test, "incr"), 0);
    for _ in 0..200 {
        let refusal = shop.claim(&eve, &Claim::one_of(&sale)).await.unwrap().unwrap_err();
        limited += u64::from(refusal.code == Code::RateLimited);
    }
    assert_eq!((limited, calls_of(&test, "incr")), (200 - store::limit::CLAIMS.max, before));
}
