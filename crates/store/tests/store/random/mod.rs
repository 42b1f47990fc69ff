//! Random sequences of operations, each held against a plain model of the till.

mod plain;
mod real;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, TestRunner};
use store::{Store, random_token};
use testkit::TestShop;

use self::{plain::Plain, real::Real};

const SHOPPERS: usize = 3;
const PRICES: [i64; 2] = [300, 900];
const STOCK: i64 = 8;
/// The sale is of the first product.
const SALE_STOCK: i64 = 4;
const SALE_PRICE: i64 = 500;
const SALE_LIMIT: i64 = 2;
/// Long, so that only `Wait` lapses a hold, however slow the machine.
const HOLD_MINUTES: i64 = 50;
const LIST_HOLD_MINUTES: i64 = 2 * HOLD_MINUTES;
const PAY_MINUTES: i64 = 10;
const WAIT_MINUTES: i64 = 30;

#[derive(Clone, Copy, Debug)]
enum Step {
    Add {
        who: usize,
        product: usize,
        quantity: i64,
    },
    Checkout {
        who: usize,
        online: bool,
    },
    /// Sends the last checkout that succeeded again.
    RepeatCheckout {
        who: usize,
    },
    Claim {
        who: usize,
        quantity: i64,
    },
    /// For one unit.
    Join {
        who: usize,
    },
    Leave {
        who: usize,
    },
    /// `back` counts from the shopper's latest order.
    On {
        who: usize,
        back: usize,
        action: OrderStep,
    },
    /// Time passes with no sweep, so that later steps meet holds that have lapsed.
    Wait,
    Sweep,
    Close,
    Adjust {
        product: usize,
        change: i64,
    },
}

#[derive(Clone, Copy, Debug)]
enum OrderStep {
    Confirm,
    Cancel,
    OpenPage,
    PagePaid,
    PageClosed,
    MarkPaid,
    MerchantCancel,
    Refund { amount: i64, restock: bool },
}

/// What anyone can see.
#[derive(Debug, PartialEq)]
struct Seen {
    available: Vec<i64>,
    /// Available, held and sold.
    sale: (i64, i64, i64),
    waiting: i64,
    /// The state and the total of each, oldest first, with what was taken and what has gone back.
    orders: Vec<(model::lifecycle::State, [i64; 3])>,
    cart_totals: Vec<i64>,
}

fn order_step() -> impl Strategy<Value = OrderStep> {
    let amount = proptest::sample::select(&[100, 200, 300, 500, 900][..]);
    prop_oneof![
        4 => Just(OrderStep::Confirm),
        4 => Just(OrderStep::Cancel),
        6 => Just(OrderStep::OpenPage),
        5 => Just(OrderStep::PagePaid),
        2 => Just(OrderStep::PageClosed),
        3 => Just(OrderStep::MarkPaid),
        2 => Just(OrderStep::MerchantCancel),
        5 => (amount, any::<bool>()).prop_map(|(amount, restock)| OrderStep::Refund { amount, restock }),
    ]
}

fn step() -> impl Strategy<Value = Step> {
    let (who, product) = (|| 0..SHOPPERS, || 0..PRICES.len());
    prop_oneof![
        8 => (who(), product(), -2..5_i64)
            .prop_map(|(who, product, quantity)| Step::Add { who, product, quantity }),
        6 => (who(), any::<bool>()).prop_map(|(who, online)| Step::Checkout { who, online }),
        2 => who().prop_map(|who| Step::RepeatCheckout { who }),
        10 => (who(), 1..SALE_LIMIT + 2).prop_map(|(who, quantity)| Step::Claim { who, quantity }),
        5 => who().prop_map(|who| Step::Join { who }),
        1 => who().prop_map(|who| Step::Leave { who }),
        36 => (who(), 0..4_usize, order_step())
            .prop_map(|(who, back, action)| Step::On { who, back: back / 3, action }),
        6 => Just(Step::Wait),
        2 => Just(Step::Sweep),
        1 => Just(Step::Close),
        3 => (product(), -6..6_i64).prop_map(|(product, change)| Step::Adjust { product, change }),
    ]
}

/// `PROPTEST_CASES=5000` runs it for longer.
#[test]
fn any_sequence_of_operations_agrees_with_the_model_and_balances() {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let shop = std::cell::RefCell::new(runtime.block_on(TestShop::open()));
    let cases =
        if std::env::var_os("PROPTEST_CASES").is_some() { Config::default().cases } else { 64 };
    let mut runner =
        TestRunner::new(Config { cases, failure_persistence: None, ..Config::default() });
    let result = runner.run(&vec(step(), 1..120), |steps| {
        runtime.block_on(compare(&mut shop.borrow_mut(), &steps));
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

async fn compare(shop: &mut TestShop, steps: &[Step]) {
    let fresh = Store::open(&shop.redis.address(), &random_token()).await.unwrap();
    shop.store = fresh.with_limit_scale(1000.0);
    let (mut real, mut plain) = (Real::open(shop).await, Plain::open());
    for &step in steps.iter().chain([&Step::Sweep]) {
        assert_eq!(real.take(step).await, plain.take(step), "{step:?}");
        assert_eq!(real.seen().await, plain.seen(), "after {step:?}");
    }
    shop.assert_balanced().await;
}
