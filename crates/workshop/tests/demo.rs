use ledger::Ledger;
use model::import::Options;
use model::sale::Phase;
use shop::Shop;
use shop::transfer::export::Export;
use testkit::{TestShop, eventually};
use workshop::demo;

async fn server(test: &TestShop) -> Shop {
    Shop::start(
        test.second_store().await,
        Ledger::at(&test.redis.folder().join("ledger.sqlite")),
        Default::default(),
    )
}

async fn running() -> (TestShop, Shop) {
    let test = TestShop::open().await;
    let shop = server(&test).await;
    (test, shop)
}

#[tokio::test]
async fn the_demo_always_has_one_sale_running_and_one_to_come() {
    let (test, shop) = running().await;
    let second_server = server(&test).await;
    let (one, two) = tokio::join!(demo::run(&shop), demo::run(&second_server));
    assert!(one.unwrap() && two.unwrap());
    let listing = test.products(1).await.unwrap();
    assert_eq!(listing.total, 60);
    assert!(listing.items.iter().all(|card| !card.label.title_zh.is_empty()));
    let leaders = test.streak(&testkit::shopper(), None).await.unwrap().unwrap().leaders;
    assert!(
        leaders.len() == 8
            && leaders.iter().all(|leader| leader.person.nickname.name.ends_with("(simulated)"))
    );
    assert!(
        !test.listed_packets().await.unwrap().is_empty()
            && !test.open_pools().await.unwrap().is_empty()
    );
    for _ in 0..3 {
        eventually("a sale and a drop run, and the next sale is announced", async || {
            let sales = test.current_sales(None).await.unwrap();
            sales.iter().map(|sale| (sale.phase(sale.now), sale.is_drop)).eq([
                (Phase::Open, false),
                (Phase::Open, true),
                (Phase::Upcoming, false),
            ])
        })
        .await;
        test.skip_seconds(1000).await;
    }
    test.assert_balanced().await;
}

#[tokio::test]
async fn the_demo_leaves_a_real_shop_alone() {
    let (test, shop) = running().await;
    test.stock("tea", 300, 1).await;
    assert!(!demo::run(&shop).await.unwrap());
    assert_eq!(
        (test.products(1).await.unwrap().total, test.current_sales(None).await.unwrap()),
        (1, vec![])
    );
}

#[tokio::test]
async fn the_demo_lists_its_catalog_in_order_and_its_shoppers_come_back() {
    let (test, shop) = running().await;
    assert!(demo::run(&shop).await.unwrap());
    let rows = include_str!("../src/demo/catalog.tsv").lines().skip(1);
    for (card, row) in test.products(1).await.unwrap().items.iter().zip(rows) {
        assert!(row.starts_with(card.handle.as_str()), "{row}");
    }
    test.skip_seconds(3 * 24 * 3600).await;
    eventually("all have checked in again", async || {
        test.streak(&testkit::shopper(), None).await.unwrap().unwrap().leaders.len() == 8
    })
    .await;
}

#[tokio::test]
async fn its_exported_catalog_makes_the_same_shop_elsewhere() {
    let ((_one, original), (_two, copy)) = (running().await, running().await);
    demo::run(&original).await.unwrap();
    let exported = async |shop: &Shop| {
        let mut file = Vec::new();
        shop.export(&Export::Catalog, &mut file).await.unwrap();
        file
    };
    // A file carries no sales, so the copy has on its shelves what the original has set aside.
    for sale in original.store.all_sales(0, 10).await.unwrap() {
        original.control_sale(&sale.id, model::sale::Control::Close).await.unwrap().ok();
    }
    let file = exported(&original).await;
    for _ in 0..2 {
        let report =
            copy.import(file.clone().into(), Options::default(), &|_, _| ()).await.unwrap();
        assert_eq!((report.products, exported(&copy).await), (60, file.clone()));
    }
}

#[tokio::test]
async fn the_crowd_rests_unwatched_leaves_a_unit_of_each_size_and_stops_when_told() {
    let (test, shop) = running().await;
    demo::run(&shop).await.unwrap();
    // To the start of a sale, so that it is still the same one at the end.
    test.skip_seconds(301 - (test.now() / 1000 % 300) as u64).await;
    eventually("the next sale opens", async || {
        test.current_sales(None)
            .await
            .unwrap()
            .iter()
            .filter(|sale| sale.phase(sale.now) == Phase::Open)
            .count()
            == 2
    })
    .await;
    let (crowd, before) = (demo::Crowd::default(), test.order_count().await.unwrap());
    for _ in 0..20 {
        crowd.step(&shop, false).await.unwrap();
    }
    assert_eq!(test.order_count().await.unwrap(), before);

    for step in 0..400 {
        crowd.step(&shop, true).await.unwrap();
        if step % 40 == 0 {
            test.skip_seconds(15).await;
            shop.store.read_clock().await.unwrap();
        }
    }
    let sale = test.current_sales(None).await.unwrap().remove(0);
    assert!(sale.sold > 0 && sale.variants.iter().all(|size| size.available > 0), "{sale:?}");
    assert!(
        test.order_count().await.unwrap() - before > (sale.sold + sale.held) as usize,
        "some gave up"
    );

    crowd.switch(false);
    let before = test.order_count().await.unwrap();
    crowd.step(&shop, true).await.unwrap();
    assert_eq!(test.order_count().await.unwrap(), before);
    assert!(test.current_sales(None).await.unwrap().iter().all(|sale| sale.held == 0));
    test.assert_balanced().await;
}
