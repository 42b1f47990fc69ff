use model::board::{BoardQuery, Measure, Period};
use model::catalog::{ProductEdit, VariantEdit};
use model::id::Handle;
use model::import::{Cause, Difference, Kind, Options, Report};
use shop::Shop;
use shop::transfer::export::Export;
use testkit::shopper;

use crate::idle;

async fn import(shop: &Shop, file: &str, options: Options) -> Report {
    shop.import(file.to_owned().into(), options, &|_, _| ()).await.unwrap()
}

#[tokio::test]
async fn importing_again_updates_and_resets_stock_only_when_asked() {
    let (test, shop) = idle().await;
    let first = import(
        &shop,
        "title,sku,size,price,stock\nTee,T1,S,9,5\n,T2,L,9,5\nPot,P1,,20,2",
        Options::default(),
    )
    .await;
    assert_eq!((first.products, first.new_products, first.variants, first.published), (2, 2, 3, 2));
    let tee = async || shop.product(&Handle::trusted("tee")).await.unwrap().unwrap();
    test.buy(&shopper(), &tee().await.variants[0].id, 2).await;

    let renamed = "title,sku,size,price,stock\nT-shirt,T1,S,10,5\nPot,P1,,20,2";
    assert_eq!(import(&shop, renamed, Options::default()).await.new_products, 0);
    assert_eq!(
        (&*tee().await.title, tee().await.variants[0].price, test.available("tee").await),
        ("T-shirt", 1000, 8)
    );

    import(&shop, renamed, Options { reset_stock: true, ..Options::default() }).await;
    assert_eq!((test.available("tee").await, test.products(1).await.unwrap().total), (10, 2));
    test.assert_balanced().await;
}

#[tokio::test]
async fn nothing_is_written_from_a_file_with_a_bad_row_unless_it_is_skipped() {
    let ((test, shop), file) = (idle().await, "title,price\nTea,3\nPot,soon");
    let skip = Options { skip_bad_rows: true, ..Options::default() };
    for (options, total) in
        [(Options::default(), 0), (Options { dry_run: true, ..skip.clone() }, 0), (skip, 1)]
    {
        assert_eq!(import(&shop, file, options).await.written, total > 0);
        assert_eq!(test.products(1).await.unwrap().total, total);
    }
}

#[tokio::test]
async fn history_fills_boards_and_reports_once_and_leaves_stock_alone() {
    let (test, shop) = idle().await;
    import(&shop, "handle,title,sku,price,stock\ntea,Tea,T-1,3,9", Options::default()).await;
    let (tea, today) =
        (shop.product(&Handle::trusted("tea")).await.unwrap().unwrap(), test.today().date);
    test.buy(&shopper(), &tea.variants[0].id, 1).await;
    let file = format!(
        "order,code,quantity,time,price\n1,t-1,5,2020-02-03,3\n1,t-1,5,2020-02-03,3\n2,TEA,-4,2020-02-03,3\n2,Old Pot,6,2020-02-03,9\n3,T-1,2,{today},3"
    );
    let sales = Options { kind: Kind::Sales, ..Options::default() };
    let refused = import(&shop, &file, sales.clone()).await;
    assert_eq!((refused.written, refused.problems[0].line), (false, 5));
    let past = async || {
        let board = shop
            .board(&BoardQuery::new(Measure::Sales, Period::Date("2020-02-03".into())))
            .await
            .unwrap()
            .unwrap();
        board
            .entries
            .iter()
            .map(|row| format!("{}. {} {}", row.rank, row.handle, row.score))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        import(&shop, &file, Options { skip_bad_rows: true, ..sales.clone() }).await.new_rows,
        4
    );
    assert_eq!(past().await, ["1. tea 6"]);

    for new_rows in [1, 0] {
        assert_eq!(
            import(&shop, &file, Options { create_products: true, ..sales.clone() }).await.new_rows,
            new_rows
        );
        assert_eq!(past().await, ["1. old-pot 6", "1. tea 6"]);
    }
    assert_eq!(test.rows(Measure::Sales, Period::Week, 5).await, ["1. tea 3"]);
    assert_eq!(test.rows(Measure::Sales, Period::All, 5).await, ["1. tea 9", "2. old-pot 6"]);
    assert_eq!((shop.report(None).await.unwrap().revenue, test.available("tea").await), (8100, 8));
    test.assert_balanced().await;
}

