//! What the merchant reads from the ledger.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use jiff::ToSpan;
use jiff::civil::Date;
use ledger::Ledger;
use model::board::DayChoice;
use model::order::Order;
use model::report::{Bar, LedgerStatus, OrderFilter, ProductTotals, Report};

use crate::{Error, Shop};

const MAX_DAILY_BARS: i32 = 100;
const PRODUCTS_LISTED: usize = 10;
const CATCH_UP_TIMEOUT: Duration = Duration::from_secs(1);

impl Shop {
    /// The last `days` days, or with `None` all time.
    pub async fn report(&self, days: Option<i64>) -> Result<Arc<Report>, LedgerStatus> {
        let today = self.store.zoned_now().date();
        // After a change of time zone, an order may be dated tomorrow.
        self.report_within(|first, last| {
            let from = days.map_or(first.min(today - 6.days()), |days| today - (days - 1).days());
            (from, last.max(today))
        })
        .await
    }

    /// A date that `Store::day_choice` has given.
    pub async fn report_on(&self, day: &DayChoice) -> Result<Arc<Report>, LedgerStatus> {
        let date = day.date.parse().expect("written from a date");
        self.report_within(|_, _| (date, date)).await
    }

    /// `span` is given the first and the last day that had a sale.
    async fn report_within(
        &self,
        span: impl Fn(Date, Date) -> (Date, Date),
    ) -> Result<Arc<Report>, LedgerStatus> {
        let find_key = async {
            let (ledger, today) = (self.current_ledger().await?, self.store.zoned_now().date());
            let (first, last) = ledger.days().await?.unwrap_or_default();
            let (from, to) = span(first.parse().unwrap_or(today), last.parse().unwrap_or(today));
            Ok((ledger, ledger.revision().await?, from, to))
        };
        let (ledger, revision, from, to) =
            find_key.await.map_err(|error: Error| error.ledger_status())?;
        let key = (revision, self.catalog.edition(), from.to_string(), to.to_string());
        let report =
            self.ledger_feed.reports.try_get_with(key, self.work_out(ledger, from, to)).await;
        report.map_err(|error| error.ledger_status())
    }

    pub async fn find_orders(
        &self,
        text: &str,
        filter: OrderFilter,
        skip: usize,
        count: usize,
    ) -> Result<Vec<Order>, Error> {
        let ids = self.current_ledger().await?.find_orders(text, filter, skip, count).await?;
        Ok(self.store.any_orders(&ids).await?)
    }

    /// Lets the ledger catch up first, so that the merchant sees what they have just done.
    async fn current_ledger(&self) -> Result<&Ledger, Error> {
        let shop = self.clone();
        let catch_up =
            tokio::spawn(async move { shop.feed_ledger().await.and(shop.record_views(1).await) });
        _ = tokio::time::timeout(CATCH_UP_TIMEOUT, catch_up).await;
        self.ledger().await
    }

    async fn work_out(
        &self,
        ledger: &Ledger,
        first: Date,
        last: Date,
    ) -> Result<Arc<Report>, Error> {
        let (from, to) = (first.to_string(), last.to_string());
        let (days, products) =
            (ledger.by_day(&from, &to).await?, ledger.by_product(&from, &to).await?);
        Ok(Arc::new(Report {
            revenue: days.iter().map(|day| day.revenue).sum(),
            units: days.iter().map(|day| day.units).sum(),
            bars: bars(&days, first, last),
            best_sellers: self.top(&products, |product| product.units).await?,
            most_viewed: self.top(&products, |product| product.views).await?,
            takings: ledger.takings(&from, &to).await?,
            from,
            to,
        }))
    }

    async fn top(
        &self,
        all: &[ProductTotals],
        by: fn(&ProductTotals) -> i64,
    ) -> Result<Vec<ProductTotals>, Error> {
        let mut top: Vec<_> = all.iter().filter(|product| by(product) > 0).cloned().collect();
        top.sort_by_key(|product| Reverse(by(product)));
        top.truncate(PRODUCTS_LISTED);
        let handles: Vec<_> = top.iter().map(|product| product.handle.clone()).collect();
        for card in self.store.any_cards(&handles).await? {
            if let Some(product) = top.iter_mut().find(|product| product.handle == card.handle) {
                (product.title, product.title_zh) = (card.label.title, card.label.title_zh);
            }
        }
        Ok(top)
    }
}

/// A bar for every day, or every month, whether or not it had sales.
fn bars(days: &[Bar], first: Date, last: Date) -> Vec<Bar> {
    let (start, step, format) = match (last - first).get_days() < MAX_DAILY_BARS {
        true => (first, 1.day(), "%F"),
        false => (first.first_of_month(), 1.month(), "%Y-%m"),
    };
    let bar = |date: Date| {
        let span = date.strftime(format).to_string();
        let within = || days.iter().filter(|day| day.span.starts_with(&span));
        Bar {
            revenue: within().map(|day| day.revenue).sum(),
            units: within().map(|day| day.units).sum(),
            span,
        }
    };
    start.series(step).take_while(|date| *date <= last).map(bar).collect()
}
