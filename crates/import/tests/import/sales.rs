use import::{History, read_sales};
use model::import::{DateOrder, Kind, Note, Options, Report};

use crate::{context, problems};

fn read(file: &str, dates: Option<DateOrder>) -> (History, Report) {
    let options = Options { kind: Kind::Sales, dates, ..Options::default() };
    let (findings, history) = read_sales(file.as_bytes(), &options, &context());
    (history, findings.report)
}

fn rows(History { items, rows }: &History) -> Vec<String> {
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
    assert_eq!(rows(&history), ["2026-03-02 Gift wrap 1 100", "2026-03-02 TEA 2 700"]);
    assert_eq!(report.notes, [Note::CancelledRows(2), Note::OtherCurrency("USD".into())]);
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
