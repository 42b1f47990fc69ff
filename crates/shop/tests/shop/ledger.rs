use std::collections::BTreeSet;
use std::sync::Arc;

use ::ledger::Ledger;
use futures::future::join_all;
use model::board::{BoardQuery, Measure, Period};
use model::details::Details;
use model::form::Form;
use model::id::Handle;
use model::order::{Action, Checkout, Placement};
use model::report::{LedgerStatus, OrderFilter};
use shop::{Error, Shop};
use sqlx::{AnyConnection, Connection, Executor};
use store::lock::BOARDS;
use testkit::{TestShop, shopper};

use crate::{idle, ledger_of};

async fn totals(shop: &Shop) -> (i64, i64) {
    let report = shop.report(None).await.unwrap();
    (report.units, report.revenue)
}

/// A connection to the ledger, behind the shop's back.
async fn sql(test: &TestShop) -> AnyConnection {
    let file = format!("sqlite:{}", test.redis.folder().join("ledger.sqlite").display());
    AnyConnection::connect(&test.postgres_url().unwrap_or(file)).await.unwrap()
}

fn dialect(test: &TestShop, sqlite: &'static str, postgres: &'static str) -> &'static str {
    test.postgres_url().map_or(sqlite, |_| postgres)
}

#[tokio::test]
async fn a_worker_that_dies_between_the_write_and_the_acknowledgement_doubles_nothing() {
    let ((test, shop), ada) = (idle().await, shopper());
    let tea = test.stock("tea", 300, 99).await;
    test.buy(&ada, &tea, 1).await;
    shop.feed_ledger().await.unwrap();
    let (kept, cancelled) = (test.buy(&ada, &tea, 2).await, test.buy(&ada, &tea, 4).await);
    let delivered: Vec<_> = test
        .deliveries()
        .await
        .unwrap()
        .into_iter()
        .filter_map(|delivery| delivery.order)
        .collect();
    assert_eq!(delivered, [kept.id, cancelled.id.clone()]);
    let as_placed = test.stored_orders(&delivered).await.unwrap();
    ledger_of(&test).record(&as_placed).await.unwrap();
    test.cancel(&ada, &cancelled.id).await.unwrap().unwrap();

    shop.feed_ledger().await.unwrap();
    // And one that was only slow writes what it had read.
    ledger_of(&test).record(&as_placed).await.unwrap();

    assert_eq!((totals(&shop).await, shop.ledger_health().await.unwrap().behind), ((3, 900), 0));
}

#[tokio::test]
async fn an_order_that_keeps_failing_is_parked_and_holds_up_no_other() {
    let ((test, shop), ada) = (idle().await, shopper());
    let tea = test.stock("tea", 300, 99).await;
    shop.feed_ledger().await.unwrap();
    let mut sql = sql(&test).await;
    let trap = "CREATE TRIGGER trap BEFORE INSERT ON order_lines WHEN NEW.units = 13 BEGIN SELECT RAISE(ABORT, 'unlucky'); END";
    let check = "ALTER TABLE order_lines ADD CONSTRAINT unlucky CHECK (units <> 13)";
    sql.execute(dialect(&test, trap, check)).await.unwrap();
    let unlucky = test.buy(&ada, &tea, 13).await;
    test.buy(&ada, &tea, 1).await;

    for _ in 0..3 {
        shop.feed_ledger().await.unwrap();
    }

    let health = shop.ledger_health().await.unwrap();
    assert_eq!(
        (health.behind, &health.parked[0].order, totals(&shop).await.0),
        (0, &unlucky.id.to_string(), 1)
    );
    assert!(health.parked[0].error.contains("unlucky"));
    let fix =
        dialect(&test, "DROP TRIGGER trap", "ALTER TABLE order_lines DROP CONSTRAINT unlucky");
    sql.execute(fix).await.unwrap();
    shop.retry_parked().await.unwrap();
    assert_eq!((shop.ledger_health().await.unwrap().parked, totals(&shop).await.0), (vec![], 14));
}

