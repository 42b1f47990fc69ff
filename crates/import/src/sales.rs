//! Sales history: Shopify's order export, or any table with order, code, quantity, time and price.

use std::collections::{HashMap, HashSet};

use jiff::civil::Date;
use model::form::single_line;
use model::import::{Cause, Column, DateOrder, ImportError, Note, Options, Sample};
use model::money::{MAX_PRICE, Money};
use model::refusal::FieldError;
use sha2::{Digest, Sha256};

use crate::row::Row;
use crate::table::Table;
use crate::time::{Written, implied_order};
use crate::{Context, Findings};

const SAMPLE_ROWS: usize = 8;
/// A million rows of this still add up within 64 bits.
const MAX_ROW_REVENUE: Money = 1_000_000_000_000;

#[derive(Default)]
pub struct History {
    pub items: Vec<Item>,
    /// In order of fingerprint.
    pub rows: Vec<SaleRow>,
}

/// One product code, in any letter case.
pub struct Item {
    pub code: String,
    pub title: String,
    /// The last that it was sold at.
    pub price: Money,
    pub rows: usize,
    /// What to report, at its first row, if the catalog does not know it.
    pub if_unknown: ImportError,
}

pub struct SaleRow {
    /// From what the row says, and from how many identical rows come before it in its file. So a
    /// file that is imported again, or overlaps another, adds nothing twice.
    pub fingerprint: i64,
    pub order: Box<str>,
    pub item: usize,
    pub day: Date,
    pub units: i64,
    pub revenue: Money,
}

pub fn read_sales(bytes: &[u8], options: &Options, context: &Context) -> (Findings, History) {
    let mut findings = Findings::default();
    let history =
        read(bytes, options, context, &mut findings).map_err(|problem| findings.add(problem));
    (findings, history.unwrap_or_default())
}

fn read(
    bytes: &[u8],
    options: &Options,
    context: &Context,
    findings: &mut Findings,
) -> Result<History, ImportError> {
    let table = Table::open(bytes, options, &mut findings.report)?;
    table.require(&[Column::Order, Column::Code, Column::Quantity, Column::Time, Column::Price])?;
    let is_called_off = called_off(&table);
    let mut reader = Reader {
        context,
        dates: options.dates.or_else(|| agreed_date_order(&table)),
        history: History::default(),
        items: HashMap::new(),
        last_order: None,
    };
    let (currency, mut cancelled_rows, mut other_currency) = (table.find("currency"), 0, None);
    for row in table.rows() {
        let row = row?;
        if !["", &context.currency.code].contains(&row.get(currency)) {
            other_currency.get_or_insert_with(|| row.get(currency).chars().take(20).collect());
        }
        if is_called_off(&row) {
            cancelled_rows += 1;
        } else {
            findings.tolerate(reader.read_row(&row))?;
        }
    }
    findings
        .report
        .notes
        .extend((cancelled_rows > 0).then_some(Note::CancelledRows(cancelled_rows)));
    findings.report.notes.extend(other_currency.map(Note::OtherCurrency));

    let History { items, mut rows } = reader.history;
    let sample = |row: &SaleRow| Sample {
        is_kept: false,
        title: items[row.item].title.clone(),
        detail: row.day.to_string(),
        money: row.revenue,
        units: row.units,
    };
    findings.report.sample = rows.iter().take(SAMPLE_ROWS).map(sample).collect();
    rows.sort_unstable_by_key(|row| row.fingerprint);
    for same in rows.chunk_by_mut(|a, b| a.fingerprint == b.fingerprint) {
        (0..).zip(same).for_each(|(nth, row)| row.fingerprint = row.fingerprint.wrapping_add(nth));
    }
    Ok(History { items, rows })
}