#[tokio::test]
async fn skus_keep_products_and_variants_apart_whatever_else_changes() {
    let (_test, shop) = idle().await;
    let after = async |file: &str| {
        let report = import(&shop, file, Options::default()).await;
        let mut rows = vec![format!("bad rows: {}", report.bad_rows)];
        for entry in shop.store.catalog_index().await.unwrap() {
            let variants = shop.product(&entry.handle).await.unwrap().unwrap().variants;
            rows.extend(variants.iter().map(|v| {
                format!("{} {} {} {} {}", entry.handle, v.sku, v.option, v.price, v.available)
            }));
        }
        rows
    };
    let first =
        after("title,sku,size,price,stock\nC#,A,,1,1\nC++,B,,2,2\nTee,S1,S,3,3\n,L1,L,4,4").await;
    assert_eq!(
        first,
        ["bad rows: 0", "c A  100 1", "c-2 B  200 2", "tee S1 S 300 3", "tee L1 L 400 4"]
    );
    assert_eq!(after("title,sku,price\nC++,B,2\nC#,A,1").await, first);
    assert_eq!(
        after("title,sku,price\nTee S,S1,9").await[..],
        [&["bad rows: 1".to_owned()], &first[1..]].concat()
    );

    after("title,sku,size,price,stock\nTee,S1,Small,3,50\nC!,D,,5,5").await;
    let last = after("handle,title,sku,price\ntee,Tee,L1,6").await;
    assert_eq!(
        last[1..],
        ["c-3 D  500 5", "c A  100 1", "c-2 B  200 2", "tee S1 Small 300 3", "tee L1 L 600 4"]
    );
}

#[tokio::test]
async fn the_preview_shows_the_stock_that_the_import_leaves() {
    let (test, shop) = idle().await;
    import(&shop, "title,price,stock\nTea,3,5", Options::default()).await;

    for (reset_stock, stock) in [(false, 5), (true, 40)] {
        let (file, options) =
            ("title,price,stock\nTea,3,40", Options { reset_stock, ..Options::default() });
        let preview = import(&shop, file, Options { dry_run: true, ..options.clone() }).await;
        import(&shop, file, options).await;
        assert_eq!((preview.sample[0].units, test.available("tea").await), (stock, stock));
    }
}

async fn catalog(shop: &Shop) -> Vec<String> {
    let mut rows = Vec::new();
    for entry in shop.store.catalog_index().await.unwrap() {
        let variants = shop.store.any_product(&entry.handle).await.unwrap().unwrap().variants;
        rows.push(format!(
            "{} {}",
            entry.handle,
            Vec::from_iter(variants.iter().map(|v| format!("{}{}", v.option, v.price))).join(" ")
        ));
    }
    rows
}

async fn exported(shop: &Shop, what: Export) -> String {
    let mut file = Vec::new();
    shop.export(&what, &mut file).await.unwrap();
    String::from_utf8(file).unwrap()
}

#[tokio::test]
async fn two_products_never_become_one_and_sizes_keep_the_files_order() {
    let (_test, shop) = idle().await;
    for rows in [
        "Phone 9,,,1\nเสื้อ,,,1\nGreen,6.9E+12,,1\nCup,-,,1\nMug,M1,,1\nTee,,S,1\nTee,,L,1",
        "Phone 9+,,,2\nเสื่อ,,,2\nOolong,6.9E+12,,2\nJug,-,,2\nMug,M2,,2\nTee,,S,1\nTee,,M,2\nTee,,L,1",
    ] {
        for _ in 0..2 {
            assert!(
                import(&shop, &format!("title,sku,size,price\n{rows}"), Options::default())
                    .await
                    .written
            );
        }
    }
    assert_eq!(
        catalog(&shop).await.join(", "),
        "phone-9-2 200, เสื่อ 200, oolong 200, jug 200, mug-2 200, phone-9 100, เสื้อ 100, green 100, cup 100, mug 100, tee S100 M200 L100"
    );
}

