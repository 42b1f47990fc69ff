//! Checks the books of a running shop, without stopping it.
//!
//! Counters are read a page at a time, each page with the sequence number of that moment. The
//! records are read afterwards, and count towards a counter only as they stood at its moment.

mod books;
mod credit;
mod money;

use model::id::SaleId;
use model::order::StoredOrder;
use model::report::Audit;
use serde::de::DeserializeOwned;

use self::books::{Books, Counters, Receipt, SaleRecord};
use self::credit::Credit;
use self::money::{Numbers, problems_of};
use crate::script::{Script, script};
use crate::{Store, StoreError};

static COUNTERS: Script = script!("counters.lua");

const PAGE: usize = 200;

impl Store {
    /// A sale keeps no record of the lots that it had before an edit, so one that comes half way starts it again.
    pub async fn audit(&self) -> Result<Audit, StoreError> {
        let edits = async || {
            self.connection
                .send::<Option<i64>>(redis::cmd("GET").arg(self.keys.till.sale_edits()))
                .await
        };
        loop {
            let (before, audit) = (edits().await?, self.recompute().await?);
            if audit.ok || edits().await? == before {
                return Ok(audit);
            }
        }
    }

    async fn recompute(&self) -> Result<Audit, StoreError> {
        let till = &self.keys.till;
        let mut books = Books::default();

        let count: Option<usize> =
            self.connection.send(redis::cmd("GET").arg(till.variant_count())).await?;
        let variants: Vec<_> = (1..=count.unwrap_or(0)).map(|id| id.to_string()).collect();
        for page in variants.chunks(PAGE) {
            let counters = self.counters(page.iter().map(|id| till.variant(id))).await?;
            page.iter().zip(counters).for_each(|(id, counters)| books.open_variant(id, counters));
        }

        let mut sales = Pages::of(self, till.sales()).await?;
        while let Some(page) = sales.next().await? {
            let counters = self.counters(page.iter().map(|id| till.sale(id))).await?;
            for (id, counters) in page.into_iter().zip(counters) {
                match parse::<SaleRecord>(counters.fields.get("terms")) {
                    Some(sale) => books.open_sale(SaleId::trusted(id), sale, counters),
                    None => books.problem(format!("sale {id} is missing or unreadable")),
                }
            }
        }

        let mut credit = Credit::read(self).await?;
        let mut journal = Pages::of(self, till.credit_journal()).await?;
        while let Some(page) = journal.next().await? {
            for text in page {
                match parse(Some(&text)) {
                    Some(movement) => credit.count_movement(movement),
                    None => books.problem(format!("a movement of credit is unreadable: {text}")),
                }
            }
        }

        let mut receipts = Pages::of(self, till.receipts()).await?;
        while let Some(page) = receipts.next().await? {
            for text in page {
                match parse::<Receipt>(Some(&text)) {
                    Some(receipt) => books.count_receipt(&receipt),
                    None => books.problem(format!("a stock receipt is unreadable: {text}")),
                }
            }
        }

        let latest =
            self.connection.send(redis::cmd("HGETALL").arg(till.document_counts())).await?;
        let mut numbers = Numbers::up_to(latest);
        let mut orders = Pages::of(self, till.orders()).await?;
        while let Some(page) = orders.next().await? {
            let keys: Vec<_> = page.iter().map(|id| till.order(id)).collect();
            let stored: Vec<Option<String>> =
                self.connection.send(redis::cmd("MGET").arg(keys)).await?;
            for (id, text) in page.iter().zip(stored) {
                match parse::<StoredOrder>(text.as_ref()) {
                    Some(order) => {
                        books.count_order(&order);
                        credit.count_order(&order);
                        numbers.count_order(&order.order);
                        problems_of(&order.order).into_iter().for_each(|each| books.problem(each));
                    }
                    None => books.problem(format!("order {id} is missing or unreadable")),
                }
            }
        }

        let (credit, problems) = credit.close();
        problems.chain(numbers.close()).for_each(|problem| books.problem(problem));
        let problems = books.close();
        let (variants, sales, orders) = (variants.len(), sales.length, orders.length);
        Ok(Audit { ok: problems.is_empty(), variants, sales, orders, credit, problems })
    }

    async fn counters(
        &self,
        hashes: impl Iterator<Item = String>,
    ) -> Result<Vec<Counters>, StoreError> {
        self.till(&COUNTERS, hashes.collect::<Vec<_>>()).list().await
    }
}

fn parse<T: DeserializeOwned>(text: Option<&String>) -> Option<T> {
    serde_json::from_str(text?).ok()
}

/// Reads a list as far as it reached when reading began.
struct Pages<'a> {
    store: &'a Store,
    list: String,
    read: usize,
    length: usize,
}

impl<'a> Pages<'a> {
    async fn of(store: &'a Store, list: String) -> Result<Self, StoreError> {
        let length = store.connection.send(redis::cmd("LLEN").arg(&list)).await?;
        Ok(Self { store, list, read: 0, length })
    }

    async fn next(&mut self) -> Result<Option<Vec<String>>, StoreError> {
        if self.read == self.length {
            return Ok(None);
        }
        let first = self.read;
        self.read = self.length.min(first + PAGE);
        let range = (&self.list, first, self.read - 1);
        self.store.connection.send(redis::cmd("LRANGE").arg(range)).await.map(Some)
    }
}
