use futures::future::join_all;
use model::credit::{CreditBooks, Why};
use model::id::{OperationId, ShopperId, VariantId};
use model::order::{Action, Checkout, Order};
use model::payment::Pay;
use model::refusal::{Code, Refusal};
use testkit::{TestShop, collection, shopper};

async fn pay_from_wallet(
    shop: &TestShop,
    who: &ShopperId,
    variant: &VariantId,
) -> Result<Order, Refusal> {
    let (cart, mut placement) = (shop.add(who, variant, 1).await, collection());
    placement.details.pay = Pay::Wallet;
    shop.checkout(who, &Checkout { token: cart.token, total_seen: cart.total, placement })
        .await
        .unwrap()
}

#[tokio::test]
async fn credit_pays_for_an_order_and_comes_back_once_when_it_is_cancelled() {
    let shop = TestShop::open().await;
    let (ada, tea, op) =
        (shopper(), shop.stock("tea", 300, 10).await, OperationId::trusted("gift"));
    for _ in 0..2 {
        assert_eq!(shop.give_credit(&ada, 700, Some(&op)).await.unwrap(), 700);
    }
    let (first, second) = (
        pay_from_wallet(&shop, &ada, &tea).await.unwrap(),
        pay_from_wallet(&shop, &ada, &tea).await.unwrap(),
    );
    assert!(first.paid_at.is_some() && first.credit == 300);
    assert_eq!(
        pay_from_wallet(&shop, &ada, &tea).await.unwrap_err().code,
        Code::InsufficientCredit
    );
    assert_eq!(
        shop.audit().await.unwrap().credit,
        CreditBooks { issued: 700, in_wallets: 100, spent: 600, set_aside: 0 }
    );

    join_all([(); 5].map(|()| shop.cancel(&ada, &first.id))).await;
    shop.manage(&second.id, Action::Unpaid, "").await.unwrap().unwrap();
    shop.manage(&second.id, Action::Cancel, "").await.unwrap().unwrap();

    let wallet = shop.wallet(&ada).await.unwrap();
    let history: Vec<_> =
        wallet.history.iter().map(|movement| (movement.amount, movement.why)).collect();
    let (back, out) = ((300, Why::OrderCancelled), (-300, Why::Order));
    assert_eq!((wallet.balance, history), (700, vec![back, back, out, out, (700, Why::Gift)]));
    shop.assert_balanced().await;
}

#[tokio::test]
async fn tampering_with_any_credit_fails_the_audit() {
    let shop = TestShop::open().await;
    let (ada, tea, till) = (shopper(), shop.stock("tea", 300, 10).await, &shop.keys().till);
    shop.give_credit(&ada, 500, None).await.unwrap();
    pay_from_wallet(&shop, &ada, &tea).await.unwrap();
    let packet = shop.packet_of(None, 1000, 2).await.unwrap();
    for account in [
        "shop".into(),
        "spent".into(),
        format!("wallet:{ada}"),
        format!("packet:{packet}"),
        "wallet:new".into(),
    ] {
        shop.redis.run::<()>(("HINCRBY", till.credit(), &account, 1));
        assert!(shop.audit().await.unwrap().problems[0].contains(&account));
        shop.redis.run::<()>(("HINCRBY", till.credit(), &account, -1));
        shop.assert_balanced().await;
    }
    shop.redis.run::<()>(("RPUSH", till.packet_shares(&packet), 100));
    assert!(shop.audit().await.unwrap().problems[0].contains("contents"));
}

#[tokio::test]
async fn the_credit_balances_while_it_is_moving() {
    let shop = TestShop::open().await;
    let (tea, packet) =
        (shop.stock("tea", 100, 1000).await, shop.packet_of(None, 90_000, 300).await.unwrap());
    let spend = async |first: usize| {
        for _ in (first..300).step_by(10) {
            let who = shopper();
            shop.grab(&who, &packet).await.unwrap().unwrap();
            pay_from_wallet(&shop, &who, &tea).await.unwrap();
        }
    };
    let audit = async {
        for _ in 0..15 {
            shop.assert_balanced().await;
        }
    };
    tokio::join!(join_all((0..10).map(spend)), audit);
}

