//! The audit's arithmetic: what each counter should be, worked out from the records alone.

use std::collections::{BTreeMap, HashMap};

use model::id::SaleId;
use model::order::{OrderLine, Repack, StoredOrder};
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
}

/// The column that an order's units were in after change number `seq`.
pub fn column_at(order: &StoredOrder, seq: u64) -> Option<&'static str> {
    let entered = order.stamps.iter().filter(|(_, stamp)| stamp.unsigned_abs() <= seq);
    entered.max_by_key(|(_, stamp)| **stamp)?.0.units()
}

/// Where a line's units were then, and how many. Those that were restocked stay sold when the order
/// is cancelled, since they have been received again.
fn units_at(order: &StoredOrder, line: &OrderLine, seq: u64) -> (&'static str, i64) {
    let has_begun = order.stamps.values().any(|stamp| stamp.unsigned_abs() <= seq);
    let ended = ("sold", if has_begun { line.restocked } else { 0 });
    column_at(order, seq).map_or(ended, |column| (column, line.quantity))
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
        let lot = |(field, units): (&String, &String)| {
            Some((field.strip_suffix(":stock")?.to_owned(), units.parse::<i64>().ok()?))
        };
        let lots = Vec::from_iter(counters.fields.iter().filter_map(lot));
        let columns = lots.iter().flat_map(|(variant, _)| {
            ["available", "held", "sold", "returned"].map(|column| format!("{variant}:{column}"))
        });
        let account = Account::new(counters, columns);
        let mut sale = SaleAccount { account, created_seq: record.created_seq, closed_seq };
        for (variant, stock) in &lots {
            sale.account.add(&sale.spare(variant), *stock);
            if let Some(variant) = self.variants.get_mut(variant)
                && sale.was_open_at(variant.stored.seq)
            {
                variant.shift(*stock, "available", "set_aside");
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

    pub fn count_order(&mut self, stored: &StoredOrder) {
        for line in &stored.order.lines {
            self.count_units(stored, line.variant.as_str(), |seq| units_at(stored, line, seq));
        }
        // What joined a hold later was not in it yet, and what was put back later still was.
        for Repack { seq: at, variant, quantity } in &stored.repacks {
            let is_later = |seq| *at > seq && column_at(stored, seq).is_some();
            self.count_units(stored, variant.as_str(), |seq| {
                ("held", if is_later(seq) { -quantity } else { 0 })
            });
        }
    }

    fn count_units(
        &mut self,
        stored: &StoredOrder,
        id: &str,
        at: impl Fn(u64) -> (&'static str, i64),
    ) {
        let sale = stored.order.sale.as_ref().and_then(|id| self.sales.get_mut(id));
        if let Some(variant) = self.variants.get_mut(id) {
            let (column, units) = at(variant.stored.seq);
            let in_sale = sale.as_ref().is_some_and(|sale| sale.was_open_at(variant.stored.seq));
            variant.shift(units, if in_sale { "set_aside" } else { "available" }, column);
        }
        if let Some(sale) = sale {
            let ((column, units), spare) = (at(sale.account.stored.seq), sale.spare(id));
            sale.account.shift(units, &spare, &format!("{id}:{column}"));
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
