//! Holds `model`'s answers about an order against what the Lua does to it.

use model::cart::MAX_PER_LINE;
use model::form::Form;
use model::id::{PacketId, ShopperId, VariantId};
use model::lifecycle::{Actor, State};
use model::money::MAX_AMOUNT;
use model::order::{Action, Order, Placement};
use model::payment::Pay;
use model::refusal::{Code, Refusal};
use model::sale::Control;
use model::settings::SettingsChange;
use testkit::{TestShop, collection, paying, shopper};

#[derive(Clone, Copy, Debug)]
enum Step {
    Confirm,
    Cancel,
    Lapse,
    PayOnline,
    RefundSome,
    Merchant(Action),
}

const STEPS: [Step; 7] = [
    Step::Confirm,
    Step::Cancel,
    Step::Merchant(Action::Paid),
    Step::Merchant(Action::Unpaid),
    Step::Merchant(Action::Track),
    Step::Merchant(Action::Fulfil),
    Step::Merchant(Action::Cancel),
];

/// Between them these reach every state, paid and not.
const PASTS: [&[Step]; 10] = [
    &[],
    &[Step::Lapse],
    &[Step::Cancel],
    &[Step::Confirm],
    &[Step::PayOnline],
    &[Step::Confirm, Step::Merchant(Action::Paid), Step::RefundSome],
    &[Step::Confirm, Step::Merchant(Action::Paid)],
    &[Step::Confirm, Step::Merchant(Action::Fulfil)],
    &[Step::Confirm, Step::Merchant(Action::Paid), Step::Merchant(Action::Fulfil)],
    &[Step::Confirm, Step::Merchant(Action::Paid), Step::Merchant(Action::Cancel)],
];

/// Gives the order afterwards, whether or not the step was refused.
async fn take(shop: &TestShop, who: &ShopperId, step: Step, pay: Pay) -> Order {
    let id = shop.latest_order(who).await.id;
    match step {
        Step::Confirm => _ = shop.confirm(who, &id, &paying(pay)).await.unwrap(),
        Step::Cancel => _ = shop.cancel(who, &id).await.unwrap(),
        Step::PayOnline => {
            let order = shop.start_paying(who, &id).await.unwrap();
            if order.pay_url.is_some() {
                shop.page_ends(&order, Some(order.total)).await;
            }
        }
        Step::RefundSome => _ = shop.give_back(&id, &[("amount", "100")]).await.unwrap(),
        Step::Lapse => shop.pass_seconds(61).await,
        Step::Merchant(Action::Track) => _ = shop.manage(&id, Action::Track, "T1").await.unwrap(),
        Step::Merchant(action) => _ = shop.manage(&id, action, "").await.unwrap(),
    }
    shop.latest_order(who).await
}

fn changes_so_far(shop: &TestShop) -> i64 {
    shop.redis.run(("GET", shop.keys().till.sequence()))
}

async fn check_out(
    shop: &TestShop,
    who: &ShopperId,
    lines: &[VariantId],
    placement: Placement,
) -> Result<Order, Refusal> {
    for variant in lines {
        shop.add(who, variant, 2).await;
    }
    shop.check_out(who, placement).await
}

#[tokio::test]
async fn the_till_allows_exactly_what_the_pages_offer_and_announces_only_changes() {
    let shop = TestShop::open().await;
    let lines = [shop.stock("tea", 300, 9999).await, shop.stock("pot", 900, 9999).await];
    let form = shop.sale_form(&lines[0], 999).with("closes_at", shop.now() + 86_400_000);
    let (sale, mut reached) = (shop.open_sale(form).await, Vec::new());
    for (from_cart, pay) in
        [(false, Pay::Later), (false, Pay::Wallet), (true, Pay::Later), (true, Pay::Wallet)]
    {
        for (past, step) in PASTS.iter().flat_map(|past| STEPS.map(|step| (past, step))) {
            let who = shopper();
            shop.give_credit(&who, 5000, None).await.unwrap();
            let mut before = match from_cart {
                true => check_out(&shop, &who, &lines, paying(pay)).await.unwrap(),
                false => shop.claim_one(&who, &sale).await.unwrap(),
            };
            for earlier in *past {
                before = take(&shop, &who, *earlier, pay).await;
            }
            let is_offered = match step {
                Step::Confirm => before.may_become(State::Placed, Actor::Shopper),
                Step::Cancel => before.may_become(State::Cancelled, Actor::Shopper),
                Step::Merchant(action) => before.allows(action),
                Step::Lapse | Step::PayOnline | Step::RefundSome => unreachable!("only in a past"),
            };
            let changes = changes_so_far(&shop);
            let after = take(&shop, &who, step, pay).await;
            assert_eq!(after != before, is_offered, "{step:?} on {before:?}");
            assert_eq!(changes_so_far(&shop) > changes, is_offered, "{step:?} on {before:?}");

            let changes = changes_so_far(&shop);
            assert_eq!(
                (take(&shop, &who, step, pay).await, changes_so_far(&shop)),
                (after, changes)
            );
            reached.push(before.state);
        }
    }
    assert!(State::ALL.iter().all(|state| reached.contains(state)));
    shop.assert_balanced().await;
}

