use import::{History, read_sales};
use model::import::{DateOrder, Kind, Note, Options, Report};

use crate::{context, problems};

fn read(file: &str, dates: Option<DateOrder>) -> (History, Report) {
    let options = Options { kind: Kind::Sales, dates, ..Options::default() };
    let (findings, history) = read_sales(file.as_bytes(), &options, &context());
    (history, findings.report)
}

fn rows(History { items, rows, .. }: &History) -> Vec<String> {
    let mut all: Vec<_> = rows
        .iter()
        .map(|row| format!("{} {} {} {}", row.day, items[row.item].code, row.units, row.revenue))
        .collect();
    all.sort();
    all
}

#[test]
fn shopifys_orders_are_on_the_shops_days_and_cancelled_ones_are_left_out() {
    let file = "Name,Financial Status,Currency,Total,Created at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku,Cancelled at
#3,paid,USD,99,2026-03-01 19:30:00 -0500,2,Tea,3.50,TEA,
#3,,,,,1,Gift wrap,1.00,,
#2,paid,USD,99,2026-03-01 10:00:00 -0500,5,Tea,3.50,tea,2026-03-02 10:00:00 -0500
#2,,,,2026-03-01 10:00:00 -0500,5,Pot,9.00,POT,";
    let (history, report) = read(file, None);
    assert_eq!(rows(&history), ["2026-03-02 Gift wrap 1 0", "2026-03-02 TEA 2 0"]);
    assert_eq!(report.notes, [Note::OtherCurrency("USD".into(), 2), Note::CancelledRows(2)]);
    assert_eq!(
        rows(&read(&file.replace("USD", "eur"), None).0),
        ["2026-03-02 Gift wrap 1 100", "2026-03-02 TEA 2 700"]
    );
}

#[test]
fn identical_rows_are_separate_sales_with_the_same_fingerprints_in_any_spelling() {
    let fingerprints =
        |file| read(file, None).0.rows.iter().map(|row| row.fingerprint).collect::<Vec<_>>();
    let file = "InvoiceNo,StockCode,Quantity,InvoiceDate,UnitPrice
1,A1,6,2026-01-18 08:26:31,2.55
1,A1,6,2026-01-18 08:26:31,2.55
C1,a1,-6,2026-01-19 09:00:00,2.55
2,B,1000,2026-01-19 09:00:00,0.001";
    let saved_again = "order;code;qty;date;price\n2;b;1000;19/01/2026 9:00;0,001\n1;a1;6;18/01/2026 8:26;2,55\nC1;A1;-6;19/01/2026 9:00;2,55\n1;A1;6;18/01/2026 8:26;2,55";
    assert_eq!(
        rows(&read(file, None).0),
        [
            "2026-01-18 A1 6 1530",
            "2026-01-18 A1 6 1530",
            "2026-01-19 A1 -6 -1530",
            "2026-01-19 B 1000 100"
        ]
    );
    assert!(fingerprints(file).is_sorted_by(|a, b| a < b));
    assert_eq!(fingerprints(file), fingerprints(saved_again));
}

#[test]
fn a_date_is_read_in_any_spelling_but_never_guessed() {
    let day_of = |date: &str, order| {
        let (history, report) =
            read(&format!("order,code,quantity,time,price\n1,A,1,\"{date}\",1"), order);
        history.rows.first().map_or_else(|| problems(&report).remove(0), |row| row.day.to_string())
    };
    for date in [
        "2026-02-03",
        "2026/2/3 8:05",
        "2026-02-02T23:30:00Z",
        "2026-02-03T08:00:00.250+08:00",
        "03.02.2026 23:59",
        "3 Feb 2026",
        "February 3, 2026 1:05 PM",
        "3-Feb-26",
        "2026年2月3日",
        "20260203",
        "46056.5",
        "1770120000",
    ] {
        assert_eq!(day_of(date, None), "2026-02-03", "{date}");
    }
    assert_eq!(day_of("02/03/2026", None), "2 time AmbiguousDate");
    assert_eq!(day_of("2/3/26 1:05 pm", Some(DateOrder::MonthFirst)), "2026-02-03");
    assert_eq!(day_of("03/02/2026", Some(DateOrder::DayFirst)), "2026-02-03");
    for date in ["2026-02-30", "soon", "2099-01-01", "2026-02-03 25:00", ""] {
        assert_eq!(day_of(date, None), "2 time NotADate", "{date}");
    }
}