#[tokio::test]
async fn new_variants_get_only_what_is_left_of_a_figure_that_they_share() {
    let (test, shop) = idle().await;
    for (sizes, quantity, expected) in [
        ("S", 6, 6),
        ("S,M", 6, 6),
        ("S,M,L,XL", 9, 9),
        ("S,M,L,XL,XS", 2, 9),
        ("Small,Large", 10, 10),
    ] {
        let file = format!(
            "TITLE,PRICE,QUANTITY,VARIATION 1 NAME,VARIATION 1 VALUES\nTee,9,{quantity},Size,\"{sizes}\""
        );
        assert!(import(&shop, &file, Options::default()).await.written);
        assert_eq!(test.available("tee").await, expected, "{sizes}");
    }
}

#[tokio::test]
async fn a_long_files_products_are_listed_in_its_order() {
    let ((_test, shop), handles) =
        (idle().await, Vec::from_iter((0..500).map(|n| format!("p{n}"))));
    import(&shop, &format!("title,price\n{},1", handles.join(",1\n")), Options::default()).await;
    let listed = shop.store.catalog_index().await.unwrap();
    assert_eq!(Vec::from_iter(listed.iter().map(|entry| entry.handle.to_string())), handles);
}

#[tokio::test]
async fn products_with_one_title_are_told_apart_by_their_pictures() {
    let (_test, shop) = idle().await;
    for listings in [&[("a", 1)][..], &[("b", 2), ("a", 3)], &[("c", 4)], &[("b", 5), ("a", 6)]] {
        let rows = listings
            .iter()
            .map(|(name, price)| format!("\nBrooch,{price},1,https://old.example/{name}.jpg,"));
        let file =
            format!("TITLE,PRICE,QUANTITY,IMAGE1,VARIATION 1 VALUES{}", rows.collect::<String>());
        assert!(import(&shop, &file, Options::default()).await.written);
    }
    assert_eq!(catalog(&shop).await, ["brooch-3 400", "brooch-2 500", "brooch 600"]);
}

#[tokio::test]
async fn a_variant_that_comes_back_counts_what_is_still_set_aside() {
    let (test, shop) = idle().await;
    let file = "title,size,price,stock\nTee,S,9,10\nTee,M,9,0";
    import(&shop, file, Options::default()).await;
    let small =
        shop.store.any_product(&Handle::trusted("tee")).await.unwrap().unwrap().variants.remove(0);
    test.open_sale(test.sale_form(&small.id, 8)).await;
    let removed = VariantEdit {
        id: Some(small.id),
        option: small.option,
        price: 900,
        remove: true,
        ..VariantEdit::default()
    };
    let edit = ProductEdit {
        variants: vec![removed],
        ..ProductEdit::new(Handle::trusted("tee"), "Tee".into())
    };
    shop.save_product(edit).await.unwrap().unwrap();

    assert!(import(&shop, file, Options::default()).await.written);
    assert_eq!(test.available("tee").await, 2);
    test.assert_balanced().await;
}

