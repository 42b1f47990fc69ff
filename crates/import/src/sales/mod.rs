//! Sales history: Shopify's order export, or any table with order, code, quantity, time and price.

mod deductions;
mod status;

use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::civil::{Date, DateTime};
use model::form::{single_line, single_spaced};
use model::import::{Cause, Column, DateOrder, ImportError, Note, Options, Sample};
use model::money::Money;
use model::refusal::FieldError;
use sha2::{Digest, Sha256};

use self::deductions::Deductions;
use self::status::Statuses;
use crate::currency::foreign_currency;
use crate::heading::LINE_TOTALS;
use crate::row::Row;
use crate::spreadsheet::is_spoilt;
use crate::table::Table;
use crate::time::{Written, implied_order};
use crate::{Context, Findings, SAMPLE_ROWS};

/// An order is known by its name and its day, since a till may number each day's from 1.
pub type OrderKey = (Box<str>, Date);

/// A million rows of this still add up within 64 bits.
const MAX_ROW_REVENUE: Money = 1_000_000_000_000;

#[derive(Default)]
pub struct History {
    pub items: Vec<Item>,
    /// In order of fingerprint.
    pub rows: Vec<SaleRow>,
    /// The orders that the file says are cancelled, or have lines that are, each with its day.
    pub cancelled: HashSet<OrderKey>,
    /// The orders that have a bad row, and so are not all there.
    pub partial: HashSet<Box<str>>,
    /// Whether it is a Stampede's export of its orders.
    pub is_own_export: bool,
}

/// One product code, in any letter case.
pub struct Item {
    pub code: String,
    /// If not, `code` is its title.
    pub has_sku: bool,
    pub title: String,
    /// Whether that may be `Title - Variant`, as it is in Shopify's export.
    pub is_named_with_variant: bool,
    /// The last that it was sold at.
    pub price: Money,
    /// Whether that may be in another currency.
    pub is_foreign: bool,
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
    wall: DateTime,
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
    let mut table = Table::open(bytes, options)?;
    let code = if table.column(Column::Code).is_some() || table.column(Column::Title).is_none() {
        Column::Code
    } else {
        Column::Title
    };
    table.require(
        &[Column::Order, code, Column::Quantity, Column::Time, Column::Price],
        options,
        &mut findings.report,
    )?;
    table.settle_decimal(options);
    let mut reader = Reader {
        context,
        dates: options.dates.or_else(|| agreed_date_order(&table)),
        has_line_totals: table.is_headed(Column::Price, LINE_TOTALS),
        statuses: Statuses::of(&table),
        deductions: Deductions::of(&table),
        history: History {
            is_own_export: table.has("handover") && table.has("state"),
            ..History::default()
        },
        items: HashMap::new(),
        last_order: None,
        currencies: HashMap::new(),
        cancelled_rows: 0,
    };
    for row in table.rows() {
        let row = row?;
        if findings.tolerate(reader.read_row(&row))?.is_none() {
            reader.history.partial.insert(row.code(Column::Order).into());
        }
    }
    table.report_ignored(options, &mut findings.report);
    let mut history = reader.finish(&mut findings.report.notes);

    let History { items, rows, .. } = &mut history;
    let sample = |row: &SaleRow| Sample {
        title: items[row.item].title.clone(),
        detail: row.day.to_string(),
        money: row.revenue,
        units: row.units,
        ..Sample::default()
    };
    findings.report.sample = rows.iter().take(SAMPLE_ROWS).map(sample).collect();
    rows.iter_mut().for_each(|row| row.fingerprint = fingerprint(row, &items[row.item]));
    rows.sort_unstable_by_key(|row| row.fingerprint);
    for same in rows.chunk_by_mut(|a, b| a.fingerprint == b.fingerprint) {
        (0..).zip(same).for_each(|(nth, row)| row.fingerprint = row.fingerprint.wrapping_add(nth));
    }
    Ok(history)
}

/// To the minute, because a spreadsheet drops the seconds when it saves.
fn fingerprint(SaleRow { order, wall, units, revenue, .. }: &SaleRow, item: &Item) -> i64 {
    let facts = format!("{order}\n{}\n{}\n{units}\n{revenue}", item.code, wall.strftime("%F %R"));
    Sha256::digest(facts.to_lowercase()).first_chunk().copied().map_or(0, i64::from_be_bytes)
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
    has_line_totals: bool,
    statuses: Statuses,
    deductions: Deductions,
    /// The orders that are not in the shop's currency, with theirs. Shopify gives it on the first row only.
    currencies: HashMap<OrderKey, String>,
    cancelled_rows: usize,
}

