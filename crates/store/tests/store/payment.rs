//! The till's side of paying online. The browser tests in `payment` have the rest, with a stand-in for Stripe.

use std::time::Duration;

use model::lifecycle::State;
use model::order::{Action, Order};
use model::payment::{Pay, PaymentStatus, RefundStatus};
use model::refusal::Code;
use testkit::{TestShop, collection, paying, shopper, shoppers};

fn statuses(order: &Order) -> (State, Vec<PaymentStatus>) {
    (order.state, order.payments.iter().map(|payment| payment.status).collect())
}

#[tokio::test]
async fn pressing_pay_gives_time_once() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let hold = shop.claim_one(&ada, &shop.drop_of(1).await).await.unwrap();
    let first = shop.start_paying(&ada, &hold.id).await.unwrap();
    assert!(first.expires_at >= Some(hold.created_at + 600_000));

    shop.pass_seconds(300).await;
    assert_eq!(shop.start_paying(&ada, &hold.id).await.unwrap(), first);
    shop.page_ends(&first, None).await;
    let second = shop.start_paying(&ada, &hold.id).await.unwrap();
    assert_eq!((second.expires_at, second.payments.len()), (first.expires_at, 2));
}

#[tokio::test]
async fn whoever_pays_in_time_keeps_the_unit_however_late_the_news() {
    let (shop, [ada, bob, eve]) = (TestShop::open().await, shoppers());
    let sale = shop.drop_of(1).await;
    let hold = shop.claim_one(&ada, &sale).await.unwrap();
    let paying = shop.start_paying(&ada, &hold.id).await.unwrap();
    shop.enter_one(&bob, &sale).await.unwrap();

    for _ in 0..5 {
        shop.pass_seconds(601).await;
        assert_eq!(shop.claim_one(&eve, &sale).await.unwrap_err().code, Code::SoldOut);
    }
    let paid = shop.page_ends(&paying, Some(500)).await;
    assert_eq!(
        (statuses(&paid), &paid.pay_url),
        ((State::Placed, vec![PaymentStatus::Paid]), &None)
    );
    assert_eq!(shop.page_ends(&paying, Some(500)).await, paid);
    assert_eq!(shop.page_ends(&paying, None).await, paid);
    assert_eq!(shop.participation(&bob, &sale).await, "Waiting 1");
    shop.assert_balanced().await;
}

#[tokio::test]
async fn the_unit_goes_on_once_the_page_has_closed_unpaid() {
    let (shop, [ada, bob]) = (TestShop::open().await, shoppers());
    let sale = shop.drop_of(1).await;
    let paying =
        shop.start_paying(&ada, &shop.claim_one(&ada, &sale).await.unwrap().id).await.unwrap();
    shop.enter_one(&bob, &sale).await.unwrap();
    shop.pass_seconds(601).await;
    assert_eq!(shop.page_ends(&paying, None).await.state, State::Expired);
    assert_eq!(shop.participation(&bob, &sale).await, "Won Held");
}

#[tokio::test]
async fn without_stripe_the_unit_goes_after_the_pages_own_expiry_and_late_money_goes_back() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let sale = shop.drop_of(1).await;
    let paying =
        shop.start_paying(&ada, &shop.claim_one(&ada, &sale).await.unwrap().id).await.unwrap();
    shop.pass_seconds(601).await;
    let lease =
        shop.take_jobs(&store::job::Lane::Main, 1, Duration::from_secs(9)).await.unwrap().remove(0);
    shop.finish_job(&lease, &Err("no answer".into())).await.unwrap();
    shop.pass_seconds(30 * 60).await;
    assert_eq!(shop.counts(&sale).await, (0, 1, 0));
    shop.pass_seconds(7 * 60).await;
    assert_eq!(shop.counts(&sale).await, (1, 0, 0));

    let late = shop.page_ends(&paying, Some(500)).await;
    assert_eq!(statuses(&late), (State::Expired, vec![PaymentStatus::Stray]));
    assert_eq!((late.refunds[0].amount, late.refunds[0].status), (500, RefundStatus::Pending));
    assert_eq!(shop.page_ends(&paying, Some(500)).await, late);
    shop.assert_balanced().await;
}