#[tokio::test]
async fn what_a_guest_earned_follows_them_but_is_not_earned_twice() {
    let shop = TestShop::open().await;
    shop.set("checkin_reward", 50).await;
    let (guest, ada) = (shopper(), shop.member().await);
    let (by_both, by_guest) = (
        shop.packet_of(None, 1000, 5).await.unwrap(),
        shop.packet_of(None, 1000, 5).await.unwrap(),
    );
    let own_share = shop.grab(&ada, &by_both).await.unwrap().unwrap();
    shop.grab(&guest, &by_both).await.unwrap().unwrap();
    let guests_share = shop.grab(&guest, &by_guest).await.unwrap().unwrap();
    shop.check_in(&guest).await.unwrap().unwrap();
    shop.skip_to(shop.today().ends_at + 1000).await;
    for who in [&guest, &ada] {
        shop.check_in(who).await.unwrap().unwrap();
    }

    for _ in 0..2 {
        shop.merge_guest(&guest, &ada).await.unwrap();
    }

    assert_eq!(
        (shop.balance(&guest).await, shop.balance(&ada).await),
        (0, own_share + guests_share + 2 * 50)
    );
    assert_eq!(shop.prize_tickets(&ada).await.unwrap(), 2);
    let streak = shop.streak(&ada, None).await.unwrap().unwrap();
    assert_eq!((streak.streak, streak.leaders.len()), (2, 1));
    assert_eq!(shop.grab(&ada, &by_guest).await.unwrap(), Ok(guests_share));
    assert_eq!(shop.check_in(&guest).await.unwrap().unwrap_err().code, Code::SignInRequired);
    shop.assert_balanced().await;
}

#[tokio::test]
async fn what_was_earned_twice_and_spent_is_owed() {
    let shop = TestShop::open().await;
    let (guest, ada, tea) = (shopper(), shop.member().await, shop.stock("tea", 50, 9).await);
    shop.set("checkin_reward", 50).await;
    let mut orders = Vec::new();
    for who in [&ada, &guest] {
        shop.check_in(who).await.unwrap().unwrap();
        orders.push(pay_from_wallet(&shop, who, &tea).await.unwrap());
    }
    shop.merge_guest(&guest, &ada).await.unwrap();

    shop.give_credit(&ada, 20, None).await.unwrap();
    assert_eq!(shop.balance(&ada).await, 0);
    for order in orders {
        shop.cancel(&ada, &order.id).await.unwrap().unwrap();
    }
    assert_eq!(shop.balance(&ada).await, 50 + 20);
    shop.assert_balanced().await;
}

#[tokio::test]
async fn a_reward_for_accounts_is_paid_to_a_guest_who_signs_in_that_day() {
    let shop = TestShop::open().await;
    shop.set("checkin_reward", 50).await;
    shop.set("checkin_entry", "account").await;
    let ada = shop.member().await;
    for guest in [shopper(), shopper()] {
        assert_eq!(shop.check_in(&guest).await.unwrap().unwrap().reward, 0);
        shop.merge_guest(&guest, &ada).await.unwrap();
        assert_eq!(shop.balance(&ada).await, 50);
    }
}

#[tokio::test]
async fn no_credit_comes_back_to_an_account_that_was_deleted() {
    let shop = TestShop::open().await;
    let (ada, tea) = (shop.member().await, shop.stock("tea", 300, 9).await);
    shop.give_credit(&ada, 1500, None).await.unwrap();
    let order = pay_from_wallet(&shop, &ada, &tea).await.unwrap();
    shop.packet_of(Some(&ada), 1000, 2).await.unwrap();

    shop.delete_account(&shop.account(&ada).await.unwrap().unwrap()).await.unwrap();
    shop.manage(&order.id, Action::Cancel, "").await.unwrap().unwrap();

    assert_eq!(shop.audit().await.unwrap().credit, CreditBooks::default());
    shop.assert_balanced().await;
}
