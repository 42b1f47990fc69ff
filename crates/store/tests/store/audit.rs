use testkit::{TestShop, collection, shopper};

#[tokio::test]
async fn tampering_with_any_counter_fails_the_audit() {
    let shop = TestShop::open().await;
    let tea = shop.stock("tea", 300, 20).await;
    let sale = shop.open_sale(shop.sale_form(&tea, 5)).await;
    shop.claim_one(&shopper(), &sale).await.unwrap();
    shop.buy(&shopper(), &tea, 2).await;
    let (variant, sale) = (shop.keys().till.variant(&tea), shop.keys().till.sale(&sale));
    let counters = ["received", "available", "set_aside", "held", "sold"]
        .map(|column| (&variant, column.to_owned()))
        .into_iter()
        .chain(
            ["available", "held", "sold", "returned"]
                .map(|column| (&sale, format!("{tea}:{column}"))),
        );
    for (hash, column) in counters {
        shop.redis.run::<()>(("HINCRBY", hash, &column, 1));
        let audit = shop.audit().await.unwrap();
        assert!(!audit.ok && audit.problems[0].contains(&column), "{column}: {audit:?}");
        shop.redis.run::<()>(("HINCRBY", hash, &column, -1));
        shop.assert_balanced().await;
    }
}

#[tokio::test]
async fn counters_that_agree_with_each_other_but_not_with_the_orders_fail() {
    let shop = TestShop::open().await;
    let tea = shop.stock("tea", 300, 20).await;
    let order = shop.buy(&shopper(), &tea, 2).await;
    shop.redis.run::<()>(("HSET", shop.keys().till.variant(&tea), "sold", 0, "available", 20));
    assert_eq!(shop.audit().await.unwrap().problems.len(), 2);
    shop.redis.run::<()>(("DEL", shop.keys().till.order(&order.id)));
    assert_eq!(
        shop.audit().await.unwrap().problems,
        [format!("order {} is missing or unreadable", order.id)]
    );
}

#[tokio::test]
async fn the_books_balance_while_the_shop_is_busy() {
    let shop = TestShop::open().await;
    let tea = shop.stock("tea", 300, 100_000).await;
    let done = std::cell::Cell::new(false);
    let trade = async {
        for round in 0..150 {
            let (ada, closes_at) = (shopper(), shop.now() + 50_000);
            let sale = shop.open_sale(shop.sale_form(&tea, 5).with("closes_at", closes_at)).await;
            shop.claim_one(&shopper(), &sale).await.unwrap();
            let hold = shop.claim_one(&ada, &sale).await.unwrap();
            shop.confirm(&ada, &hold.id, &collection()).await.unwrap().unwrap();
            let order = shop.buy(&ada, &tea, 2).await;
            shop.cancel(&ada, if round % 2 == 0 { &order.id } else { &hold.id })
                .await
                .unwrap()
                .unwrap();
            shop.skip_seconds(20).await;
            shop.sweep().await.unwrap();
        }
        done.set(true);
    };
    let check = async {
        let mut audits = 0;
        while !done.get() {
            shop.assert_balanced().await;
            audits += 1;
        }
        audits
    };
    assert!(tokio::join!(trade, check).1 > 10);
}
