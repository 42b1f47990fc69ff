use model::board::{Measure, Period};
use model::cart::{Amount, CartChange};
use model::form::Form;
use model::id::Handle;
use model::lifecycle::{Actor, State};
use model::order::Action;
use model::refusal::{Code, FieldError, Refusal};
use model::sale::Control;
use model::settings::{Handover, SettingsChange};
use testkit::{TestShop, collection, shopper, shoppers};

#[tokio::test]
async fn only_the_merchant_can_cancel_a_paid_order_and_nobody_a_fulfilled_one() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let tea = shop.stock("tea", 300, 5).await;
    let (paid, sent) = (shop.buy(&ada, &tea, 2).await.id, shop.buy(&ada, &tea, 1).await.id);
    shop.manage(&paid, Action::Paid, "").await.unwrap().unwrap();
    shop.manage(&sent, Action::Fulfil, "TRACK 1").await.unwrap().unwrap();
    for order in [&paid, &sent] {
        assert_eq!(
            shop.cancel(&ada, order).await.unwrap(),
            Err(Refusal::about("paid", Code::Forbidden))
        );
    }
    assert!(shop.manage(&sent, Action::Cancel, "").await.unwrap().is_err());

    for _ in 0..2 {
        assert_eq!(
            shop.manage(&paid, Action::Cancel, "").await.unwrap().unwrap().state,
            State::Cancelled
        );
    }
    assert!(shop.manage(&paid, Action::Fulfil, "").await.unwrap().is_err());
    assert_eq!(shop.latest_order(&ada).await.tracking.as_deref(), Some("TRACK 1"));
    assert_eq!(
        (shop.available("tea").await, shop.rows(Measure::Sales, Period::Today, 5).await),
        (4, vec!["1. tea 1".into()])
    );
    shop.assert_balanced().await;
}

#[tokio::test]
async fn unpaid_units_go_back_at_the_deadline_and_to_whoever_waits() {
    let (shop, [ada, bob, cat]) = (TestShop::open().await, shoppers());
    let change = SettingsChange { pay_within_hours: Some(1), ..SettingsChange::default() };
    shop.change_settings(&change).await.unwrap().unwrap();
    let tea = shop.stock("tea", 300, 5).await;
    let form = shop.sale_form(&tea, 1).with("closes_at", shop.now() + 86_400_000);
    let sale = shop.open_sale(form).await;
    let hold = shop.claim_one(&ada, &sale).await.unwrap();
    shop.confirm(&ada, &hold.id, &collection()).await.unwrap().unwrap();
    shop.enter_one(&cat, &sale).await.unwrap();
    shop.buy(&bob, &tea, 2).await;
    shop.manage(&shop.buy(&bob, &tea, 1).await.id, Action::Paid, "").await.unwrap().unwrap();

    shop.skip_seconds(3600).await;
    shop.sweep_unpaid().await.unwrap();

    assert_eq!(shop.latest_order(&ada).await.cancelled_by, Some(Actor::Deadline));
    assert_eq!(
        (shop.latest_order(&bob).await.state, shop.available("tea").await),
        (State::Placed, 3)
    );
    assert_eq!(shop.participation(&cat, &sale).await, "Won Held");
    shop.assert_balanced().await;
}

#[tokio::test]
async fn a_paused_sale_gives_no_holds_and_one_closed_early_gives_its_units_back() {
    let (shop, [ada, bob]) = (TestShop::open().await, shoppers());
    let sale = shop.draw_of(3).await;
    shop.enter_one(&ada, &sale).await.unwrap();
    shop.control_sale(&sale, Control::Pause).await.unwrap().unwrap();
    shop.pass_seconds(60).await;
    assert_eq!(shop.participation(&ada, &sale).await, "Entered 1");
    assert_eq!(shop.claim_one(&bob, &sale).await, Err(Refusal::about("paused", Code::NotOpen)));

    shop.control_sale(&sale, Control::Resume).await.unwrap().unwrap();
    let hold = shop.latest_order(&ada).await;
    shop.control_sale(&sale, Control::Close).await.unwrap().unwrap();

    assert_eq!(shop.claim_one(&bob, &sale).await, Err(Code::Closed.into()));
    assert!(shop.confirm(&ada, &hold.id, &collection()).await.unwrap().is_ok());
    assert_eq!(shop.available("drop").await, 2);
    shop.assert_balanced().await;
}

