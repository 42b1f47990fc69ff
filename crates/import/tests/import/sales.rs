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
