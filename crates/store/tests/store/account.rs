use futures::future::join_all;
use model::account::Name;
use model::id::{SaleId, ShopperId};
use model::lifecycle::State;
use model::order::{Action, Duplicate};
use model::refusal::Code;
use store::account::Record;
use testkit::{TestShop, account, collection, shopper, shoppers};

async fn register(shop: &TestShop, name: &str) -> Option<Record> {
    let name = Name::parse(name).unwrap();
    shop.create_account(&shopper(), &name, "hash".into()).await.unwrap().ok()
}

#[tokio::test]
async fn a_name_has_one_owner_in_any_letter_case() {
    let shop = TestShop::open().await;
    let made = join_all(["Ada {x}", "ada {x}", "ADA {X}"].map(|name| register(&shop, name))).await;
    assert_eq!(made.iter().flatten().count(), 1);
}

#[tokio::test]
async fn a_password_that_changed_while_it_was_being_checked_opens_nothing() {
    let shop = TestShop::open().await;
    let record = register(&shop, "Ada").await.unwrap();
    let old = shop.open_session(&record, None).await.unwrap().unwrap();
    let new = shop.open_session(&record, Some("new hash")).await.unwrap().unwrap();
    assert_eq!(
        shop.open_session(&record, None).await.unwrap().unwrap_err().code,
        Code::SignInRequired
    );
    assert!(!shop.has_session(&record.id, &old).await.unwrap());
    assert!(shop.has_session(&record.id, &new).await.unwrap());
    shop.skip_seconds(90 * 24 * 3600).await;
    assert!(!shop.has_session(&record.id, &new).await.unwrap());
}

#[tokio::test]
async fn a_guests_cart_orders_and_hold_follow_them_once() {
    let mut shop = TestShop::open().await;
    shop.store = shop.store.clone().with_limit_scale(100.0);
    let (guest, ada, tea) = (shopper(), account(), shop.stock("tea", 300, 500).await);
    for _ in 0..150 {
        shop.buy(&guest, &tea, 1).await;
    }
    let sale = shop.drop_of(2).await;
    let hold = shop.claim_one(&guest, &sale).await.unwrap();
    shop.add(&guest, &tea, 2).await;
    shop.add(&ada, &tea, 1).await;

    join_all((0..3).map(|_| shop.merge_guest(&guest, &ada)))
        .await
        .into_iter()
        .for_each(Result::unwrap);

    assert_eq!(shop.cart(&ada).await.unwrap().units(), 3);
    assert_eq!(shop.orders(&ada, 0, 500).await.unwrap().len(), 151);
    assert_eq!(shop.orders(&guest, 0, 500).await.unwrap(), []);
    assert!(shop.cancel(&guest, &hold.id).await.unwrap().is_err());
    assert_eq!(shop.claim_one(&ada, &sale).await.as_ref(), Ok(&hold));
    assert!(shop.confirm(&ada, &hold.id, &collection()).await.unwrap().is_ok());

    // Requests that were still on their way.
    assert_eq!(shop.claim_one(&guest, &sale).await.unwrap_err().code, Code::SignInRequired);
    assert_eq!(shop.add(&guest, &tea, 1).await.units(), 0);
    assert_eq!(shop.cart(&ada).await.unwrap().units(), 4);
    shop.assert_balanced().await;
}

async fn take_part(shop: &TestShop, shopper: &ShopperId, sale: &SaleId, how: &str) {
    if how == "Held" || how == "Placed" {
        let hold = shop.claim_one(shopper, sale).await.unwrap();
        if how == "Placed" {
            shop.confirm(shopper, &hold.id, &collection()).await.unwrap().unwrap();
        }
    }
}

#[tokio::test]
async fn signing_in_never_gives_a_second_claim() {
    let shop = TestShop::open().await;
    let variant = shop.stock("drop", 900, 100).await;
    // The guest's participation, the account's, the one that is left, and how many then wait.
    for (guests, own, left, waiting) in [
        ("Held", "Held", "Held", 0),
        ("Placed", "Held", "Placed", 0),
        ("Held", "Placed", "Placed", 0),
        ("Held", "Waiting", "Held", 1),
        ("Waiting", "Held", "Held", 1),
        ("Waiting", "Waiting", "Waiting 2", 2),
        ("Waiting", "", "Waiting 1", 2),
    ] {
        let (sale, ada) = (shop.open_sale(shop.sale_form(&variant, 2)).await, account());
        let [guest, bystander] = shoppers();
        take_part(&shop, &guest, &sale, guests).await;
        take_part(&shop, &ada, &sale, own).await;
        while shop.claim_one(&shopper(), &sale).await.is_ok() {}
        for (who, how) in [(&guest, guests), (&bystander, "Waiting"), (&ada, own)] {
            if how == "Waiting" {
                shop.enter_one(who, &sale).await.unwrap();
            }
        }

        shop.merge_guest(&guest, &ada).await.unwrap();

        let orders = shop.orders(&ada, 0, 10).await.unwrap();
        assert!(orders.iter().filter(|order| order.state.is_live()).count() <= 1);
        let found = (
            shop.participation(&ada, &sale).await,
            shop.sale(&sale).await.unwrap().unwrap().waiting,
        );
        assert_eq!(found, (left.to_owned(), waiting), "{guests} into {own}");
    }
    shop.assert_balanced().await;
}

