//! Which rows are of orders that came to nothing.

use std::collections::{BTreeSet, HashMap};

use model::import::Column;

use crate::heading::bare;
use crate::row::Row;
use crate::table::Table;

/// How their words start, in the languages of the shops that people leave.
const CANCELLED: &str = "cancel void fail expired declined denied reject trash draft checkoutdraft abandon held storniert \
    abgebrochen fehlgeschlagen annul échou anulad fallid falhad malsucedid fallit geannuleerd mislukt отмен неудал 已取消 取消 \
    交易关闭 已关闭 失败 失敗 キャンセル";
const REFUNDED: &str = "refunded fullyrefunded returned rückerstattet erstattet rembours reembolsad rimborsat terugbetaald \
    возвращ 已退款 返金済";
/// Anywhere in a status, these say that some of the order stands.
const PARTLY: &str =
    "partial partly parcial partiel parzial teilweise gedeeltelijk частичн 部分 一部";
const SOLD: &str = "paid complete process fulfil unfulfil shipped delivered pending onhold authorized placed open closed \
    confirm success unpaid abgeschlossen bezahlt terminé completad 已完成 已付款 已发货 交易成功";
const MAX_UNKNOWN: usize = 10;

pub struct Statuses {
    /// The mapped column first.
    columns: Vec<Option<usize>>,
    cancelled_at: Option<usize>,
    /// Those that are called off, each with its dates as they are written.
    orders: HashMap<Box<str>, Vec<Box<str>>>,
    /// The statuses that were counted as sold without being known.
    pub unknown: BTreeSet<String>,
}

fn starts_as(words: &str, status: &str) -> bool {
    let status = bare(status.trim_start_matches("wc-"));
    !status.is_empty() && words.split_whitespace().any(|word| status.starts_with(word))
}

fn is_partial(status: &str) -> bool {
    !status.is_empty() && {
        let status = bare(status);
        PARTLY.split(' ').any(|word| status.contains(word))
    }
}

fn is_return(row: &Row) -> bool {
    row.units(Column::Quantity).is_ok_and(|units| units < 0)
}

/// What is written before the time of day.
fn date_of<'a>(row: &'a Row) -> &'a str {
    let text = row.get(Column::Time);
    text.split_once(':')
        .and_then(|(before, _)| before.rsplit_once([' ', 'T']))
        .map_or(text, |(date, _)| date)
}

impl Statuses {
    pub fn of(table: &Table) -> Self {
        let mapped = table.column(Column::Status);
        let others = mapped.into_iter().flat_map(|_| {
            ["financialstatus", "orderstatus", "paymentstatus"].map(|name| table.find(name))
        });
        let mut statuses = Self {
            columns: [mapped].into_iter().chain(others).collect(),
            cancelled_at: table.find("cancelledat canceledat"),
            orders: HashMap::new(),
            unknown: BTreeSet::new(),
        };
        let rows =
            statuses.cancelled_at.or(mapped).into_iter().flat_map(|_| table.rows().flatten());
        for row in rows {
            if statuses.says_so(&row) {
                let dates = statuses.orders.entry(row.code(Column::Order).into()).or_default();
                dates.push(date_of(&row).into());
            }
        }
        statuses
    }

    fn says_so(&self, row: &Row) -> bool {
        let is_off = |status| {
            let is_refunded = starts_as(REFUNDED, status) && !is_return(row);
            (is_refunded || starts_as(CANCELLED, status)) && !is_partial(status)
        };
        !row.get(self.cancelled_at).is_empty()
            || self.columns.iter().any(|column| is_off(row.get(*column)))
    }

    /// A row goes by its own status. Shopify gives one on an order's first row only, for all of them.
    pub fn is_called_off(&mut self, row: &Row) -> bool {
        let own = row.get(Column::Status);
        let is_among = |dates: &Vec<Box<str>>| {
            let date = date_of(row);
            date.is_empty() || dates.iter().any(|other| **other == *date)
        };
        if starts_as(REFUNDED, own) && is_return(row) {
            // It takes off a sale, unless that was left out.
            return self.orders.contains_key(row.code(Column::Order));
        }
        let is_called_off = self.says_so(row)
            || own.is_empty() && self.orders.get(row.code(Column::Order)).is_some_and(is_among);
        if !is_called_off
            && !own.is_empty()
            && !starts_as(SOLD, own)
            && !is_partial(own)
            && self.unknown.len() < MAX_UNKNOWN
        {
            self.unknown.insert(own.chars().take(40).collect());
        }
        is_called_off
    }
}
