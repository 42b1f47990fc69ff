//! Redis forgets a day's board after a while, and never saw imported sales. The ledger has both.

use std::collections::BTreeSet;

use jiff::ToSpan;
use jiff::civil::Date;
use model::board::{Board, BoardQuery, Measure, Period};
use model::refusal::Code;
use store::Outcome;
use store::lock::{BOARDS, Lock};

use super::DAYS_IN_REDIS;
use crate::{Error, Shop};

impl Shop {
    /// Any board, of any date.
    pub async fn board(&self, query: &BoardQuery) -> Outcome<Board> {
        if let Period::Date(date) = &query.period
            && let Ok(day) = date.parse::<Date>()
            && !self.store.has_board(query.by, date).await?
        {
            // In a task of its own, so that a caller who hangs up does not leave the lock taken.
            let (shop, by, date) = (self.clone(), query.by, date.clone());
            let is_rebuilt = matches!(
                tokio::spawn(async move { shop.bring_back(by, &date).await }).await,
                Ok(Ok(()))
            );
            let has_expired = day <= self.store.zoned_now().date() - (DAYS_IN_REDIS as i64).days();
            if has_expired && !is_rebuilt {
                return Ok(Err(Code::Unavailable.into()));
            }
        }
        self.store.board(query).await
    }

    async fn bring_back(&self, by: Measure, date: &str) -> Result<(), Error> {
        let ledger = self.ledger().await?;
        let is_empty = match by {
            Measure::Sales => !ledger.has_sales_on(date).await?,
            Measure::Views => ledger.views(date, date).await?.is_empty(),
        };
        if is_empty {
            return Ok(());
        }
        let _turn = self.ledger_feed.rebuilding.lock().await;
        let lock = self.store.lock(BOARDS).await?;
        let unless_done_meanwhile = async {
            if self.store.has_board(by, date).await? {
                Ok(())
            } else {
                self.rebuild(&lock, by, date).await
            }
        };
        self.store.holding(&lock, unless_done_meanwhile).await
    }

    /// Rebuilds the boards of the last seven days and of all time, and drops those of `stale` days.
    pub async fn rebuild_boards(&self, stale: &BTreeSet<Date>) -> Result<(), Error> {
        self.feed_ledger().await?;
        let _turn = self.ledger_feed.rebuilding.lock().await;
        let lock = self.store.lock(BOARDS).await?;
        let work = async {
            let today = self.store.today();
            for day in stale.iter().map(Date::to_string).filter(|day| *day < today.week_from) {
                self.store.drop_board(Measure::Sales, &day).await?;
            }
            for span in today.week().chain(["all".into()]) {
                self.rebuild(&lock, Measure::Sales, &span).await?;
                self.rebuild(&lock, Measure::Views, &span).await?;
            }
            Ok(())
        };
        self.store.holding(&lock, work).await
    }

    async fn rebuild(&self, lock: &Lock, by: Measure, span: &str) -> Result<(), Error> {
        let ledger = self.ledger().await?;
        let (from, to) = if span == "all" { ("0000", "9999") } else { (span, span) };
        if by == Measure::Views {
            return Ok(self.store.restore_views(span, &ledger.views(from, to).await?).await?);
        }
        if !ledger.has_all_orders().await? {
            self.feed_ledger().await?;
        }
        let position = self.store.ledger_position().await?;
        let totals = ledger.units_at(from, to, position.seq).await?;
        Ok(self.store.rebuild_best_sellers(lock, span, &totals, position).await?)
    }
}
