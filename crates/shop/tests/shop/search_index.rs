use futures::future::join_all;
use model::form::Form;
use model::search::{Filter, Found};
use shop::Shop;
use testkit::{eventually, shopper};

use crate::{idle, running};

async fn find(shop: &Shop, query: &str) -> Found {
    let form: Form = query.split('&').filter_map(|pair| pair.split_once('=')).collect();
    shop.find(&Filter::parse(&form).unwrap()).await.unwrap()
}

async fn handles(shop: &Shop, query: &str) -> String {
    find(shop, query)
        .await
        .items
        .iter()
        .map(|card| card.handle.as_str())
        .collect::<Vec<_>>()
        .join(" ")
}

#[tokio::test]
async fn tags_combine_across_sections_and_every_count_is_what_choosing_it_gives() {
    const PRODUCTS: usize = 2200;
    let (test, shop) = idle().await;
    let product = async |n: usize| {
        let tags: Vec<_> = [2, 3, 5, 7]
            .iter()
            .filter(|by| n.is_multiple_of(**by))
            .map(|by| format!("{{by}} {by}"))
            .collect();
        let form =
            Form::default().with("price", n).with("stock", n % 4).with("tags", tags.join(","));
        test.stock_with(&format!("p{n}"), form).await;
    };
    for first in (0..PRODUCTS).step_by(50) {
        join_all((first..first + 50).map(product)).await;
    }
    type Fits = fn(usize) -> bool;
    let cases: [(&str, Fits); 6] = [
        ("", |_| true),
        ("all={by} 2,{BY} 3", |n| n % 6 == 0),
        ("any={by} 5,{by} 7,unknown", |n| n % 5 == 0 || n % 7 == 0),
        ("not={by} 2,{by} 3&min_price=100&max_price=2101", |n| {
            n % 2 != 0 && n % 3 != 0 && (100..=2101).contains(&n)
        }),
        ("all={by} 2&any={by} 3&not={by} 7&in_stock=1", |n| n % 6 == 0 && n % 7 != 0 && n % 4 != 0),
        ("all=unknown", |_| false),
    ];
    for (query, fits) in cases {
        let found = find(&shop, query).await;
        assert_eq!(found.total, (0..PRODUCTS).filter(|n| fits(*n)).count(), "{query}");
        assert_eq!(found.in_stock, find(&shop, &format!("{query}&in_stock=1")).await.total);
        assert_eq!(found.facets.is_empty(), found.total == 0);
        for facet in found.facets {
            for (name, count) in [("all", facet.all), ("any", facet.any), ("not", facet.not)] {
                let before = query
                    .split('&')
                    .find(|pair| pair.starts_with(name))
                    .map_or(format!("{name}="), String::from);
                assert_eq!(
                    find(&shop, &format!("{query}&{before},{}", facet.tag)).await.total,
                    count,
                    "{query} {name} {}",
                    facet.tag
                );
            }
        }
    }
    assert!(handles(&shop, "all={by} 5&sort=price&page=2").await.starts_with("p120 p125 "));
}

#[tokio::test]
async fn the_list_follows_edits_and_orders_at_once() {
    let (test, shop) = idle().await;
    let product = |price: i64, tags: &str| {
        Form::default().with("price", price).with("stock", 2).with("tags", tags)
    };
    let tea = test
        .stock_with("green-tea", product(300, "drink").with("title_zh", "西湖绿茶"))
        .await
        .remove(0);
    let pot = test.stock_with("teapot", product(900, "gift")).await.remove(0);
    test.stock_with("steak", product(500, "")).await;
    for (query, expected) in [
        ("", "steak teapot green-tea"),
        ("q=TEA", "green-tea teapot"),
        ("q=湖绿", "green-tea"),
        ("q=gif", "teapot"),
    ] {
        assert_eq!(handles(&shop, query).await, expected, "{query}");
    }

    let (ada, sale) = (shopper(), test.open_sale(test.sale_form(&pot, 2)).await);
    let order = test.buy(&ada, &tea, 2).await;
    assert_eq!(handles(&shop, "in_stock=1").await, "steak teapot", "it can be claimed");
    let claimed = [
        test.claim_one(&ada, &sale).await.unwrap(),
        test.claim_one(&shopper(), &sale).await.unwrap(),
    ];
    assert_eq!(handles(&shop, "in_stock=1").await, "steak");
    for hold in claimed {
        test.manage(&hold.id, model::order::Action::Cancel, "").await.unwrap().unwrap();
    }
    assert_eq!(handles(&shop, "sort=popular").await, "green-tea steak teapot");
    test.cancel(&ada, &order.id).await.unwrap().unwrap();
    test.control_sale(&sale, model::sale::Control::Close).await.unwrap().unwrap();
    assert_eq!(handles(&shop, "in_stock=1&sort=price_desc").await, "teapot steak green-tea");

    assert_eq!(handles(&shop, "any=gift").await, "teapot");
    test.stock_with("steak", product(100, "gift")).await;
    test.stock_with("teapot", product(900, "gift").with("status", "archived")).await;
    shop.rebuild_boards(&Default::default()).await.unwrap();
    assert_eq!(handles(&shop, "any=gift&max_price=100").await, "steak");
    let surprises = join_all([(); 40].map(|()| test.surprise())).await;
    let surprises: std::collections::BTreeSet<_> =
        surprises.into_iter().flatten().flatten().map(|card| card.handle.to_string()).collect();
    assert_eq!(Vec::from_iter(surprises), ["green-tea", "steak"]);
}