#[tokio::test]
async fn orders_go_on_while_the_ledger_is_down_and_nothing_unread_is_trimmed() {
    let (test, shop) = idle().await;
    let tea = test.stock("tea", 300, 999).await;
    shop.feed_ledger().await.unwrap();
    let (mut sql, stream) = (sql(&test).await, test.keys().till.events());
    sql.execute(dialect(&test, "BEGIN EXCLUSIVE", "BEGIN; LOCK ledger IN EXCLUSIVE MODE"))
        .await
        .unwrap();
    for _ in 0..500 {
        test.buy(&shopper(), &tea, 1).await;
    }
    assert!(shop.feed_ledger().await.is_err());
    let health = shop.ledger_health().await.unwrap();
    assert!(
        health.behind == 500
            && health.parked.is_empty()
            && matches!(health.trouble, Some(LedgerStatus::Down(_)))
    );
    let trim = async || {
        test.trim_events(0).await.unwrap();
        test.redis.run::<i64>(("XLEN", &stream))
    };
    assert!(trim().await >= 500);

    sqlx::query("ROLLBACK").execute(&mut sql).await.unwrap();
    test.redis.run::<()>(("XGROUP", "CREATE", &stream, "another", 0));
    shop.feed_ledger().await.unwrap();
    assert_eq!(totals(&shop).await.0, 500);
    assert!(trim().await >= 500, "another group has yet to read them");
    test.redis.run::<()>(("XGROUP", "DESTROY", &stream, "another"));
    assert!(trim().await < 300);
}

#[tokio::test]
async fn a_board_that_is_rebuilt_loses_no_sale_made_meanwhile() {
    let ((test, shop), ada) = (idle().await, shopper());
    let (tea, pot) = (test.stock("tea", 300, 999).await, test.stock("pot", 900, 9).await);
    let early = test.buy(&ada, &pot, 5).await;
    shop.feed_ledger().await.unwrap();
    test.buy(&ada, &pot, 1).await;
    let (lock, position) =
        (test.lock(BOARDS).await.unwrap(), test.ledger_position().await.unwrap());
    // The ledger moves on before it is read, and the till before the swap.
    test.cancel(&ada, &early.id).await.unwrap().unwrap();
    shop.feed_ledger().await.unwrap();
    let units = ledger_of(&test).units_at("0000", "9999", position.seq).await.unwrap();
    for _ in 0..450 {
        test.buy(&shopper(), &tea, 1).await;
    }
    test.drop_board(Measure::Sales, "all").await.unwrap();

    test.holding(&lock, test.rebuild_best_sellers(&lock, "all", &units, position)).await.unwrap();
    assert_eq!(test.rows(Measure::Sales, Period::All, 5).await, ["1. tea 450", "2. pot 1"]);

    let buy_more = async {
        for _ in 0..200 {
            test.buy(&shopper(), &tea, 1).await;
        }
    };
    let rebuild_often = async {
        for _ in 0..10 {
            shop.rebuild_boards(&BTreeSet::new()).await.unwrap();
        }
    };
    tokio::join!(buy_more, rebuild_often);
    for period in [Period::Today, Period::Week, Period::All] {
        assert_eq!(test.rows(Measure::Sales, period, 5).await, ["1. tea 650", "2. pot 1"]);
    }
}

#[tokio::test]
async fn a_day_that_redis_has_forgotten_comes_back_on_request_with_its_views_once() {
    let (test, shop) = idle().await;
    test.buy(&shopper(), &test.stock("tea", 300, 9).await, 2).await;
    test.count_views("batch", &[(Handle::trusted("tea"), 7)].into()).await.unwrap();
    for _ in 0..3 {
        assert_eq!(shop.report(Some(7)).await.unwrap().most_viewed[0].views, 7);
    }
    let date = test.today().date;
    test.skip_seconds(50 * 24 * 3600).await;

    for (by, score) in [(Measure::Sales, 2), (Measure::Views, 7)] {
        test.drop_board(by, &date).await.unwrap();
        let query = BoardQuery::new(by, Period::Date(date.clone()));
        for board in join_all((0..20).map(|_| shop.board(&query))).await {
            assert_eq!(board.unwrap().unwrap().entries[0].score, score);
        }
    }
}

#[tokio::test]
async fn a_report_is_worked_out_once_until_something_changes() {
    let ((test, shop), ada) = (idle().await, shopper());
    let tea = test.stock("tea", 300, 9).await;
    test.buy(&ada, &tea, 2).await;
    shop.feed_ledger().await.unwrap();
    let reports = join_all((0..10).map(|_| shop.report(Some(30)))).await;
    let first = reports[0].as_ref().unwrap();
    assert!(reports.iter().flatten().all(|report| Arc::ptr_eq(report, first)));
    assert_eq!((first.bars.len(), first.bars[29].revenue), (30, 600));
    test.buy(&ada, &tea, 1).await;
    assert_eq!(shop.report(Some(30)).await.unwrap().units, 3);
}