#[tokio::test]
async fn every_line_of_a_hold_moves_with_it() {
    let shop = TestShop::open().await;
    let form = Form::from_iter([
        ("price", "900"),
        ("option", "S"),
        ("stock", "9"),
        ("option_2", "L"),
        ("stock_2", "9"),
    ]);
    let sizes = shop.stock_with("tee", form).await;
    let sale = shop
        .open_sale(shop.sale_form(&sizes[0], 3).with("variant_2", &sizes[1]).with("stock_2", 6))
        .await;
    let till = &shop.keys().till;
    for (step, counts) in
        [(Step::Cancel, (9, 0, 0)), (Step::Lapse, (9, 0, 0)), (Step::Confirm, (6, 0, 3))]
    {
        // No script makes a hold of two lines, so the second is put in by hand.
        let (who, large) = (shopper(), &sizes[1]);
        let key = till.order(shop.claim_one(&who, &sale).await.unwrap().id);
        let mut order: serde_json::Value =
            serde_json::from_str(&shop.redis.run::<String>(("GET", &key))).unwrap();
        let mut line = order["lines"][0].clone();
        (line["variant"], line["quantity"], order["total"]) =
            (large.as_str().into(), 2.into(), 1500.into());
        order["lines"].as_array_mut().unwrap().push(line);
        shop.redis.run::<()>(("SET", &key, order.to_string()));
        for (hash, field, change) in [
            (till.sale(&sale), format!("{large}:available"), -2),
            (till.sale(&sale), format!("{large}:held"), 2),
            (till.variant(large), "set_aside".into(), -2),
            (till.variant(large), "held".into(), 2),
        ] {
            shop.redis.run::<()>(("HINCRBY", hash, field, change));
        }
        assert_eq!(shop.sale(&sale).await.unwrap().unwrap().winners[0].quantity, 3);
        take(&shop, &who, step, Pay::Later).await;
        assert_eq!(shop.counts(&sale).await, counts);
        shop.assert_balanced().await;
    }
}

#[tokio::test]
async fn repeating_a_setting_a_pause_or_a_nickname_announces_nothing() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let (sale, mut changes) = (shop.drop_of(1).await, Vec::new());
    for _ in 0..2 {
        shop.set("delivery_fee", 450).await;
        shop.control_sale(&sale, Control::Pause).await.unwrap().unwrap();
        shop.rename(&ada, "Ada").await.unwrap().unwrap();
        changes.push(changes_so_far(&shop));
    }
    assert_eq!(changes[0], changes[1]);
}

#[tokio::test]
async fn a_fee_that_another_server_has_just_changed_is_the_one_charged() {
    let shop = TestShop::open().await;
    let tea = shop.stock("tea", 300, 9).await;
    let change = SettingsChange { delivery_fee: Some(450), ..SettingsChange::default() };
    shop.second_store().await.change_settings(&change).await.unwrap().unwrap();
    let mut placement = collection();
    placement.details.deliver = true;
    assert_eq!(check_out(&shop, &shopper(), &[tea], placement).await.unwrap().total, 1050);
}

#[tokio::test]
async fn a_total_that_lua_could_not_keep_exactly_is_refused() {
    let (shop, ada) = (TestShop::open().await, shopper());
    for number in 0..11 {
        shop.add(&ada, &shop.stock(&format!("gem-{number}"), MAX_AMOUNT, 999).await, MAX_PER_LINE)
            .await;
    }
    let refused = shop.submit(&ada, &shop.cart(&ada).await.unwrap()).await;
    assert_eq!(refused, Err(Refusal::about("total", Code::Forbidden)));
    let cart = shop.add(&ada, &VariantId::trusted("1"), -MAX_PER_LINE).await;
    assert_eq!(shop.submit(&ada, &cart).await.unwrap().total, 10 * MAX_AMOUNT * MAX_PER_LINE);
    shop.assert_balanced().await;
}

#[tokio::test]
async fn what_cannot_be_swept_holds_nothing_else_up() {
    let (shop, ada) = (TestShop::open().await, shopper());
    shop.set("pay_within_hours", 1).await;
    let sale = shop.drop_of(1).await;
    shop.claim_one(&shopper(), &sale).await.unwrap();
    shop.buy(&ada, &shop.stock("tea", 300, 1).await, 1).await;
    let (packet, till): (PacketId, _) =
        (shop.packet_of(None, 1000, 2).await.unwrap(), &shop.keys().till);
    for (deadlines, broken) in [
        (till.deadlines(), "gone"),
        (till.unpaid(), "gone"),
        (till.credit_deadlines(), "pool:gone"),
    ] {
        shop.redis.run::<()>(("ZADD", deadlines, 0, broken));
    }
    shop.skip_seconds(3601).await;

    for failures in [shop.sweep().await, shop.sweep_unpaid().await, shop.sweep_credit().await] {
        assert!(matches!(&failures.unwrap()[..], [only] if only.contains("gone: ")));
    }
    assert_eq!((shop.available("drop").await, shop.available("tea").await), (1, 1));
    assert!(!shop.redis.run::<bool>(("EXISTS", till.packet_shares(packet))));
}