#[test]
fn a_refunded_line_leaves_the_rest_of_its_order() {
    let file = "order,code,quantity,time,price,status\n7,A,1,2026-01-01,1,paid\n7,B,1,2026-01-01,1,Refunded";
    assert_eq!(rows(&read(file, None).0), ["2026-01-01 A 1 100"]);
}

#[test]
fn discounts_and_part_refunds_come_off_an_orders_lines() {
    let revenue = |file: &str| {
        Vec::from_iter(rows(&read(file, None).0).iter().map(|row| row[11..].to_owned()))
    };
    let shopify = "Name,Subtotal,Discount Amount,Refunded Amount,Created at,Lineitem quantity,Lineitem price,Lineitem sku,Lineitem discount
#1,27.00,18.00,9.00,2026-01-01,1,10.00,A,0
#1,,,,2026-01-01,1,30.00,B,10.00
#2,5.00,0,99.00,2026-01-01,1,5.00,C,0";
    assert_eq!(revenue(shopify), ["A 1 600", "B 1 1200", "C 1 0"]);
    let repeated =
        "order,sku,qty,date,price,discount amount\n1,A,1,2026-01-01,10,3\n1,B,1,2026-01-01,20,3";
    assert_eq!(revenue(repeated), ["A 1 900", "B 1 1800"]);
    assert_eq!(
        revenue(
            "order,sku,qty,date,price,discount\n1,A,2,2026-01-01,10,15%\n1,B,1,2026-01-01,10,-2"
        ),
        ["A 2 1700", "B 1 800"]
    );
}

#[test]
fn an_order_that_came_to_nothing_is_left_out_of_any_table() {
    let rows_of = ["Completed", "wc-failed", "Storniert", "已取消", "Limbo"]
        .iter()
        .enumerate()
        .map(|(n, status)| format!("{n},A,1,2026-01-01,1,{status}\n"));
    let file = format!("order,sku,qty,date,price,Stand\n{}", rows_of.collect::<String>());
    let options = Options {
        kind: Kind::Sales,
        map: vec![(model::import::Column::Status, "Stand".into())],
        ..Options::default()
    };
    let (findings, history) = read_sales(file.as_bytes(), &options, &context());
    assert_eq!(
        (history.rows.len(), findings.report.notes),
        (2, vec![Note::CancelledRows(3), Note::UnknownStatus("Limbo".into())])
    );
    assert_eq!(read(&file.replace("Stand", "Order Status"), None).0.rows.len(), 2);
}

#[test]
fn a_currency_is_known_by_any_of_its_names() {
    let foreign = |code: &str, heading: &str, price: &str, cell: &str| {
        let file =
            format!("order,code,quantity,time,{heading},currency\n1,a,1,2026-01-18,{price},{cell}");
        let currency =
            model::money::Currency { code: code.into(), decimals: 2, ..Default::default() };
        let options = Options { kind: Kind::Sales, ..Options::default() };
        let (findings, history) =
            read_sales(file.as_bytes(), &options, &import::Context { currency, ..context() });
        match &findings.report.notes[..] {
            [Note::OtherCurrency(name, 1)] if history.rows[0].revenue == 0 => name.clone(),
            [] if history.rows[0].revenue == 500 => String::new(),
            other => panic!("{file}: {other:?}"),
        }
    };
    for (code, heading, price, cell, expected) in [
        ("EUR", "price", "5", "RMB", "RMB"),
        ("EUR", "price", "5", "人民币", "人民币"),
        ("EUR", "price", "$5.00", "", "$"),
        ("EUR", "price", "5 zł", "", "ZŁ"),
        ("EUR", "单价（元）", "5", "", "元"),
        ("CAD", "price", "US$5", "", "US$"),
        ("USD", "price", "5 €", "", "EUR"),
        ("USD", "price", "$5.00 CAD", "", "CAD"),
        ("USD", "Price (CAD)", "$5", "", "CAD"),
        ("CNY", "单价(美元)", "5", "", "美元"),
        ("USD", "单价(美元)", "5", "", ""),
        ("USD", "price", "5", "US Dollars", ""),
        ("USD", "price", "5", "N/A", ""),
        ("TRY", "price", "5", "TL", ""),
        ("EUR", "price", "5", "Euro", ""),
        ("EUR", "price", "5", "-", ""),
        ("EUR", "price", "5.00E+00", "", ""),
        ("CAD", "price", "$5", "", ""),
        ("CAD", "price", "CA$5", "", ""),
        ("USD", "price", "5", "US Dollar (usd)", ""),
        ("USD", "price", "5", "US Dollar", ""),
        ("CNY", "单价（元）", "5", "", ""),
        ("CNY", "price", "￥5", "", ""),
        ("CNY", "price", "5", "rmb", ""),
        ("SEK", "price", "5 kr", "", ""),
        ("INR", "price", "Rs. 5", "", ""),
        ("GBP", "price", "£5", "", ""),
    ] {
        assert_eq!(
            foreign(code, heading, price, cell),
            expected,
            "{code} {heading} {price} {cell}"
        );
    }
}