#[tokio::test]
async fn a_draw_that_is_closed_before_it_opens_is_called_off() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let sale = shop.draw_of(3).await;
    shop.enter_one(&ada, &sale).await.unwrap();
    shop.control_sale(&sale, Control::Close).await.unwrap().unwrap();
    assert_eq!(
        (shop.participation(&ada, &sale).await, shop.available("drop").await),
        ("Lost".into(), 3)
    );
}

#[tokio::test]
async fn what_is_not_published_cannot_be_seen_or_bought() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let (pot, tea) = (shop.stock("pot", 900, 9).await, shop.stock("tea", 300, 9).await);
    shop.buy(&ada, &pot, 1).await;
    shop.buy(&ada, &tea, 2).await;
    let cart = shop.add(&ada, &tea, 1).await;
    let set_status = async |status| {
        shop.stock_with("tea", Form::default().with("price", 300).with("status", status)).await
    };

    set_status("archived").await;

    assert!(shop.product(&Handle::trusted("tea")).await.unwrap().is_err());
    assert_eq!(
        (shop.products(1).await.unwrap().total, shop.rows(Measure::Sales, Period::All, 1).await),
        (1, vec!["1. pot 1".into()])
    );
    assert_eq!(shop.submit(&ada, &cart).await.unwrap_err().code, Code::SoldOut);
    let more = CartChange { variant: tea, amount: Amount::Add(1), op: None };
    assert_eq!(shop.change_cart(&ada, &more).await.unwrap(), Err(Refusal::not_found("variant")));
    set_status("published").await;
    assert!(shop.submit(&ada, &cart).await.is_ok());
}

#[tokio::test]
async fn a_variant_keeps_its_stock_when_it_is_renamed_or_removed_and_added_again() {
    let shop = TestShop::open().await;
    let save = async |fields: &[(&str, &str)]| {
        shop.stock_with("tee", Form::from_iter(fields.iter().copied()).with("price", 900)).await;
        let variants = shop.product(&Handle::trusted("tee")).await.unwrap().unwrap().variants;
        variants
            .iter()
            .map(|v| format!("{} {} {}", v.id, v.option, v.available))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        save(&[("option", "S"), ("stock", "5"), ("option_2", "L"), ("stock_2", "7")]).await,
        ["1 S 5", "2 L 7"]
    );
    assert_eq!(
        save(&[("variant", "1"), ("option", "Small"), ("option_2", "L"), ("remove_2", "on")]).await,
        ["1 Small 5"]
    );
    assert_eq!(save(&[("option", "L")]).await, ["1 Small 5", "2 L 7"]);
    shop.assert_balanced().await;
}

#[tokio::test]
async fn settings_decide_how_orders_are_handed_over_and_what_is_listed() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let (pot, tea) = (shop.stock("pot", 900, 9).await, shop.stock("tea", 300, 9).await);
    shop.buy(&ada, &pot, 2).await;
    shop.buy(&ada, &tea, 3).await;
    let change = SettingsChange {
        handover: Some(Handover::Delivery),
        board_minimum: Some(3),
        ..SettingsChange::default()
    };
    shop.change_settings(&change).await.unwrap().unwrap();

    assert_eq!(shop.rows(Measure::Sales, Period::Today, 5).await, ["1. tea 3"]);
    let to_collect = shop.submit(&ada, &shop.add(&ada, &tea, 1).await).await;
    assert_eq!(to_collect, Err(Refusal::invalid("deliver", FieldError::NotAChoice)));
}
