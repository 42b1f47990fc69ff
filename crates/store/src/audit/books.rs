//! The audit's arithmetic: what each counter should be, worked out from the records alone.

use std::collections::{BTreeMap, HashMap};

use model::id::SaleId;
use model::lifecycle::State;
use model::money::Money;
use model::quote::quote;
use serde::Deserialize;

const MAX_PROBLEMS: usize = 100;

/// A hash as it stood after change number `seq`.
#[derive(Deserialize)]
pub struct Counters {
    seq: u64,
    pub fields: HashMap<String, String>,
}

#[derive(Deserialize)]
pub struct Receipt {
    seq: u64,
    variant: String,
    change: i64,
}

#[derive(Deserialize)]
pub struct SaleRecord {
    created_seq: u64,
    lots: Vec<LotRecord>,
}

#[derive(Deserialize)]
struct LotRecord {
    variant: String,
    stock: i64,
}

#[derive(Deserialize)]
pub struct OrderRecord {
    number: i64,
    total: Money,
    fee: Money,
    #[serde(default)]
    pub credit: Money,
    sale: Option<SaleId>,
    lines: Vec<LineRecord>,
    stamps: HashMap<State, u64>,
}

#[derive(Deserialize)]
struct LineRecord {
    variant: String,
    quantity: i64,
    price: Money,
}

impl OrderRecord {
    /// The column that the order's units were in after change number `seq`.
    pub fn column_at(&self, seq: u64) -> Option<&'static str> {
        let entered = self.stamps.iter().filter(|(_, stamp)| **stamp <= seq);
        entered.max_by_key(|(_, stamp)| **stamp)?.0.units()
    }
}

/// Stored counters, beside what the records say they should be.
struct Account {
    stored: Counters,
    expected: BTreeMap<String, i64>,
}

impl Account {
    fn new(stored: Counters, columns: impl Iterator<Item = String>) -> Self {
        Self { stored, expected: columns.map(|column| (column, 0)).collect() }
    }

    fn add(&mut self, column: &str, units: i64) {
        *self.expected.entry(column.to_owned()).or_default() += units;
    }

    fn shift(&mut self, units: i64, from: &str, to: &str) {
        self.add(from, -units);
        self.add(to, units);
    }

    fn differences(&self) -> impl Iterator<Item = String> {
        self.expected.iter().filter_map(|(column, expected)| {
            let stored = self.stored.fields.get(column).map_or("0", String::as_str);
            if stored != expected.to_string() {
                Some(format!("{column} is {stored}, but the records give {expected}"))
            } else {
                (*expected < 0).then(|| format!("{column} is below zero, at {expected}"))
            }
        })
    }
}

struct SaleAccount {
    account: Account,
    created_seq: u64,
    closed_seq: Option<u64>,
}

impl SaleAccount {
    fn was_open_at(&self, seq: u64) -> bool {
        self.created_seq <= seq && self.closed_seq.is_none_or(|closed| seq < closed)
    }

    /// The sale's own column for units that nobody has.
    fn spare(&self, variant: &str) -> String {
        format!("{variant}:{}", if self.closed_seq.is_some() { "returned" } else { "available" })
    }
}

#[derive(Default)]
pub struct Books {
    variants: BTreeMap<String, Account>,
    sales: BTreeMap<SaleId, SaleAccount>,
    problems: Vec<String>,
}

impl Books {
    pub fn problem(&mut self, problem: String) {
        if self.problems.len() < MAX_PROBLEMS {
            self.problems.push(problem);
        }
    }

    pub fn open_variant(&mut self, id: &str, counters: Counters) {
        let columns = ["received", "available", "set_aside", "held", "sold"].map(String::from);
        self.variants.insert(id.to_owned(), Account::new(counters, columns.into_iter()));
    }

    pub fn open_sale(&mut self, id: SaleId, record: SaleRecord, counters: Counters) {
        let closed_seq = counters.fields.get("closed_seq").and_then(|seq| seq.parse().ok());
        let columns = record.lots.iter().flat_map(|LotRecord { variant, .. }| {
            ["available", "held", "sold", "returned"].map(|column| format!("{variant}:{column}"))
        });
        let account = Account::new(counters, columns);
        let mut sale = SaleAccount { account, created_seq: record.created_seq, closed_seq };
        for lot in &record.lots {
            sale.account.add(&sale.spare(&lot.variant), lot.stock);
            if let Some(variant) = self.variants.get_mut(&lot.variant)
                && sale.was_open_at(variant.stored.seq)
            {
                variant.shift(lot.stock, "available", "set_aside");
            }
        }
        self.sales.insert(id, sale);
    }

    pub fn count_receipt(&mut self, receipt: &Receipt) {
        if let Some(variant) = self.variants.get_mut(&receipt.variant)
            && receipt.seq <= variant.stored.seq
        {
            variant.add("received", receipt.change);
            variant.add("available", receipt.change);
        }
    }

    pub fn count_order(&mut self, order: &OrderRecord) {
        let due =
            quote(order.lines.iter().map(|line| (line.price, line.quantity)), order.fee).total;
        if order.total != due {
            let OrderRecord { number, total, .. } = order;
            self.problem(format!("order {number}: the total is {total}, but its lines give {due}"));
        }
        for line in &order.lines {
            let sale = order.sale.as_ref().and_then(|id| self.sales.get_mut(id));
            if let Some(variant) = self.variants.get_mut(&line.variant)
                && let Some(column) = order.column_at(variant.stored.seq)
            {
                let in_sale =
                    sale.as_ref().is_some_and(|sale| sale.was_open_at(variant.stored.seq));
                variant.shift(
                    line.quantity,
                    if in_sale { "set_aside" } else { "available" },
                    column,
                );
            }
            if let Some(sale) = sale
                && let Some(column) = order.column_at(sale.account.stored.seq)
            {
                let (spare, taken) =
                    (sale.spare(&line.variant), format!("{}:{column}", line.variant));
                sale.account.shift(line.quantity, &spare, &taken);
            }
        }
    }

    pub fn close(self) -> Vec<String> {
        let variants = self.variants.iter().map(|(id, account)| (format!("variant {id}"), account));
        let sales = self.sales.iter().map(|(id, sale)| (format!("sale {id}"), &sale.account));
        let differences = variants.chain(sales).flat_map(|(name, account)| {
            account.differences().map(move |difference| format!("{name}: {difference}"))
        });
        self.problems.iter().cloned().chain(differences).take(MAX_PROBLEMS).collect()
    }
}