#[tokio::test]
async fn a_files_stock_includes_what_is_set_aside_or_held() {
    let (test, shop) = idle().await;
    let variant = test.stock("tea", 300, 10).await;
    let sale = test.open_sale(test.sale_form(&variant, 8)).await;
    test.claim_one(&shopper(), &sale).await.unwrap();
    let reset = Options { reset_stock: true, ..Options::default() };

    let own = import(&shop, &exported(&shop, Export::Catalog).await, reset.clone()).await;
    assert_eq!(
        (own.written, own.changed_products, own.notes, test.available("tea").await),
        (true, 0, vec![], 2)
    );
    let more = import(&shop, "title,price,stock\ntea,3,12", reset.clone()).await;
    let Difference { from, to, reserved, .. } = &more.changes[0].differences[0];
    assert_eq!((&**from, &**to, *reserved, test.available("tea").await), ("10", "12", 8, 4));
    let fewer = import(&shop, "title,price,stock\ntea,3,7", reset).await;
    assert_eq!((fewer.written, &fewer.problems[0].cause), (false, &Cause::Reserved(8)));
    test.assert_balanced().await;
}

#[tokio::test]
async fn what_is_not_counted_can_always_be_bought_and_what_is_unlisted_only_by_its_address() {
    let (test, shop) = idle().await;
    import(&shop, "title,price,counted,status\nRing,3,no,unlisted", Options::default()).await;
    let ring = shop.product(&Handle::trusted("ring")).await.unwrap().unwrap().variants.remove(0).id;
    assert_eq!(
        (test.products(1).await.unwrap().total, shop.listed_handles().await.unwrap().len()),
        (0, 0)
    );

    let (ada, sale) = (shopper(), test.open_sale(test.sale_form(&ring, 1)).await);
    let order = test.buy(&ada, &ring, 900).await;
    test.claim_one(&shopper(), &sale).await.unwrap();
    assert!(test.claim_one(&shopper(), &sale).await.is_err());
    shop.cancel(&ada, &order.id).await.unwrap().unwrap();
    test.assert_balanced().await;

    import(&shop, "title,price,stock\nRing,3,5", Options::default()).await;
    assert_eq!(
        import(&shop, &exported(&shop, Export::Catalog).await, Options::default())
            .await
            .changed_products,
        0
    );
    assert_eq!(test.available("ring").await, model::catalog::MAX_STOCK);
    test.stock_with("ring", model::form::Form::default().with("price", 1).with("counted", true))
        .await;
    assert_eq!(test.available("ring").await, 0);
    test.assert_balanced().await;
}

#[tokio::test]
async fn a_later_export_corrects_an_earlier_one_and_the_shops_own_adds_nothing() {
    let (test, shop) = idle().await;
    let after = async |rows: &str| {
        let file = format!(
            "Name,Financial Status,Created at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku\n{rows}"
        );
        assert!(
            import(
                &shop,
                &file,
                Options { kind: Kind::Sales, create_products: true, ..Options::default() }
            )
            .await
            .written
        );
        (
            test.rows(Measure::Sales, Period::All, 9).await.join(", "),
            shop.report(None).await.unwrap().revenue,
        )
    };
    let first = "1,paid,2020-02-03,1,Tee - S,10,\n1,,2020-02-03,1,Tee - L,10,\n2,paid,2020-02-03,5,Cap - Red,1,C1\n3,paid,2020-02-04,1,Cap - Blue,1,C2";
    assert_eq!(after(first).await, ("1. cap 6, 2. tee 2".into(), 2600));
    assert_eq!(
        after("1.0,paid,2020-02-03,3,Tee - M,10,\n2,refunded,2020-02-03,5,Cap - Red,1,C1").await,
        ("1. tee 3, 2. cap 1".into(), 3100)
    );
    assert_eq!(
        after("3,paid,2021-07-01,1,Cap - Blue,1,C2").await,
        ("1. tee 3, 2. cap 2".into(), 3200)
    );
    assert_eq!(catalog(&shop).await.len(), 2);

    test.buy(&shopper(), &test.stock("tea", 300, 9).await, 2).await;
    let own = import(
        &shop,
        &exported(&shop, Export::Orders).await,
        Options { kind: Kind::Sales, ..Options::default() },
    )
    .await;
    assert_eq!(
        (own.written, own.new_rows, shop.report(None).await.unwrap().revenue),
        (true, 0, 3800)
    );
}
