use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use ::ledger::{Ledger, PastSale};
use futures::future::join_all;
use model::id::Handle;
use shop::Shop;
use sqlx::{Connection, Executor, PgConnection};
use testkit::{PASSWORD, Postgres, RedisServer, TestShop, eventually, shopper};
use tokio::io::copy_bidirectional;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Notify;

#[tokio::test]
async fn several_servers_set_up_and_feed_one_postgres_at_once() {
    let (test, postgres) = (TestShop::open().await, Postgres::start());
    let ledgers = [(); 6].map(|()| Ledger::postgres(&postgres.url()).unwrap());
    let prepare =
        async |(ledger, id): (&Ledger, i32)| ledger.prepare(&id.to_string()).await.unwrap();
    let ids = join_all(ledgers.iter().zip(0..).map(prepare)).await;
    assert_eq!(HashSet::<String>::from_iter(ids).len(), 1);

    let tea = test.stock("tea", 300, 999).await;
    let serve = async |ledger: &Ledger| {
        let shop = Shop::without_workers(test.second_store().await, ledger.clone());
        for _ in 0..10 {
            test.buy(&shopper(), &tea, 1).await;
            shop.feed_ledger().await.unwrap();
        }
        shop
    };
    let shops = join_all(ledgers.iter().map(serve)).await;
    assert_eq!(shops[0].report(None).await.unwrap().units, 60);
}

#[tokio::test]
async fn no_message_about_postgres_has_its_password() {
    let mut postgres = Postgres::start();
    let url = postgres.url();
    let complaint = async |url: &str| {
        let said = match Ledger::postgres(url) {
            Ok(ledger) => format!("{ledger}: {}", ledger.prepare("id").await.unwrap_err()),
            Err(error) => error.to_string(),
        };
        assert!(!said.contains(PASSWORD), "{said}");
        said
    };
    for (from, to, cause) in [
        ("@", "x@", "password authentication failed"),
        ("/postgres?", "/absent?", "does not exist"),
        ("&sslrootcert=", "&application_name=", "certificate"),
        ("shop:", "shop:1/", "percent-encoded"),
        ("shop:", "shop:1#", "percent-encoded"),
        ("shop:", "shop:1?", "percent-encoded"),
        ("verify-full", PASSWORD, "expected postgres://"),
    ] {
        let said = complaint(&url.replacen(from, to, 1)).await;
        assert!(said.contains(cause), "{said}");
    }
    postgres.kill();
    assert!(complaint(&url).await.contains("does not answer"));
}

#[tokio::test]
async fn a_postgres_that_goes_silent_in_mid_write_is_fed_again_on_a_new_connection() {
    let (test, postgres) = (TestShop::open().await, Postgres::start());
    let (url, relay) = (postgres.url(), TcpListener::bind("127.0.0.1:0").await.unwrap());
    let real = url.split(['@', '/']).nth(3).unwrap().to_owned();
    let ledger =
        Ledger::postgres(&url.replace(&real, &relay.local_addr().unwrap().to_string())).unwrap();
    // A silenced connection stays open, and passes nothing on.
    let silence = Arc::new(Notify::new());
    let heard = silence.clone();
    tokio::spawn(async move {
        while let Ok((mut shop, _)) = relay.accept().await {
            let (mut database, heard) = (TcpStream::connect(&real).await.unwrap(), heard.clone());
            tokio::spawn(async move {
                tokio::select! {
                    _ = copy_bidirectional(&mut shop, &mut database) => return,
                    () = heard.notified() => drop(database),
                }
                std::future::pending::<()>().await;
            });
        }
    });
    let shop = Shop::without_workers(test.second_store().await, ledger);
    shop.feed_ledger().await.unwrap();
    test.buy(&shopper(), &test.stock("tea", 300, 9).await, 2).await;

    // A lock keeps the write waiting, so that the silence begins in the middle of it.
    let mut locker = PgConnection::connect(&url).await.unwrap();
    locker.execute("BEGIN; LOCK TABLE orders").await.unwrap();
    let cut_off = async {
        eventually("the write waits", async || {
            locker
                .fetch_optional("SELECT 1 FROM pg_locks WHERE NOT granted")
                .await
                .unwrap()
                .is_some()
        })
        .await;
        silence.notify_waiters();
        locker.execute("COMMIT").await.unwrap();
    };
    _ = tokio::join!(shop.feed_ledger(), cut_off);
    eventually("it is fed again", async || shop.feed_ledger().await.is_ok()).await;
    assert_eq!(shop.report(None).await.unwrap().units, 2);
}

