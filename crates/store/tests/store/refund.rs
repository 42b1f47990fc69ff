use model::id::ShopperId;
use model::lifecycle::State;
use model::order::{Action, Order};
use model::payment::Pay;
use model::payment::RefundStatus::{self, Failed, Pending, Succeeded};
use model::refusal::{Code, FieldError, Refusal};
use store::payment::RefundNews;
use testkit::{TestShop, paying, shopper};

/// Three units at 300, of ten.
async fn paid(shop: &TestShop, who: &ShopperId, pay: Pay) -> Order {
    shop.set_has_stripe(true);
    shop.give_credit(who, 900, None).await.unwrap();
    shop.add(who, &shop.stock("tea", 300, 10).await, 3).await;
    let order = shop.check_out(who, paying(pay)).await.unwrap();
    match pay {
        Pay::Wallet => order,
        Pay::Later => shop.manage(&order.id, Action::Paid, "").await.unwrap().unwrap(),
        Pay::Online => {
            shop.page_ends(&shop.start_paying(who, &order.id).await.unwrap(), Some(900)).await
        }
    }
}

async fn hear(
    shop: &TestShop,
    order: &Order,
    ids: [&str; 2],
    amount: i64,
    status: RefundStatus,
) -> Order {
    let news = RefundNews {
        id: ids[0].into(),
        stripe_id: Some(ids[1].into()),
        amount,
        status,
        failure: None,
    };
    shop.hear_of_refunds(&order.payments[0].intent, &[news]).await.unwrap().unwrap()
}

fn noted(order: &Order) -> Vec<i64> {
    order.credit_notes.iter().map(|note| note.amount).collect()
}

#[tokio::test]
async fn every_way_of_paying_is_refunded_alike_and_never_beyond_what_was_paid() {
    for pay in [Pay::Later, Pay::Wallet, Pay::Online] {
        let (shop, ada) = (TestShop::open().await, shopper());
        let id = paid(&shop, &ada, pay).await.id;
        let part = &[("amount", "300"), ("units_1", "1"), ("op", "a")];
        let once = shop.give_back(&id, part).await.unwrap();
        assert_eq!((once.refunded, shop.available("tea").await), (300, 8));
        assert_eq!(shop.give_back(&id, part).await.unwrap(), once);
        shop.assert_balanced().await;

        let too_much = Err(Refusal::invalid("amount", FieldError::TooLarge(600)));
        assert_eq!(shop.give_back(&id, &[("amount", "601")]).await, too_much);
        let stale = shop.give_back(&id, &[("amount", "300"), ("refunded", "0")]).await;
        assert_eq!(stale.unwrap_err().code, Code::Conflict);

        let cancelled = shop.manage(&id, Action::Cancel, "").await.unwrap().unwrap();
        assert_eq!((cancelled.refunded, shop.available("tea").await), (900, 10));
        assert_eq!(shop.balance(&ada).await, 900);
        assert_eq!(noted(&cancelled), if pay == Pay::Online { vec![] } else { vec![300, 600] });
        shop.assert_balanced().await;
    }
}

#[tokio::test]
async fn refunding_and_restocking_everything_cancels_only_what_was_not_sent() {
    for (is_sent, state) in [(false, State::Cancelled), (true, State::Fulfilled)] {
        let shop = TestShop::open().await;
        let id = paid(&shop, &shopper(), Pay::Later).await.id;
        if is_sent {
            shop.manage(&id, Action::Fulfil, "").await.unwrap().unwrap();
        }
        let order = shop.give_back(&id, &[("amount", "900"), ("restock", "true")]).await.unwrap();
        assert_eq!((order.state, order.refunded, shop.available("tea").await), (state, 900, 10));
        shop.assert_balanced().await;
    }
}

#[tokio::test]
async fn an_unpaid_order_has_nothing_to_refund() {
    let shop = TestShop::open().await;
    let order = shop.buy(&shopper(), &shop.stock("tea", 300, 1).await, 1).await;
    assert_eq!(
        shop.give_back(&order.id, &[("amount", "1")]).await.unwrap_err().code,
        Code::Forbidden
    );
}

#[tokio::test]
async fn a_refund_only_moves_on_and_one_that_fails_late_is_owed_again() {
    let shop = TestShop::open().await;
    let order = paid(&shop, &shopper(), Pay::Online).await;
    let own = shop.give_back(&order.id, &[("amount", "400")]).await.unwrap().refunds.remove(0).id;
    let done = hear(&shop, &order, [&own, "re_1"], 400, Succeeded).await;
    assert_eq!(hear(&shop, &order, [&own, "re_1"], 400, Pending).await, done);

    let failed = hear(&shop, &order, [&own, "re_1"], 400, Failed).await;
    assert_eq!((failed.refunded, shop.alerts().await.unwrap().len()), (0, 1));
    assert_eq!(hear(&shop, &order, [&own, "re_1"], 400, Succeeded).await, failed);

    let again = shop.give_back(&order.id, &[("amount", "400")]).await.unwrap().refunds.remove(1).id;
    assert_eq!(noted(&hear(&shop, &order, [&again, "re_2"], 400, Succeeded).await), [400]);
    assert_eq!(shop.alerts().await.unwrap(), []);
    shop.assert_balanced().await;
}

#[tokio::test]
async fn a_refund_from_stripes_dashboard_comes_off_one_that_is_not_yet_sent() {
    let shop = TestShop::open().await;
    let order = paid(&shop, &shopper(), Pay::Online).await;
    shop.manage(&order.id, Action::Cancel, "").await.unwrap().unwrap();
    let order = hear(&shop, &order, ["", "re_1"], 250, Succeeded).await;
    let refunds: Vec<_> =
        order.refunds.iter().map(|refund| (refund.amount, refund.status)).collect();
    assert_eq!((order.refunded, refunds), (900, vec![(650, Pending), (250, Succeeded)]));
    shop.assert_balanced().await;
}

#[tokio::test]
async fn credit_notes_give_back_exactly_the_invoices_tax() {
    let shop = TestShop::open().await;
    shop.set("tax_rate", 19).await;
    let mut order = paid(&shop, &shopper(), Pay::Later).await;
    for amount in ["1", "333", "333", "233"] {
        order = shop.give_back(&order.id, &[("amount", amount)]).await.unwrap();
    }
    let lines =
        ["CN-1", "CN-2", "CN-3", "CN-4"].map(|number| order.credit_note(number).unwrap().1[0]);
    assert_eq!(lines.map(|line| line.net + line.tax), [1, 333, 333, 233]);
    assert_eq!((lines.iter().map(|line| line.tax).sum::<i64>(), order.tax), (144, 144));
}

#[tokio::test]
async fn tampering_with_an_orders_money_fails_the_audit() {
    let shop = TestShop::open().await;
    shop.set("tax_rate", 19).await;
    let key = shop.keys().till.order(paid(&shop, &shopper(), Pay::Online).await.id);
    let stored: String = shop.redis.run(("GET", &key));
    for path in ["/tax", "/refunded", "/payments/0/amount"] {
        let mut order: serde_json::Value = serde_json::from_str(&stored).unwrap();
        order["refunded"] = 0.into();
        *order.pointer_mut(path).unwrap() = 7.into();
        shop.redis.run::<()>(("SET", &key, order.to_string()));
        assert!(!shop.audit().await.unwrap().ok, "{path}");
    }
}
