//! The audit of money: each order's figures, payments and refunds, and the numbers on its papers.

use std::collections::{BTreeMap, HashMap};

use model::lifecycle::State;
use model::money::Money;
use model::order::Order;
use model::payment::{PaymentStatus, RefundStatus};
use model::quote::quote;

pub fn problems_of(order: &Order) -> Vec<String> {
    let Order { total, refunded, .. } = *order;
    let (due, mut problems) = (quote(order.goods(), order.fee, &order.taxation), Vec::new());
    if due.total != total {
        problems.push(format!("the total is {total}, but its lines give {}", due.total));
    } else if due != order.figures() {
        problems.push(format!("the tax is {}, but its rates give {:?}", order.tax, due.taxes));
    }

    let own = order.payments.iter().filter(|payment| payment.status == PaymentStatus::Paid);
    let taken = order.credit + own.map(|payment| payment.amount).sum::<Money>();
    if taken > 0 && (taken != total || order.paid_at.is_none()) {
        problems.push(format!("{taken} was taken, but it is not a paid order of that total"));
    }

    let standing =
        order.refunds.iter().filter(|r| !r.is_of_stray && r.status != RefundStatus::Failed);
    let by_records: Money = standing.map(|refund| refund.amount).sum();
    if refunded != by_records {
        problems.push(format!("{refunded} is refunded, but its refunds come to {by_records}"));
    } else if refunded > order.paid_at.map_or(0, |_| total) {
        problems.push(format!("{refunded} is refunded, which is more than was paid"));
    } else if order.state == State::Cancelled && order.refundable() > 0 && order.refunds.is_empty()
    {
        problems.push("it was paid and cancelled, but has no refund".into());
    }

    for stray in order.payments.iter().filter(|payment| payment.status == PaymentStatus::Stray) {
        if order.owed_for(stray) < 0 || order.refunds.iter().all(|r| r.payment != stray.id) {
            problems.push(format!("the payment {} bought nothing, and lacks its refund", stray.id));
        }
    }
    if order.credit_notes.iter().map(|note| note.amount).sum::<Money>() > total {
        problems.push("its credit notes come to more than its invoice".into());
    }
    problems.into_iter().map(|problem| format!("order {}: {problem}", order.number)).collect()
}

/// For each series, how often each number was found that had been issued when the audit began.
pub struct Numbers(BTreeMap<String, Vec<u32>>);

impl Numbers {
    pub fn up_to(latest: HashMap<String, usize>) -> Self {
        Self(latest.into_iter().map(|(series, count)| (series, vec![0; count])).collect())
    }

    pub fn count_order(&mut self, order: &Order) {
        let notes = order.credit_notes.iter().map(|note| &note.number);
        for number in order.invoice.iter().map(|invoice| &invoice.number).chain(notes) {
            let series = number.trim_end_matches(|c: char| c.is_ascii_digit());
            let place = number[series.len()..].parse::<usize>().unwrap_or(0).wrapping_sub(1);
            if let Some(found) = self.0.get_mut(series).and_then(|all| all.get_mut(place)) {
                *found += 1;
            }
        }
    }

    pub fn close(self) -> impl Iterator<Item = String> {
        self.0.into_iter().flat_map(|(series, found)| {
            let wrong = (1..).zip(found).filter(|(_, times)| *times != 1);
            wrong.map(move |(number, times)| format!("{series}{number} is on {times} orders"))
        })
    }
}
