//! Which rows are of orders that came to nothing.

use std::collections::{BTreeSet, HashSet};

use model::import::Column;

use crate::heading::bare;
use crate::row::Row;
use crate::table::Table;

/// How their words start, in the languages of the shops that people leave.
const CALLED_OFF: &str = "cancel void refunded fullyrefunded fail expired declined denied reject trash draft checkoutdraft \
    abandon held returned storniert abgebrochen fehlgeschlagen rückerstattet erstattet annul échou rembours anulad fallid \
    reembolsad falhad malsucedid fallit rimborsat geannuleerd mislukt terugbetaald отмен неудал возвращ 已取消 取消 交易关闭 \
    已关闭 失败 已退款 失敗 キャンセル 返金済";
const SOLD: &str = "paid partial complete process fulfil unfulfil shipped delivered pending onhold authorized placed open closed \
    confirm success unpaid abgeschlossen bezahlt terminé completad 已完成 已付款 已发货 交易成功";
const MAX_UNKNOWN: usize = 10;

pub struct Statuses {
    /// The mapped column first.
    columns: Vec<Option<usize>>,
    cancelled_at: Option<usize>,
    orders: HashSet<Box<str>>,
    /// The statuses that were counted as sold without being known.
    pub unknown: BTreeSet<String>,
}

fn starts_as(words: &str, status: &str) -> bool {
    let status = bare(status.trim_start_matches("wc-"));
    !status.is_empty() && words.split_whitespace().any(|word| status.starts_with(word))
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
            orders: HashSet::new(),
            unknown: BTreeSet::new(),
        };
        let rows =
            statuses.cancelled_at.or(mapped).into_iter().flat_map(|_| table.rows().flatten());
        statuses.orders = rows
            .filter(|row| statuses.says_so(row))
            .map(|row| row.code(Column::Order).into())
            .collect();
        statuses
    }

    fn says_so(&self, row: &Row) -> bool {
        !row.get(self.cancelled_at).is_empty()
            || self.columns.iter().any(|column| starts_as(CALLED_OFF, row.get(*column)))
    }

    /// A row goes by its own status. Shopify gives one on an order's first row only, for all of them.
    pub fn is_called_off(&mut self, row: &Row) -> bool {
        let own = row.get(Column::Status);
        let is_called_off =
            self.says_so(row) || own.is_empty() && self.orders.contains(row.code(Column::Order));
        if !is_called_off
            && !own.is_empty()
            && !starts_as(SOLD, own)
            && self.unknown.len() < MAX_UNKNOWN
        {
            self.unknown.insert(own.chars().take(40).collect());
        }
        is_called_off
    }
}