#[tokio::test]
async fn of_two_tickets_in_a_draw_the_accounts_stands_and_a_lone_one_still_wins() {
    let (shop, [guest, other_guest], ada, bob) =
        (TestShop::open().await, shoppers(), account(), account());
    let sale = shop.draw_of(5).await;
    shop.enter_one(&guest, &sale).await.unwrap();
    let mut kept = [
        shop.enter_one(&ada, &sale).await.unwrap(),
        shop.enter_one(&other_guest, &sale).await.unwrap(),
    ];
    shop.merge_guest(&guest, &ada).await.unwrap();
    shop.merge_guest(&other_guest, &bob).await.unwrap();
    shop.pass_seconds(60).await;

    let mut drawn = shop.drawn_tickets(&sale).await.unwrap();
    drawn.sort();
    kept.sort();
    assert_eq!(drawn, kept);
    assert_eq!(shop.standings(&[ada, bob], &sale).await, ["Won Held"; 2]);
}

#[tokio::test]
async fn deleting_an_account_leaves_balanced_books_and_nothing_personal() {
    let (shop, bob) = (TestShop::open().await, shopper());
    let (record, tea) = (register(&shop, "Ada").await.unwrap(), shop.stock("tea", 300, 5).await);
    let (ada, sale) = (&record.id, shop.drop_of(1).await);
    let order = shop.buy(ada, &tea, 1).await;
    shop.add(ada, &tea, 1).await;
    shop.rename(ada, "Countess").await.unwrap().unwrap();
    shop.record_view(ada, &order.lines[0].label.handle, false).await.unwrap();
    shop.open_session(&record, None).await.unwrap().unwrap();
    shop.claim_one(ada, &sale).await.unwrap();
    shop.enter_one(&bob, &sale).await.unwrap();

    shop.delete_account(&record).await.unwrap();

    let (kept, _) = shop.order(&bob, &order.id, &order.key).await.unwrap().unwrap();
    assert_eq!((kept.state, kept.details), (State::Placed, None));
    assert_eq!(shop.participation(&bob, &sale).await, "Won Held");
    for key in shop.redis.run::<Vec<String>>(("KEYS", format!("*{ada}*"))) {
        let seconds_left: i64 = shop.redis.run(("TTL", &key));
        assert!(seconds_left > 0 && (seconds_left <= 900 || key.contains(":spent:")), "{key}");
    }
    assert_eq!(shop.redis.run::<i64>(("HLEN", shop.keys().till.nicknames())), 0);
    assert!(register(&shop, "Ada").await.is_some());
    shop.assert_balanced().await;
}

#[tokio::test]
async fn two_purchases_both_stand_and_cancelling_one_frees_no_claim() {
    let (shop, guest, ada) = (TestShop::open().await, shopper(), account());
    let sale = shop.drop_of(3).await;
    take_part(&shop, &guest, &sale, "Placed").await;
    take_part(&shop, &ada, &sale, "Placed").await;
    let (guests, own) = (shop.latest_order(&guest).await, shop.latest_order(&ada).await);
    shop.merge_guest(&guest, &ada).await.unwrap();
    shop.cancel(&ada, &own.id).await.unwrap().unwrap();
    assert_eq!(shop.claim_one(&ada, &sale).await, Ok(guests));
}

#[tokio::test]
async fn a_hold_that_is_overdue_does_not_displace_a_live_one() {
    let (shop, guest, ada) = (TestShop::open().await, shopper(), account());
    let sale = shop.drop_of(2).await;
    take_part(&shop, &ada, &sale, "Held").await;
    shop.skip_seconds(60).await;
    let live = shop.claim_one(&guest, &sale).await;
    shop.merge_guest(&guest, &ada).await.unwrap();
    assert_eq!(shop.claim_one(&ada, &sale).await, live);
}

#[tokio::test]
async fn a_reset_link_works_once_and_for_a_day() {
    let shop = TestShop::open().await;
    let record = register(&shop, "Ada").await.unwrap();
    let opens = async |token: &str| shop.resettable(token).await.unwrap().is_some();
    let token = shop.allow_reset(&record).await.unwrap();
    assert!(opens(&token).await && !opens(&format!("{}.", record.id)).await);
    shop.open_session(&record, Some("new hash")).await.unwrap().unwrap();
    assert!(!opens(&token).await);

    let token = shop.allow_reset(&record).await.unwrap();
    shop.skip_seconds(24 * 3600).await;
    assert!(!opens(&token).await);
}

#[tokio::test]
async fn a_paid_order_keeps_its_details_until_it_is_sent_or_cancelled() {
    for action in [Action::Fulfil, Action::Cancel] {
        let shop = TestShop::open().await;
        let record = register(&shop, "Ada").await.unwrap();
        let order = shop.buy(&record.id, &shop.stock("tea", 300, 5).await, 1).await;
        shop.manage(&order.id, Action::Paid, "").await.unwrap().unwrap();

        shop.delete_account(&record).await.unwrap();

        let tracked = shop.manage(&order.id, Action::Track, "RR 1").await.unwrap().unwrap();
        assert_eq!((tracked.details, tracked.awaits_erasure), (order.details, true));
        let ended = shop.manage(&order.id, action, "").await.unwrap().unwrap();
        assert_eq!((ended.details, ended.tracking, ended.awaits_erasure), (None, None, false));
        shop.assert_balanced().await;
    }
}

#[tokio::test]
async fn a_hold_that_signing_in_gave_up_says_why() {
    let (shop, guest, ada) = (TestShop::open().await, shopper(), account());
    let sale = shop.drop_of(2).await;
    take_part(&shop, &ada, &sale, "Placed").await;
    let hold = shop.claim_one(&guest, &sale).await.unwrap();

    shop.merge_guest(&guest, &ada).await.unwrap();

    let (hold, _) = shop.order(&ada, &hold.id, "").await.unwrap().unwrap();
    assert_eq!((hold.state, hold.given_up_for), (State::Cancelled, Some(Duplicate::Claim)));
}