#[tokio::test]
async fn the_index_is_read_afresh_when_redis_comes_back_with_older_numbers() {
    let (test, shop) = running().await;
    let revision = test.keys().till.index_revision();
    test.redis.run::<()>(("SET", &revision, 100));
    test.stock("tea", 300, 1).await;
    assert_eq!(handles(&shop, "").await, "tea");

    test.redis.run::<()>(("SET", &revision, 50));
    test.stock("pot", 300, 1).await;
    eventually("the event stream is being read", async || {
        test.redis.run::<String>(("CLIENT", "LIST")).contains("cmd=xread ")
    })
    .await;
    test.redis.run::<()>(("CLIENT", "KILL", "TYPE", "normal"));
    eventually("the new product is listed", async || {
        let found = shop.find(&Filter::parse(&Form::default()).unwrap()).await;
        found.is_ok_and(|found| found.items.iter().any(|card| card.handle.as_str() == "pot"))
    })
    .await;
}

#[tokio::test]
async fn search_finds_what_people_type_and_puts_the_best_first() {
    let (test, shop) = idle().await;
    let describe = async |handle: &str, title: &str, description: &str| {
        let form = Form::from_iter([
            ("handle", handle),
            ("title", title),
            ("description", description),
            ("price", "1"),
        ]);
        shop.save_product(model::catalog::ProductEdit::parse(&form).unwrap())
            .await
            .unwrap()
            .unwrap();
    };
    for (handle, title, description) in [
        ("mug", "Mug", ""),
        ("shirt", "T-Shirt", ""),
        ("pot", "Pot", ""),
        ("teapot", "Teapot", ""),
        ("tray", "Tray", "<p class=x>Holds two <b>mugs</b> &amp; a pot</p>"),
        ("kana", "青いマグカップ", ""),
        ("korean", "유기농녹차세트", ""),
        ("thai", "เสื้อยืดสีขาว", ""),
        ("german", "Große Tasse aus Łódź", ""),
        ("berries", "Berries", ""),
        ("shelf", "Bookshelf", ""),
        ("hook", "Hook", "Fits under shelves"),
        ("sandal", "Sandal", ""),
        ("scandal", "Scandal", ""),
    ] {
        describe(handle, title, description).await;
    }
    for (query, found) in [
        ("mugs", "mug tray"),
        ("berry", "berries"),
        ("shelves", "shelf hook"),
        ("tshirt", "shirt"),
        ("t shirts", "shirt"),
        ("pot", "pot teapot tray"),
        ("tea-pot", "teapot"),
        ("まぐかっぷ", "kana"),
        ("ｶｯﾌﾟ", "kana"),
        ("녹차", "korean"),
        ("สีขาว", "thai"),
        ("grosse lodz", "german"),
        ("teapto", "teapot"),
        ("sandal", "sandal"),
        ("mog", ""),
        ("class", ""),
        ("*", ""),
        ("pot&sort=newest", "tray teapot pot"),
    ] {
        assert_eq!(handles(&shop, &format!("q={query}")).await, found, "{query}");
    }

    describe("tray", "Tray", "Of walnut").await;
    assert_eq!([handles(&shop, "q=walnut").await, handles(&shop, "q=mugs").await], ["tray", "mug"]);
    test.set("country", "DE").await;
    shop.store.reload_settings().await.unwrap();
    assert_eq!(handles(&shop, "q=tassen").await, "german");
}