#[test]
fn a_status_is_read_in_other_languages_and_a_part_refund_is_still_a_sale() {
    for (heading, cancelled, partly) in [
        ("État", "Annulée", "Remboursé partiellement"),
        ("ステータス", "キャンセル", "一部返金済み"),
        ("Estado", "Reembolsado", "Reembolsado parcialmente"),
        ("status", "Refunded", "Refunded (partial)"),
    ] {
        let file = format!(
            "order,code,quantity,time,price,{heading}\n1,a,1,2026-01-18,5,{cancelled}\n2,b,1,2026-01-18,5,{partly}"
        );
        let (history, report) = read(&file, None);
        assert_eq!(rows(&history), ["2026-01-18 b 1 500"]);
        assert_eq!(report.notes, [Note::CancelledRows(1)]);
    }
}

#[test]
fn orders_with_one_number_on_different_days_share_nothing() {
    let file = "order,code,quantity,time,price,order_discount,currency,status
1,a,1,2026-03-01 09:00,50,5,,
1,a,1,2026-03-02 09:00,50,5,,
1,a,1,2026-03-03 09:00,50,,USD,
1,a,1,2026-03-04 09:00,50,,,cancelled
1,b,1,2026-03-04 09:01,50,,,";
    assert_eq!(
        rows(&read(file, None).0),
        ["2026-03-01 a 1 4500", "2026-03-02 a 1 4500", "2026-03-03 a 1 0"]
    );
}

#[test]
fn a_row_that_returns_goods_counts_unless_their_sale_is_left_out() {
    let file = "order,date,sku,quantity,price,status
1,2026-03-01,a,2,20,Completed
1,2026-03-05,a,-1,20,Refunded
2,2026-03-01,b,1,20,Refunded
2,2026-03-05,b,-1,20,Refunded";
    assert_eq!(rows(&read(file, None).0), ["2026-03-01 a 2 4000", "2026-03-05 a -1 -2000"]);
}

#[test]
fn what_woocommerce_has_taken_off_already_is_not_taken_off_again() {
    let file = "Order Number,Order Date,Cart Discount Amount,Order Subtotal Amount,Order Refund Amount,SKU,Quantity (- Refund),Item Cost
1,2026-03-01 09:00,10,100,0,coupon,1,90
2,2026-03-01 09:00,0,60,20,returned,2,20
3,2026-03-01 09:00,6,60,5,goodwill,3,18";
    assert_eq!(
        rows(&read(file, None).0),
        ["2026-03-01 coupon 1 9000", "2026-03-01 goodwill 3 4900", "2026-03-01 returned 2 4000"]
    );
}

#[test]
fn squares_amounts_are_those_of_whole_lines() {
    let file = "Date,Time,Item,Qty,SKU,Gross Sales,Discounts,Net Sales,Transaction ID
2026-03-01,09:15:00,Mug,3.0,M,€36.00,-€6.00,€30.00,x1
2026-03-02,09:15:00,Mug,-1.0,M,-€12.00,€2.00,-€10.00,x2";
    let (history, _) = read(file, None);
    assert_eq!(rows(&history), ["2026-03-01 M 3 3000", "2026-03-02 M -1 -1000"]);
    assert_eq!(history.items[0].price, 1200);
}
