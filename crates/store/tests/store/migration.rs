use std::time::Duration;

use model::account::Name;
use model::cart::{Amount, CartChange};
use model::catalog::ProductEdit;
use model::details::Details;
use model::form::Form;
use model::id::Handle;
use model::order::Action;
use model::sale::{Claim, Control};
use model::settings::SettingsChange;
use store::migration::FORMAT;
use store::{Store, StoreError, Visitor};
use testkit::{TestShop, collection, shopper};

fn setting(shop: &TestShop, name: &str) -> Option<i64> {
    shop.redis.run(("HGET", shop.keys().till.settings(), name))
}

/// What format 1 had in place of `clock_offset`.
fn as_format_1(shop: &TestShop) -> String {
    let old_offset = format!("{}clock-offset", shop.keys().till.root());
    shop.redis.run::<()>(("HSET", shop.keys().till.settings(), "format", 1));
    shop.redis.run::<()>(("SET", &old_offset, 86_400_000));
    old_offset
}

#[tokio::test]
async fn a_server_that_is_too_old_writes_nothing_anywhere() {
    let (shop, ada, tea) = (TestShop::open().await, shopper(), Handle::trusted("drop"));
    let variant = shop.stock("drop", 900, 9).await;
    let sale = shop.open_sale(shop.sale_form(&variant, 3)).await;
    let (hold, order) =
        (shop.claim_one(&ada, &sale).await.unwrap(), shop.buy(&ada, &variant, 1).await);
    shop.redis.run::<()>(("HSET", shop.keys().till.settings(), "format", 99));
    tokio::time::sleep(Duration::from_millis(600)).await;

    let form = Form::from_iter([("handle", "pot"), ("title", "Pot"), ("price", "1")]);
    let change = CartChange { variant, amount: Amount::Add(1), op: None };
    let renamed = SettingsChange { name: Some("Other".into()), ..SettingsChange::default() };
    let errors = [
        shop.claim(&shopper(), &Claim::one_of(&sale)).await.err(),
        shop.confirm(&ada, &hold.id, &collection()).await.err(),
        shop.cancel(&ada, &hold.id).await.err(),
        shop.manage(&order.id, Action::Paid, "").await.err(),
        shop.control_sale(&sale, Control::Close).await.err(),
        shop.change_cart(&ada, &change).await.err(),
        shop.change_settings(&renamed).await.err(),
        shop.write_product(&ProductEdit::parse(&form).unwrap()).await.err(),
        shop.announce_catalog().await.err(),
        shop.give_credit(&ada, 1, None).await.err(),
        shop.sweep().await.err(),
        shop.create_account(&ada, &Name::parse("ada").unwrap(), "hash".into()).await.err(),
        shop.mark_pictures(true).await.err(),
        shop.record_view(&ada, &tea, true).await.err(),
        shop.mark_seen(&[Visitor { shopper: ada.clone(), first_seen: 0 }]).await.err(),
        shop.keep_draft(&ada, &Details::default()).await.err(),
        shop.share_purchases(&ada, false).await.err(),
        shop.deliveries().await.err(),
        shop.trim_events(0).await.err(),
    ];
    for (position, error) in errors.iter().enumerate() {
        assert!(matches!(error, Some(StoreError::WrongFormat(99))), "{position}: {error:?}");
    }
    assert!(shop.is_fenced_off());

    shop.redis.run::<()>(("HSET", shop.keys().till.settings(), "format", FORMAT));
    assert_eq!(shop.orders(&ada, 0, 9).await.unwrap(), [order, hold]);
    assert_eq!((shop.counts(&sale).await, shop.balance(&ada).await), ((2, 1, 0), 0));
    assert!(!shop.is_fenced_off() && shop.recent_views(&ada).await.unwrap().is_empty());
}

#[tokio::test]
async fn data_in_a_newer_format_is_refused() {
    let shop = TestShop::open().await;
    shop.redis.run::<()>(("HSET", shop.keys().till.settings(), "format", 99));
    let error = Store::open(&shop.redis.address(), "test").await.err().unwrap();
    assert!(error.to_string().contains("run a newer Stampede"), "{error}");
}

#[tokio::test]
async fn servers_that_start_together_migrate_once_and_stop_format_1_scripts() {
    let shop = TestShop::open().await;
    let (before, old_offset) = (shop.now(), as_format_1(&shop));
    let (one, two) = tokio::join!(shop.second_store(), shop.second_store());
    assert!(one.is_migrated() && two.is_migrated());
    assert_eq!((one.now() - before) / 3_600_000, 24);
    assert_eq!(shop.redis.run::<String>(("TYPE", old_offset)), "hash");
}

#[tokio::test]
async fn nothing_is_migrated_while_a_format_1_server_reads_the_events() {
    let shop = TestShop::open().await;
    shop.stock("tea", 300, 1).await;
    let (mut reader, address) = (shop.follow_events().await.unwrap(), shop.redis.address());
    as_format_1(&shop);
    let opened = tokio::select! {
        opened = Store::open(&address, "test") => opened,
        () = async { while reader.next().await.is_ok() {} } => panic!("the reader failed"),
    };
    assert!(matches!(opened, Err(StoreError::OldServerRunning)));
    assert_eq!((setting(&shop, "format"), setting(&shop, "clock_offset")), (Some(1), None));
}

#[tokio::test]
async fn nothing_is_migrated_if_the_backup_fails() {
    let shop = TestShop::open().await;
    as_format_1(&shop);
    let store = Store::connect(&shop.redis.address(), "test").await.unwrap();
    assert!(
        store.migrate(async { Err(StoreError::Setup("the disk is full".into())) }).await.is_err()
    );
    assert_eq!(setting(&shop, "format"), Some(1));
}

#[tokio::test]
async fn pictures_leave_every_shard_and_none_goes_before_it_is_kept() {
    let shop = TestShop::open().await;
    let names = Vec::from_iter((0..9).map(|n| format!("{n}.jpg")));
    for name in &names {
        shop.redis.run::<()>(("SET", format!("test:{{{name}}}:picture"), name));
    }
    let kept = std::sync::Mutex::new(Vec::new());
    for (room, ends) in [(4, false), (9, true), (9, true)] {
        let keep = |name: String, bytes| {
            assert_eq!(bytes, name.as_bytes());
            let mut kept = kept.lock().unwrap();
            let has_room = kept.len() < room;
            kept.extend(has_room.then_some(name));
            std::future::ready(if has_room { Ok(()) } else { Err(store::StoreError::TimedOut) })
        };
        assert_eq!(shop.move_pictures_out(keep).await.is_ok(), ends);
    }
    assert_eq!(*kept.lock().unwrap(), names);
}
