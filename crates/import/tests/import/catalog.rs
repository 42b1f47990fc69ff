use model::catalog::{ProductEdit, Status, VariantEdit};
use model::import::{Column, Note, Options};
use model::number::Decimal;

use crate::{problems, products};

/// Each variant as `handle option price stock`.
pub fn variants(edits: &[ProductEdit]) -> Vec<String> {
    let all =
        edits.iter().flat_map(|edit| edit.variants.iter().map(move |variant| (edit, variant)));
    let stock =
        |v: &VariantEdit| if v.counted == Some(false) { "any".into() } else { v.stock.to_string() };
    all.map(|(edit, v)| format!("{} {:?} {} {}", edit.handle, v.option, v.price, stock(v)))
        .collect()
}

pub fn read(file: &str) -> Vec<String> {
    let (edits, report) = products(file, &Options::default());
    assert_eq!(problems(&report), [""; 0], "{file}");
    variants(&edits)
}

#[test]
fn both_generations_of_shopifys_headings_give_the_same_products() {
    let rows = r#"
mug,Mug,"<p onclick=x>Big</p><script>x</script><iframe src=x>no</iframe>","Gift, Tea",true,active,Title,Default Title,,'0042,shopify,-2,deny,9.50,12,4,99,https://a.example/1.jpg
mug,,,,,,,,,,,,,,,,,https://a.example/2.jpg
tee,Tee,,,false,active,Size,S,Red,T1,shopify,3,deny,20,,,99,
tee,,,,,,,M,Red,T1,,,continue,21,,,99,
old,Old,,,true,archived,Title,Old one,,,shopify,,deny,1,,,99,"#;
    let old = "Handle,Title,Body (HTML),Tags,Published,Status,Option1 Name,Option1 Value,Option2 Value,Variant SKU,Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,Variant Price,Variant Compare At Price,Cost per item,Price / International,Image Src";
    let new = "URL handle,Title,Description,Tags,Published on online store,Status,Option1 name,Option1 value,Option2 value,SKU,Inventory tracker,Inventory quantity,Continue selling when out of stock,Price,Compare-at price,Cost per item,Price / International,Product image URL";
    let (edits, report) = products(format!("{old}{rows}"), &Options::default());
    assert_eq!(edits, products(format!("{new}{rows}"), &Options::default()).0);

    assert_eq!(
        variants(&edits),
        [
            r#"mug "" 950 0"#,
            r#"tee "S / Red" 2000 3"#,
            r#"tee "M / Red" 2100 any"#,
            r#"old "" 100 0"#
        ]
    );
    let statuses: Vec<_> = edits.iter().flat_map(|edit| edit.status).collect();
    assert_eq!(statuses, [Status::Published, Status::Draft, Status::Archived]);
    assert_eq!(edits[0].description.as_deref(), Some("<p>Big</p>"));
    assert_eq!(
        (edits[0].pictures.as_ref().unwrap().len(), edits[0].variants[0].sku.as_deref()),
        (2, Some("0042"))
    );
    assert_eq!(
        report.notes,
        [Note::NoStock(1, 0), Note::UncountedStock(1), Note::NegativeStock(1)]
    );
}