/// A row goes by its own status. Shopify gives one on an order's first row only, for all of them.
fn called_off(table: &Table) -> impl Fn(&Row) -> bool {
    let (cancelled_at, status) =
        (table.find("cancelledat canceledat"), table.find("financialstatus status state"));
    let says_so = move |row: &Row| {
        let words = ["refunded", "voided", "cancelled", "canceled"];
        !row.get(cancelled_at).is_empty()
            || words.iter().any(|word| word.eq_ignore_ascii_case(row.get(status)))
    };
    let rows = cancelled_at.or(status).into_iter().flat_map(|_| table.rows().flatten());
    let orders: HashSet<_> =
        rows.filter(says_so).map(|row| row.get(Column::Order).to_owned()).collect();
    move |row: &Row| {
        says_so(row) || (row.get(status).is_empty() && orders.contains(row.get(Column::Order)))
    }
}

fn agreed_date_order(table: &Table) -> Option<DateOrder> {
    let mut implied = table.rows().flatten().filter_map(|row| implied_order(row.get(Column::Time)));
    implied.next().filter(|first| implied.all(|other| other == *first))
}

struct Reader<'a> {
    context: &'a Context,
    dates: Option<DateOrder>,
    history: History,
    /// Codes in lower case, to their places in `history.items`.
    items: HashMap<String, usize>,
    last_order: Option<(String, Written)>,
}

impl Reader<'_> {
    fn read_row(&mut self, row: &Row) -> Result<(), ImportError> {
        row.check_width()?;
        let Context { currency, now } = self.context;
        let order = row.required(Column::Order, single_line(255))?;
        let written = match (row.get(Column::Time), &self.last_order) {
            ("", Some((last, written))) if *last == order => *written,
            (text, _) => Written::parse(text, self.dates)
                .map_err(|cause| row.problem(Column::Time, cause))?,
        };
        self.last_order = Some((order.clone(), written));
        let day = written.day_in(now.time_zone());
        if day > now.date() {
            return Err(row.problem(Column::Time, Cause::NotADate));
        }
        let (units, price) = (row.units(Column::Quantity)?, row.number(Column::Price)?);
        let revenue = price
            .times(units, currency.decimals)
            .filter(|revenue| revenue.abs() <= MAX_ROW_REVENUE);
        let revenue = revenue.ok_or_else(|| row.blame(Column::Price, FieldError::Malformed))?;
        // A return may have both its quantity and its price negative.
        let revenue = if units < 0 { -revenue.abs() } else { revenue };

        let item = self.item_of(row)?;
        let known = &mut self.history.items[item];
        known.rows += 1;
        if let Some(each) =
            price.times(1, currency.decimals).filter(|each| (1..=MAX_PRICE).contains(each))
        {
            known.price = each;
        }
        // To the minute, because a spreadsheet drops the seconds when it saves.
        let facts = format!(
            "{order}\n{}\n{}\n{units}\n{revenue}",
            known.code,
            written.wall.strftime("%F %R")
        );
        let fingerprint = Sha256::digest(facts.to_lowercase())
            .first_chunk()
            .copied()
            .map_or(0, i64::from_be_bytes);
        self.history.rows.push(SaleRow {
            fingerprint,
            order: order.into(),
            item,
            day,
            units,
            revenue,
        });
        Ok(())
    }

    fn item_of(&mut self, row: &Row) -> Result<usize, ImportError> {
        // Shopify lets a product have no SKU.
        let has_only_a_title =
            row.get(Column::Code).is_empty() && !row.get(Column::Title).is_empty();
        let column = if has_only_a_title { Column::Title } else { Column::Code };
        let code = row.required(column, single_line(255))?;
        let items = &mut self.history.items;
        let index = *self.items.entry(code.to_lowercase()).or_insert_with(|| {
            let if_unknown = row.problem(column, Cause::UnknownCode);
            items.push(Item { title: code.clone(), code, price: 0, rows: 0, if_unknown });
            items.len() - 1
        });
        if items[index].title == items[index].code
            && let Ok(title) = row.required(Column::Title, single_line(255))
        {
            items[index].title = title;
        }
        Ok(index)
    }
}