#[tokio::test]
async fn orders_are_found_by_number_words_and_state() {
    let ((test, shop), ada) = (idle().await, shopper());
    let (tea, pot) = (test.stock("tea", 300, 9).await, test.stock("pot", 900, 9).await);
    let first = test.buy(&ada, &tea, 1).await;
    test.buy(&ada, &pot, 1).await;
    test.manage(&first.id, Action::Paid, "Ü-100%").await.unwrap().unwrap();
    for (text, filter, numbers) in [
        ("", OrderFilter::All, &[2, 1][..]),
        ("#2", OrderFilter::All, &[2]),
        ("ADA tea", OrderFilter::Unfulfilled, &[1]),
        ("ü-100%", OrderFilter::All, &[1]),
        ("ada", OrderFilter::Unpaid, &[2]),
        ("_' OR 1=1 --", OrderFilter::All, &[]),
    ] {
        let found = shop.find_orders(text, filter, 0, 10).await.unwrap();
        assert_eq!(found.iter().map(|order| order.number).collect::<Vec<_>>(), numbers, "{text}");
    }
}

#[tokio::test]
async fn another_ledger_is_refused_until_it_is_adopted_and_a_newer_one_always() {
    let (test, shop) = idle().await;
    test.buy(&shopper(), &test.stock("tea", 300, 9).await, 2).await;
    shop.feed_ledger().await.unwrap();
    let other = Shop::without_workers(
        test.second_store().await,
        Ledger::at(&test.redis.folder().join("other.sqlite")),
    );
    assert!(matches!(other.feed_ledger().await, Err(Error::ForeignLedger)));

    other.adopt_ledger().await.unwrap();
    assert_eq!(totals(&other).await, (2, 600));

    let from_the_future = "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time) VALUES (99, '', TRUE, $1, 0)";
    sqlx::query(from_the_future).bind(vec![0_u8]).execute(&mut sql(&test).await).await.unwrap();
    assert!(
        ledger_of(&test)
            .prepare("id")
            .await
            .unwrap_err()
            .to_string()
            .contains("run a newer Stampede")
    );
}

#[tokio::test]
async fn an_order_is_found_as_a_merchant_would_type_it() {
    let (test, shop) = idle().await;
    let tea = test
        .stock_with("tea", Form::from_iter([("price", "300"), ("stock", "9"), ("sku", "TEA-250g")]))
        .await
        .remove(0);
    let pot = test.stock("pot", 900, 9).await;
    for (name, phone, variant) in
        [("José Müller", "+49 170 1234567", &tea), ("Pat O’Brien", "(020) 7946 0018", &pot)]
    {
        let buyer = shopper();
        let (cart, details) = (
            test.add(&buyer, variant, 1).await,
            Details { name: name.into(), phone: phone.into(), ..Details::default() },
        );
        let placement = Placement { details, ..Placement::default() };
        test.checkout(&buyer, &Checkout { token: cart.token, total_seen: cart.total, placement })
            .await
            .unwrap()
            .unwrap();
    }

    for (number, searches) in [
        (1, ["jose", "MULLER José", "tea-250G", "Order no. 1", "0170 1234567", "订单 １"]),
        (2, ["O'Brien", "obrien", "pot", "Order #2", "+44 20 7946 0018", "7946"]),
    ] {
        for text in searches {
            let found = shop.find_orders(text, OrderFilter::All, 0, 10).await.unwrap();
            assert_eq!(
                found.iter().map(|order| order.number).collect::<Vec<_>>(),
                [number],
                "{text}"
            );
        }
    }
}

#[tokio::test]
async fn no_change_of_time_zone_hides_an_order_from_the_report() {
    let (test, shop) = idle().await;
    test.set("timezone", "Pacific/Kiritimati").await;
    test.buy(&shopper(), &test.stock("tea", 300, 9).await, 2).await;
    let sold_on = test.day_choice(None).unwrap();

    // Its date is always at least a day behind.
    test.set("timezone", "Pacific/Pago_Pago").await;
    shop.store.reload_settings().await.unwrap();

    for days in [Some(7), None] {
        assert_eq!(shop.report(days).await.unwrap().units, 2);
    }
    let day_before = test.day_choice(Some(&sold_on.before)).unwrap();
    assert_eq!(shop.report_on(&sold_on).await.unwrap().units, 2);
    assert_eq!(shop.report_on(&day_before).await.unwrap().units, 0);
}