#[tokio::test]
async fn a_ledger_file_may_have_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("50% off? #1 账.sqlite");
    Ledger::at(&file).prepare("id").await.unwrap();
    assert!(file.exists());
}

#[tokio::test]
async fn a_copy_for_a_backup_is_one_file_with_everything_but_orders() {
    let (home, postgres) = (tempfile::tempdir().unwrap(), Postgres::start());
    assert_copies(Ledger::at(&home.path().join("ledger.sqlite"))).await;
    assert_copies(Ledger::postgres(&postgres.url()).unwrap()).await;
}

static TEA: LazyLock<Handle> = LazyLock::new(|| Handle::trusted("tea"));

fn past_sale(fingerprint: i64, day: &str, units: i64) -> PastSale<'static> {
    PastSale { fingerprint, order: "1", day: day.into(), handle: &TEA, units, revenue: 100 * units }
}

async fn assert_copies(ledger: Ledger) {
    let (test, folder) = (TestShop::open().await, tempfile::tempdir().unwrap());
    test.buy(&shopper(), &test.stock("tea", 300, 9).await, 2).await;
    Shop::without_workers(test.second_store().await, ledger.clone()).feed_ledger().await.unwrap();
    ledger.record_views("2020-01-01", &[(TEA.clone(), 7)]).await.unwrap();
    ledger.add_history(&[past_sale(i64::MIN, "2020-01-02", 3)]).await.unwrap();
    ledger.save_picture("pot", None, b"pixels").await.unwrap();

    let file = folder.path().join("copy.sqlite");
    ledger.copy_without_orders(&file, "copy").await.unwrap();

    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
    let copy = Ledger::at(&file);
    let tea = copy.by_product("0000", "9999").await.unwrap().remove(0);
    assert_eq!((tea.units, tea.views), (3, 7));
    assert_eq!(copy.picture("pot", None).await.unwrap().unwrap(), b"pixels");
    assert!(ledger.size().await.unwrap() > 10_000);
}

#[tokio::test]
async fn copied_sales_replace_those_of_their_days_and_no_others() {
    let folder = tempfile::tempdir().unwrap();
    let [old, new] = ["old", "new"].map(|name| Ledger::at(&folder.path().join(name)));
    for ledger in [&old, &new] {
        ledger.prepare("id").await.unwrap();
    }
    old.add_history(&[past_sale(1, "2020-01-01", 1)]).await.unwrap();
    old.record_views("2020-01-02", &[(TEA.clone(), 7)]).await.unwrap();
    new.add_history(&[past_sale(2, "2020-01-01", 10), past_sale(3, "2020-01-02", 100)])
        .await
        .unwrap();
    for _ in 0..2 {
        assert_eq!(new.copy_from(&old).await.unwrap().past_sales, 1);
        let tea = new.by_product("0000", "9999").await.unwrap().remove(0);
        assert_eq!((tea.units, tea.views), (101, 7));
    }
}

#[tokio::test]
async fn the_ledger_takes_no_order_that_a_failover_could_undo() {
    let test = TestShop::on(RedisServer::pair().await).await;
    let ledger = Ledger::at(&test.redis.folder().join("ledger.sqlite"));
    let store = test.second_store().await.with_replicas(Some(1)).await.unwrap();
    let (shop, tea) = (Shop::without_workers(store, ledger.clone()), test.stock("tea", 3, 9).await);
    shop.feed_ledger().await.unwrap();

    test.redis.nodes[1].freeze();
    test.buy(&shopper(), &tea, 1).await;
    for _ in 0..3 {
        assert!(shop.feed_ledger().await.is_err());
    }
    assert_eq!((ledger.days().await.unwrap(), test.parked().await.unwrap()), (None, vec![]));

    test.redis.nodes[1].thaw();
    eventually("the ledger is fed", async || shop.feed_ledger().await.is_ok()).await;
    assert_eq!(shop.report(None).await.unwrap().units, 1);
}