#[test]
fn woocommerce_variations_find_their_parents_and_sale_prices_their_dates() {
    let file = "\u{feff}ID,Type,SKU,\"GTIN, UPC\",Name,Published,Short description,Description,Date sale price ends,In stock?,Stock,Sale price,Regular price,Categories,Tags,Parent,Attribute 1 value(s)
7,variation,,,Cap - Red,1,,,,1,4,,10,,,id:5,Red
5,variable,cap,,Cap,1,Warm\\nand dry,,,1,,,,Wear > Hats,,,\"Red, Blue\"
8,variation,,,Cap - Blue,1,,,,0,,8,10,,,CAP,Blue
9,variation,,,Cap - Off,0,,,,1,,,10,,,cap,Off
6,\"simple, virtual\",,,Cap,-1,,,2020-01-01 0:00:00,1,2,1,3,,,,
3,grouped,,,Set,1,,,,1,,,,,,,";
    let (edits, report) = products(file, &Options::default());
    assert_eq!(
        variants(&edits),
        [r#"cap "Red" 1000 4"#, r#"cap "Blue" 800 0"#, r#"cap-2 "" 300 2"#]
    );
    assert_eq!(
        (edits[0].description.as_deref(), edits[1].status),
        (Some("Warm\nand dry"), Some(Status::Draft))
    );
    assert_eq!(edits[0].tags.as_ref().unwrap(), &["wear", "hats"]);
    assert_eq!((problems(&report), report.ok), (vec!["7 Type Unsupported".to_owned()], true));
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let clean = read("title,price,stock\nGreen tea,1234.5,1000\nPot,3,2\n");
    assert_eq!(clean, [r#"green-tea "" 123450 1000"#, r#"pot "" 300 2"#]);
    for saved in [
        "sep=;\r\nTITLE;Price (€);Stock\r\nGreen tea;1.234,50 €;1.000\r\n;;\r\n---;---;---\r\nPot;3,00 €;2\r\n",
        "Our price list, spring\n\n Name \tQty\tUnit Price\n Green  tea \t1,000\t€1,234.50\nPot\t2.0\t3\nTotal\t1002\t\n",
        "商品名称,价格,库存,,\rGreen tea,１２３４.５,1000,,\r商品名称,价格,库存,,\rPot,3,2",
    ] {
        assert_eq!(read(saved), clean, "{saved}");
    }
    let utf16: Vec<u8> = "\u{feff}title\tprice\tstock\nGreen tea\t1234.5\t1000\nPot\t3\t2"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(variants(&products(utf16, &Options::default()).0), clean);
}

#[test]
fn a_workbook_is_read_by_row_with_its_columns_mapped() {
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write(0, 0, "Stock list").unwrap().write_row(2, 1, ["What", "Cost", "Ask"]).unwrap();
    sheet.write(3, 1, "Tea\nbag").unwrap().write_row(3, 2, [1.0, 0.1 + 0.2]).unwrap();
    sheet.write_row(6, 1, ["Pot", "1", "soon"]).unwrap();
    let file = book.save_to_buffer().unwrap();

    let (_, unmapped) = products(&file, &Options::default());
    assert_eq!(
        (problems(&unmapped), &unmapped.headings[1..]),
        (vec!["0  NoColumn(Title)".into()], &["What", "Cost", "Ask"].map(String::from)[..])
    );
    let map = vec![(Column::Title, "what".into()), (Column::Price, "Ask".into())];
    let (edits, report) = products(&file, &Options { map, ..Options::default() });
    assert_eq!(
        (variants(&edits), problems(&report)),
        (vec![r#"tea-bag "" 30 0"#.into()], vec!["7 Ask Invalid(Malformed)".into()])
    );
}

#[test]
fn a_bad_row_is_named_by_line_and_column_and_never_gives_a_price() {
    let file = "Handle,Title,Price,Compare-at price,Inventory quantity,Continue selling when out of stock\r
a,\"Two\r\nlines\",5,,1,DENY\r
b,Slipped,13.00,TRUE,90,g\r
c,Comma,5,50,,1,DENY\r
\r
d,Free,,,1,DENY\r
a,Again,6,,1,DENY\r
e,Cheap,-1,,1,DENY\r
f,,1,,1,DENY\r
g,Half,1,,1.5,DENY";
    let (edits, report) = products(file, &Options::default());
    let expected = [
        "4 Continue selling when out of stock Shifted",
        "5  Shifted",
        "7  NoVariants",
        "8 Title Repeats(2)",
        "9 Price Invalid(TooSmall(0))",
        "10 Title Invalid(Missing)",
        "11 Inventory quantity Invalid(NotAWholeNumber)",
    ];
    assert_eq!(problems(&report), expected);
    assert_eq!(
        (variants(&edits), report.ok, report.bad_rows),
        (vec![r#"a "" 500 1"#.to_owned()], false, 7)
    );
    assert!(products(file, &Options { skip_bad_rows: true, ..Options::default() }).1.ok);
}

#[test]
fn what_is_ambiguous_stops_the_import_until_an_option_settles_it() {
    let skipping = Options { skip_bad_rows: true, ..Options::default() };
    let stops = |file: &[u8]| {
        let (_, report) = products(file, &skipping);
        assert!(!report.ok);
        problems(&report).remove(0)
    };
    assert_eq!(stops(b"title;price\nTea;1.250"), "2 price AmbiguousNumber");
    let (edits, _) = products(
        "title;price\nTea;1.250",
        &Options { decimal: Some(Decimal::Comma), ..Options::default() },
    );
    assert_eq!(edits[0].variants[0].price, 125_000);

    let gb18030 = b"title,price\n\xc2\xcc\xb2\xe8,3";
    assert_eq!(stops(gb18030), "2  WrongEncoding");
    let (edits, _) =
        products(gb18030, &Options { encoding: Some("GB18030".into()), ..Options::default() });
    assert_eq!(edits[0].title, "绿茶");

    assert_eq!(stops(b"title,Price (EUR),Price (USD)\nTea,1,2"), "0  TwoColumns(Price)");
    assert_eq!(stops(b"title,price\n\"Tea,1\nPot,2"), "2  UnclosedQuote");
    assert_eq!(stops(b"title,price\n"), "0  NoRows");
    assert_eq!(stops(b"PK\x03\x04 is all"), "0  Unreadable");
}

#[test]
fn text_is_the_same_from_a_mac_or_a_word_processor() {
    let (edits, _) =
        products("title,price,description\nCafe\u{301},1,Hot\u{9d}milk", &Options::default());
    assert_eq!(
        (edits[0].handle.as_str(), edits[0].description.as_deref()),
        ("café", Some("Hot milk"))
    );
    let sizes = "title,size,price\nLinen\u{a0}shirt,S,1\nLinen  shirt,M,1\nLinen shirt,L,1";
    let (edits, _) = products(sizes, &Options::default());
    assert_eq!((edits.len(), edits[0].variants.len()), (1, 3));
}

#[test]
fn stock_is_never_invented() {
    let file = "title,price,Units left,stock\nTea,1,5,\nPot,2,5,made to order";
    assert_eq!(read(file), [r#"tea "" 100 0"#, r#"pot "" 200 any"#]);
    let (edits, report) = products(file, &Options { default_stock: Some(7), ..Options::default() });
    assert_eq!((edits[0].variants[0].stock, &report.notes[0]), (7, &Note::NoStock(1, 7)));
    assert_eq!(
        read(
            "Handle,Title,Variant Inventory Tracker,Variant Inventory Qty,Variant Price\na,A,,0,1\nb,B,shopify,0,1"
        ),
        [r#"a "" 100 any"#, r#"b "" 100 0"#]
    );
}

#[test]
fn what_is_ignored_is_listed_and_one_doubt_leaves_the_other_columns_known() {
    let (_, report) = products(
        "Name,Price,On hand,Vendor,Colourway,Draft?\nTea,1,4,Ada,Red,",
        &Options::default(),
    );
    assert_eq!(report.ignored, ["On hand", "Vendor", "Colourway", "Draft?"]);
    let suspects = [("On hand", Column::Stock), ("Colourway", Column::Option)];
    assert_eq!(
        report.notes[1..],
        suspects.map(|(heading, like)| Note::IgnoredColumn(heading.into(), like))
    );

    let (_, report) =
        products("Name,Price (USD),Price (EUR),Stock,Status\nTea,1,2,3,draft", &Options::default());
    assert_eq!(
        Vec::from_iter(report.columns.iter().map(|(_, heading)| heading)),
        ["Name", "Stock", "Status"]
    );
    let map = vec![(Column::Quantity, "Price".into())];
    assert_eq!(
        problems(&products("Name,Price\nTea,1", &Options { map, ..Options::default() }).1),
        ["0  NotOfThisKind(Quantity)"]
    );
}

#[test]
fn etsys_lists_become_variants_that_share_its_quantity() {
    let file = "TITLE,PRICE,CURRENCY_CODE,QUANTITY,TAGS,IMAGE1,IMAGE2,VARIATION 1 TYPE,VARIATION 1 NAME,VARIATION 1 VALUES,VARIATION 2 NAME,VARIATION 2 VALUES,SKU
Scarf,20.00,EUR,5,hand_made,https://a.example/1,https://a.example/2,Custom,Length,\"Short,Long\",Colour,\"Red,Blue\",\"a,b,c,d\"";
    let (edits, _) = products(file, &Options::default());
    assert_eq!(
        variants(&edits),
        [
            "Short / Red\" 2000 2",
            "Short / Blue\" 2000 1",
            "Long / Red\" 2000 1",
            "Long / Blue\" 2000 1"
        ]
        .map(|rest| format!("scarf \"{rest}"))
    );
    let ProductEdit { option_names, tags, pictures, variants, .. } = edits[0].clone();
    assert_eq!(
        (option_names.unwrap(), tags.unwrap(), pictures.unwrap().len()),
        ("Length / Colour".into(), vec!["hand made".into()], 2)
    );
    assert_eq!(variants[3].sku.as_deref(), Some("d"));
}

#[test]
fn squares_export_has_its_stock_under_a_shops_name() {
    let file = "Token,Item Name,Variation Name,Price,Archived,Current Quantity High St,New Quantity High St\nA,Jam,Regular,4,N,3,\nB,Tee,S,9,Y,1,6\nC,Tee,L,9,Y,,";
    assert_eq!(read(file), [r#"jam "" 400 3"#, r#"tee "S" 900 6"#, r#"tee "L" 900 0"#]);
    assert_eq!(products(file, &Options::default()).0[1].status, Some(Status::Archived));
}

#[test]
fn a_product_may_have_2048_variants_and_pictures_past_the_limit_are_counted() {
    let rows = (0..2049).map(|n| format!("a,A,{n},1,1,https://a.example/{}\n", n % 23));
    let (edits, report) = products(
        format!("handle,title,option,price,stock,picture\n{}", rows.collect::<String>()),
        &Options::default(),
    );
    assert_eq!(
        (edits[0].variants.len(), problems(&report)),
        (2048, vec!["2050 option Invalid(TooMany(2048))".into()])
    );
    assert_eq!(report.notes, [Note::DroppedPictures(3)]);
}

#[test]
fn descriptions_that_lose_their_pictures_are_counted() {
    let file = "title,price,stock,description\nMug,1,1,Sizes: <IMG src=chart.png>\nCup,1,1,Small\n";
    let (edits, report) = products(file, &Options::default());
    assert_eq!(edits[0].description.as_deref(), Some("Sizes:"));
    assert_eq!(report.notes, [Note::PicturesInDescriptions(1)]);
}

#[test]
fn a_workbooks_first_visible_sheet_is_read_as_it_is_shown() {
    let (mut book, format) = (rust_xlsxwriter::Workbook::new(), |code: &str| {
        rust_xlsxwriter::Format::new().set_num_format(code)
    });
    book.add_worksheet()
        .set_hidden(true)
        .write_row_matrix(0, 0, [["title", "price"], ["Old", "1"]])
        .unwrap();
    let sheet = book
        .add_worksheet()
        .set_active(true)
        .write_row(0, 0, ["title", "sku", "price", "stock"])
        .unwrap();
    sheet.write(1, 0, "Tea").unwrap();
    for (column, number, code) in
        [(1, 17.0, "00000"), (2, 1234.499, "#,##0.00 \"€\""), (3, 5.0, "0 \"pcs\"")]
    {
        sheet.write_with_format(1, column, number, &format(code)).unwrap();
    }
    let (edits, _) = products(book.save_to_buffer().unwrap(), &Options::default());
    assert_eq!(
        (variants(&edits), edits[0].variants[0].sku.as_deref()),
        (vec![r#"tea "" 123450 5"#.into()], Some("00017"))
    );
}

#[test]
fn a_number_that_only_its_colour_shows_to_be_negative_is_negative() {
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book
        .add_worksheet()
        .write_row_matrix(0, 0, [["title", "price", "stock"], ["Tea", "1", ""]])
        .unwrap();
    let in_red = rust_xlsxwriter::Format::new().set_num_format("#,##0;[Red]#,##0");
    sheet.write_with_format(1, 2, -4, &in_red).unwrap();
    let (edits, report) = products(book.save_to_buffer().unwrap(), &Options::default());
    assert_eq!((edits[0].variants[0].stock, report.notes), (0, vec![Note::NegativeStock(1)]));
}

#[test]
fn an_export_in_dinars_imports_again_however_a_spreadsheet_saved_it() {
    let currency = model::money::Currency { code: "KWD".into(), decimals: 3, ..Default::default() };
    for price in ["12.500", "12.5", "12,5", "12,500"] {
        let file = format!("handle;title;title_zh;option_zh;price\ntea;Tea;;;{price}");
        let context = import::Context { currency: currency.clone(), ..crate::context() };
        assert_eq!(
            import::read_catalog(file.as_bytes(), &Options::default(), &context).1[0].edit.variants
                [0]
            .price,
            12_500,
            "{price}"
        );
    }
}
