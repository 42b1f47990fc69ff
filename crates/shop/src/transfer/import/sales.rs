use std::collections::{BTreeMap, HashMap, HashSet};

use bytes::Bytes;
use import::{Findings, History, SaleRow, read_sales};
use jiff::ToSpan;
use jiff::civil::Date;
use ledger::{Ledger, PastSale};
use model::id::Handle;
use model::import::{Note, Options};

use super::Progress;
use super::items::resolve;
use crate::error::blocking;
use crate::{Error, Shop};

/// One transaction each, so that the shop's own orders reach the ledger in between.
const ROWS_AT_ONCE: usize = 10_000;

impl Shop {
    pub(super) async fn import_sales(
        &self,
        file: Bytes,
        options: Options,
        progress: Progress<'_>,
    ) -> Result<Findings, Error> {
        let (ledger, context, asked) = (self.ledger().await?, self.context(), options.clone());
        let (mut findings, mut history) =
            blocking(move || read_sales(&file, &asked, &context)).await?;
        if history.is_own_export {
            self.feed_ledger().await?;
            let count = leave_out_own_orders(ledger, &mut history).await?;
            findings.report.notes.splice(..0, (count > 0).then_some(Note::OwnOrders(count)));
        }
        let (handles, new_products) =
            resolve(&history.items, &self.store.catalog_index().await?, &options, &mut findings);
        let unknown = history.rows.extract_if(.., |row| handles[row.item].is_none());
        history.partial.extend(unknown.map(|row| row.order));
        let (stale, known) = compare(ledger, &history, &handles).await?;
        let (report, rows) = (&mut findings.report, &history.rows);
        (report.rows, report.new_rows, report.replaced_rows) =
            (rows.len(), rows.len() - known, stale.len());
        report.products = handles.iter().flatten().collect::<HashSet<_>>().len();
        report.new_products = new_products.len();

        if findings.conclude(&options) {
            self.write_products(new_products, &mut findings, &|_, _| ()).await?;
            ledger.remove_history(&stale).await?;
            findings.report.new_rows = 0;
            for (number, some) in rows.chunks(ROWS_AT_ONCE).enumerate() {
                let sales: Vec<_> =
                    some.iter().filter_map(|row| past_sale(row, &handles)).collect();
                findings.report.new_rows += ledger.add_history(&sales).await?;
                progress(number * ROWS_AT_ONCE + some.len(), rows.len());
            }
            let days =
                rows.iter().map(|row| row.day).chain(history.cancelled.iter().map(|(_, day)| *day));
            self.rebuild_boards(&days.collect()).await?;
            findings.report.written = true;
        }
        Ok(findings)
    }
}

/// Another Stampede's export is history like any other. Gives how many rows were this shop's.
async fn leave_out_own_orders(ledger: &Ledger, history: &mut History) -> Result<usize, Error> {
    let mut numbers = HashMap::new();
    for day in history.rows.iter().map(|row| row.day).collect::<HashSet<_>>() {
        // The shop's time zone may have changed since.
        let [from, to] = [day - 1.day(), day + 1.day()].map(|day| day.to_string());
        numbers.insert(day, HashSet::<_>::from_iter(ledger.order_numbers(&from, &to).await?));
    }
    let is_own = |row: &mut SaleRow| {
        row.order.parse().is_ok_and(|number| numbers[&row.day].contains(&number))
    };
    Ok(history.rows.extract_if(.., is_own).count())
}

/// An order is its name on its day, and the file has the last word on each that it names. Of an order
/// with bad rows, it has that only on the products of its good ones.
///
/// Gives the ledger's rows that are outdated, and how many of the file's it has already.
async fn compare(
    ledger: &Ledger,
    history: &History,
    handles: &[Option<Handle>],
) -> Result<(Vec<i64>, usize), Error> {
    let mut days = BTreeMap::<Date, Vec<(&str, &str)>>::new();
    for row in &history.rows {
        days.entry(row.day)
            .or_default()
            .push((&row.order, handles[row.item].as_ref().map_or("", Handle::as_str)));
    }
    history
        .cancelled
        .iter()
        .for_each(|(order, day)| days.entry(*day).or_default().push((order, "")));
    let (mut stale, mut known) = (Vec::new(), 0);
    for (day, lines) in days {
        let (orders, lines): (HashSet<_>, HashSet<_>) =
            (lines.iter().map(|(order, _)| *order).collect(), lines.into_iter().collect());
        for (fingerprint, order, handle) in ledger.history_on(&day.to_string()).await? {
            if history.rows.binary_search_by_key(&fingerprint, |row| row.fingerprint).is_ok() {
                known += 1;
            } else if lines.contains(&(&order, &handle))
                || orders.contains(&*order) && !history.partial.contains(&*order)
            {
                stale.push(fingerprint);
            }
        }
    }
    Ok((stale, known))
}

fn past_sale<'a>(row: &'a SaleRow, handles: &'a [Option<Handle>]) -> Option<PastSale<'a>> {
    let SaleRow { fingerprint, units, revenue, .. } = *row;
    let handle = handles[row.item].as_ref()?;
    Some(PastSale {
        fingerprint,
        order: &row.order,
        day: row.day.to_string(),
        handle,
        units,
        revenue,
    })
}
