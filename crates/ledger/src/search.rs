//! Finding an order by what a merchant has in front of them: a number, a name, a phone or a SKU.

use model::form::half_width;
use model::id::OrderId;
use model::order::Order;
use model::report::OrderFilter;
use model::search::fold;
use sqlx::{QueryBuilder, Row};

use crate::{Ledger, Result};

const MIN_PHONE_DIGITS: usize = 7;
/// What is left of a phone number without its country's code, or the zero that stands in for that.
const SUBSCRIBER_DIGITS: usize = 8;
/// What may stand before an order's number, as `plain` writes it.
const NUMBER_LABELS: [&str; 7] = ["ORDER", "ORDERNO", "ORDERNUMBER", "NO", "订单", "订单号", ""];

impl Ledger {
    /// Newest first. `text` is an order's number, a phone number, or words that must all be in it.
    pub async fn find_orders(
        &self,
        text: &str,
        filter: OrderFilter,
        skip: usize,
        count: usize,
    ) -> Result<Vec<OrderId>> {
        let mut find = QueryBuilder::new("SELECT id FROM orders WHERE ");
        find.push(match filter {
            OrderFilter::All => "TRUE",
            OrderFilter::Unpaid => "NOT is_paid AND state <> 'cancelled'",
            OrderFilter::Unfulfilled => "state = 'placed'",
            OrderFilter::Fulfilled => "state = 'fulfilled'",
            OrderFilter::Cancelled => "state = 'cancelled'",
        });
        let (text, position) = (half_width(text), self.database.position());
        let number = order_number(&text);
        find.push(" AND (number = ").push_bind(number);
        if let Some(digits) = phone_number(&text) {
            find.push(format!(" OR {position}(words, ")).push_bind(digits).push(") > 0");
        }
        find.push(" OR TRUE");
        for word in terms(&text) {
            find.push(format!(" AND {position}(words, ")).push_bind(word).push(") > 0");
        }
        find.push(") ORDER BY ");
        if number.is_some() {
            find.push("number = ").push_bind(number).push(" DESC, ");
        }
        find.push("number DESC LIMIT ")
            .push_bind(count as i64)
            .push(" OFFSET ")
            .push_bind(skip as i64);
        let rows = self.database.finish(&mut find).fetch_all(&self.pool).await?;
        rows.iter().map(|row| Ok(OrderId::trusted(row.try_get::<String, _>(0)?))).collect()
    }
}

pub(crate) fn words_of(order: &Order) -> String {
    let details = order.details.clone().unwrap_or_default();
    let names =
        order.lines.iter().flat_map(|line| [&line.label.title, &line.label.title_zh, &line.sku]);
    let texts = [&details.name, &details.address, &details.note].into_iter().chain(names);
    let codes = order.tracking.iter().chain([&details.phone]).map(|code| plain(code));
    texts
        .flat_map(|text| text.split_whitespace())
        .map(plain)
        .chain(codes)
        .collect::<Vec<_>>()
        .join(" ")
}

/// Without letter case, accents, signs or spaces.
fn plain(text: &str) -> String {
    fold(text).replace(' ', "")
}

/// A search of signs alone is kept as it is, and finds nothing.
fn terms(text: &str) -> Vec<String> {
    let terms: Vec<_> =
        text.split_whitespace().map(plain).filter(|term| !term.is_empty()).collect();
    if terms.is_empty() && !text.is_empty() { vec![text.to_owned()] } else { terms }
}

fn order_number(text: &str) -> Option<i64> {
    let label = text.trim_end_matches(|c: char| c.is_ascii_digit());
    text[label.len()..].parse().ok().filter(|_| NUMBER_LABELS.contains(&&*plain(label)))
}

fn phone_number(text: &str) -> Option<String> {
    let digits = plain(text);
    let is_one =
        digits.len() >= MIN_PHONE_DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_one
        .then(|| {
            digits[digits.len().saturating_sub(SUBSCRIBER_DIGITS)..]
                .trim_start_matches('0')
                .to_owned()
        })
        .filter(|digits| digits.len() > 4)
}