#[tokio::test]
async fn the_wrong_amount_buys_nothing() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let hold = shop.claim_one(&ada, &shop.drop_of(1).await).await.unwrap();
    let short = shop.page_ends(&shop.start_paying(&ada, &hold.id).await.unwrap(), Some(499)).await;
    assert_eq!(
        (statuses(&short), short.refunds[0].amount),
        ((State::Held, vec![PaymentStatus::Stray]), 499)
    );
    let paid = shop.page_ends(&shop.start_paying(&ada, &hold.id).await.unwrap(), Some(500)).await;
    assert_eq!((paid.state, paid.refunded, paid.refundable()), (State::Placed, 0, 500));
    shop.assert_balanced().await;
}

#[tokio::test]
async fn a_hold_that_is_being_paid_is_frozen_for_all_but_the_merchant() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let sale = shop.drop_of(1).await;
    let paying =
        shop.start_paying(&ada, &shop.claim_one(&ada, &sale).await.unwrap().id).await.unwrap();
    assert_eq!(shop.confirm(&ada, &paying.id, &collection()).await.unwrap(), Ok(paying.clone()));
    assert_eq!(shop.cancel(&ada, &paying.id).await.unwrap(), Ok(paying.clone()));

    let cancelled = shop.manage(&paying.id, Action::Cancel, "").await.unwrap().unwrap();
    assert_eq!((cancelled.pay_url, shop.counts(&sale).await), (None, (1, 0, 0)));
    assert_eq!(shop.page_ends(&paying, Some(500)).await.refunds.len(), 1);
    shop.assert_balanced().await;
}

#[tokio::test]
async fn signing_in_gives_up_a_hold_that_is_being_paid_only_once_its_page_has_closed() {
    for (amount, state) in [(None, State::Cancelled), (Some(500), State::Placed)] {
        let (shop, guest) = (TestShop::open().await, shopper());
        let (sale, account) = (shop.drop_of(2).await, shop.member().await);
        let own = shop.claim_one(&account, &sale).await.unwrap();
        shop.confirm(&account, &own.id, &collection()).await.unwrap().unwrap();
        let hold = shop.claim_one(&guest, &sale).await.unwrap();
        let paying = shop.start_paying(&guest, &hold.id).await.unwrap();

        shop.merge_guest(&guest, &account).await.unwrap();
        assert_eq!(shop.counts(&sale).await, (0, 1, 1));
        assert_eq!(shop.page_ends(&paying, amount).await.state, state);
        shop.assert_balanced().await;
    }
}

#[tokio::test]
async fn whoever_deletes_their_account_while_paying_still_gets_their_parcel() {
    let shop = TestShop::open().await;
    let (ada, sale) = (shop.member().await, shop.drop_of(1).await);
    let paying =
        shop.start_paying(&ada, &shop.claim_one(&ada, &sale).await.unwrap().id).await.unwrap();
    shop.delete_account(&shop.account(&ada).await.unwrap().unwrap()).await.unwrap();
    assert_eq!(shop.page_ends(&paying, Some(500)).await.details.unwrap().name, "Ada");
    assert_eq!(shop.manage(&paying.id, Action::Fulfil, "").await.unwrap().unwrap().details, None);
}

#[tokio::test]
async fn a_cart_that_is_not_paid_for_becomes_the_same_cart_again() {
    let (shop, ada) = (TestShop::open().await, shopper());
    shop.set_has_stripe(true);
    shop.add(&ada, &shop.stock("tea", 300, 5).await, 2).await;
    let cart = shop.add(&ada, &shop.stock("pot", 900, 1).await, 1).await;
    let held = shop.check_out(&ada, paying(Pay::Online)).await.unwrap();
    assert_eq!((held.state, held.total, shop.available("pot").await), (State::Held, 1500, 0));
    assert_eq!(shop.cart(&ada).await.unwrap().lines, []);

    shop.skip_seconds(601).await;
    shop.sweep_unpaid().await.unwrap();
    assert_eq!(shop.cart(&ada).await.unwrap(), cart);
    assert_eq!(shop.submit(&ada, &cart).await.unwrap().state, State::Placed);
    shop.assert_balanced().await;
}