impl Reader<'_> {
    fn read_row(&mut self, row: &Row) -> Result<(), ImportError> {
        let when = self.order_and_time(row);
        if self.statuses.is_called_off(row) {
            self.cancelled_rows += 1;
            let zone = self.context.now.time_zone();
            self.history
                .cancelled
                .extend(when.map(|(order, written)| (order.into(), written.day_in(zone))));
            return Ok(());
        }
        row.check_width()?;
        let (Context { currency, now }, (order, written)) = (self.context, when?);
        let day = written.day_in(now.time_zone());
        if day > now.date() {
            return Err(row.problem(Column::Time, Cause::NotADate));
        }
        let (units, price) = (row.units(Column::Quantity)?, row.number(Column::Price)?);
        let revenue = price
            .times(if self.has_line_totals { 1 } else { units }, currency.decimals)
            .filter(|revenue| revenue.abs() <= MAX_ROW_REVENUE);
        let revenue = revenue.ok_or_else(|| row.blame(Column::Price, FieldError::Malformed))?;
        // A return may have both its quantity and its price negative.
        let revenue = if units < 0 { -revenue.abs() } else { revenue };

        let item = self.item_of(row)?;
        let key: OrderKey = (order.into(), day);
        let revenue =
            self.deductions.read(row, (&key, self.history.rows.len()), revenue, currency)?;
        if let Some(other) = foreign_currency(row, row.table.column(Column::Currency), currency) {
            self.currencies.insert(key.clone(), other);
        }
        let known = &mut self.history.items[item];
        known.rows += 1;
        let each = price
            .times(1, currency.decimals)
            .map(|each| if self.has_line_totals { each / units.max(1) } else { each })
            .filter(|each| (1..=currency.max_price()).contains(each));
        known.price = each.unwrap_or(known.price);
        known.is_foreign |= self.currencies.contains_key(&key);
        self.history.rows.push(SaleRow {
            fingerprint: 0,
            order: key.0,
            item,
            wall: written.wall,
            day,
            units,
            revenue,
        });
        Ok(())
    }

    fn order_and_time(&mut self, row: &Row) -> Result<(String, Written), ImportError> {
        row.required(Column::Order, single_line(255))?;
        let order = single_spaced(row.code(Column::Order));
        if is_spoilt(&order) {
            return Err(row.problem(Column::Order, Cause::Spoilt));
        }
        let written = match (row.get(Column::Time), &self.last_order) {
            ("", Some((last, written))) if *last == order => *written,
            (text, _) => Written::parse(text, self.dates)
                .map_err(|cause| row.problem(Column::Time, cause))?,
        };
        Ok(self.last_order.insert((order, written)).clone())
    }

    fn finish(mut self, notes: &mut Vec<Note>) -> History {
        let is_foreign = |order: &OrderKey| self.currencies.contains_key(order);
        let taken = self.deductions.take_off(&mut self.history.rows, is_foreign);
        let mut foreign = BTreeMap::<_, usize>::new();
        for row in &mut self.history.rows {
            if let Some(code) = self.currencies.get(&(row.order.clone(), row.day)) {
                *foreign.entry(code).or_default() += 1;
                row.revenue = 0;
            }
        }
        notes.splice(
            ..0,
            foreign.into_iter().map(|(code, rows)| Note::OtherCurrency(code.clone(), rows)),
        );
        notes.extend((self.cancelled_rows > 0).then_some(Note::CancelledRows(self.cancelled_rows)));
        notes.extend(self.statuses.unknown.into_iter().map(Note::UnknownStatus));
        for (amount, note) in taken.into_iter().zip([Note::Discounts, Note::Refunds]) {
            notes.extend((amount > 0).then(|| note(self.context.currency.format(amount))));
        }
        self.history
    }

    fn item_of(&mut self, row: &Row) -> Result<usize, ImportError> {
        // Shopify lets a product have no SKU.
        let has_only_a_title = (row.get(Column::Code).is_empty()
            || is_spoilt(row.get(Column::Code)))
            && !row.get(Column::Title).is_empty();
        let column = if has_only_a_title { Column::Title } else { Column::Code };
        let code = row.required(column, single_line(255))?;
        if is_spoilt(&code) {
            return Err(row.problem(column, Cause::Spoilt));
        }
        let items = &mut self.history.items;
        let index = *self.items.entry(code.to_lowercase()).or_insert_with(|| {
            let if_unknown = row.problem(column, Cause::UnknownCode);
            items.push(Item {
                title: code.clone(),
                code,
                has_sku: !has_only_a_title,
                is_named_with_variant: has_only_a_title || row.table.has("lineitemname"),
                price: 0,
                is_foreign: false,
                rows: 0,
                if_unknown,
            });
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
