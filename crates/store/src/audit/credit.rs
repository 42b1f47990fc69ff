//! The audit of credit. Each balance must equal its movements in the journal. What is spent must
//! also equal what live orders were paid with, and a packet or pool what is really in it.

use std::collections::BTreeMap;

use model::credit::CreditBooks;
use model::money::Money;
use model::order::StoredOrder;
use serde::Deserialize;

use super::books::column_at;
use crate::script::{Script, script};
use crate::{Store, StoreError};

static BALANCES: Script = script!("balances.lua");

#[derive(Deserialize)]
struct Page {
    cursor: String,
    seq: u64,
    #[serde(default)]
    balances: Vec<Balance>,
}

#[derive(Deserialize)]
struct Balance {
    account: String,
    amount: String,
    contents: Option<Money>,
}

#[derive(Deserialize)]
pub struct Movement {
    seq: u64,
    from: String,
    to: String,
    amount: Money,
}

struct Account {
    /// The change after which `stored` was read.
    seq: u64,
    stored: String,
    /// What something other than the journal says that it holds.
    contents: Option<Money>,
    by_journal: Money,
}

pub struct Credit {
    /// An account that was not found had had no movement by this change.
    first_seq: u64,
    accounts: BTreeMap<String, Account>,
    totals: CreditBooks,
}

impl Credit {
    pub async fn read(store: &Store) -> Result<Self, StoreError> {
        let mut page: Page = store.till(&BALANCES, 0).value().await?;
        let mut credit =
            Self { first_seq: page.seq, accounts: BTreeMap::new(), totals: CreditBooks::default() };
        loop {
            for Balance { account, amount, contents } in page.balances {
                credit.accounts.insert(
                    account,
                    Account { seq: page.seq, stored: amount, contents, by_journal: 0 },
                );
            }
            if page.cursor == "0" {
                credit.account("spent").contents = Some(0);
                return Ok(credit);
            }
            page = store.till(&BALANCES, page.cursor).value().await?;
        }
    }

    fn account(&mut self, name: &str) -> &mut Account {
        let unused =
            || Account { seq: self.first_seq, stored: "0".into(), contents: None, by_journal: 0 };
        self.accounts.entry(name.to_owned()).or_insert_with(unused)
    }

    pub fn count_movement(&mut self, Movement { seq, from, to, amount }: Movement) {
        for (name, change) in [(from, -amount), (to, amount)] {
            let account = self.account(&name);
            account.by_journal += if seq <= account.seq { change } else { 0 };
            match name.split(':').next().filter(|_| seq <= self.first_seq) {
                Some("shop") => self.totals.issued -= change,
                Some("spent") => self.totals.spent += change,
                Some("wallet") => self.totals.in_wallets += change,
                Some(_) => self.totals.set_aside += change,
                None => {}
            }
        }
    }

    pub fn count_order(&mut self, stored: &StoredOrder) {
        let (spent, order) = (self.account("spent"), &stored.order);
        if order.credit > 0 && column_at(stored, spent.seq) == Some("sold") {
            let made = order.refunds.iter().filter(|r| r.payment.is_empty() && r.seq <= spent.seq);
            let refunded: Money = made.map(|refund| refund.amount).sum();
            spent.contents = spent.contents.map(|sum| sum + order.credit - refunded);
        }
    }

    pub fn close(self) -> (CreditBooks, impl Iterator<Item = String>) {
        let problem = |(name, Account { stored, contents, by_journal, .. }): (String, Account)| {
            if stored != by_journal.to_string() {
                Some(format!("credit of {name} is {stored}, but the journal gives {by_journal}"))
            } else if let Some(contents) = contents.filter(|contents| *contents != by_journal) {
                Some(format!("credit of {name} is {stored}, but its contents come to {contents}"))
            } else {
                (by_journal < 0 && name != "shop")
                    .then(|| format!("credit of {name} is below zero, at {stored}"))
            }
        };
        (self.totals, self.accounts.into_iter().filter_map(problem))
    }
}
