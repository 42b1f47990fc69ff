//! Discounts and part refunds. Those of a whole order are shared among its lines by their amounts.

use std::collections::HashMap;

use model::import::{Column, ImportError};
use model::money::{Currency, Money};
use model::number::{Decimal, Number};
use model::refusal::FieldError;

use super::SaleRow;
use crate::row::{Locate, Row};
use crate::table::Table;

pub struct Deductions {
    /// Shopify's, which is after every discount on the goods, and none on delivery.
    subtotal: Option<usize>,
    /// Empty for a file without any such column.
    orders: HashMap<Box<str>, Order>,
}

#[derive(Default)]
struct Order {
    /// Their places in the history.
    rows: Vec<usize>,
    off_lines: Money,
    discounts: Vec<Money>,
    refunds: Vec<Money>,
    subtotal: Option<Money>,
}

impl Deductions {
    pub fn of(table: &Table) -> Self {
        let subtotal = table.has("lineitemprice").then(|| table.find("subtotal")).flatten();
        Self { subtotal, orders: HashMap::new() }
    }

    /// Gives the row's revenue after its own discount.
    pub fn read(
        &mut self,
        row: &Row,
        place: usize,
        revenue: Money,
        currency: &Currency,
    ) -> Result<Money, ImportError> {
        let columns = [Column::Discount, Column::OrderDiscount, Column::Refund];
        if self.subtotal.is_none()
            && columns.iter().all(|column| row.table.column(*column).is_none())
        {
            return Ok(revenue);
        }
        let heading =
            row.table.column(Column::Discount).map_or("", |index| &row.table.headings[index]);
        let off = match row.get(Column::Discount) {
            "" => 0,
            text if text.ends_with('%') || heading.contains('%') => {
                let percent =
                    Number::parse(&text.replace(',', ".").replace('%', ""), Some(Decimal::Point))
                        .ok();
                let hundredfold = percent.and_then(|percent| percent.times(revenue, 0));
                (hundredfold
                    .ok_or_else(|| row.blame(Column::Discount, FieldError::Malformed))?
                    .abs()
                    + 50)
                    / 100
            }
            _ => amount(row, Column::Discount, currency)?.unwrap_or(0),
        };
        let off = off.min(revenue.abs()) * revenue.signum();
        let (discount, refund) =
            (amount(row, Column::OrderDiscount, currency)?, amount(row, Column::Refund, currency)?);
        let subtotal = amount(row, self.subtotal, currency)?;
        let order = self.orders.entry(row.code(Column::Order).into()).or_default();
        order.rows.push(place);
        order.off_lines += off;
        order.discounts.extend(discount);
        order.refunds.extend(refund);
        order.subtotal = order.subtotal.or(subtotal);
        Ok(revenue - off)
    }

    /// Gives the discounts and the refunds in all, but for the orders that are left out of them.
    pub fn take_off(&self, rows: &mut [SaleRow], is_left_out: impl Fn(&str) -> bool) -> [Money; 2] {
        let mut taken = [0, 0];
        for (_, order) in self.orders.iter().filter(|(name, _)| !is_left_out(name)) {
            let sold =
                Vec::from_iter(order.rows.iter().copied().filter(|place| rows[*place].revenue > 0));
            let goods: Money = sold.iter().map(|place| rows[*place].revenue).sum();
            let discount = match order.subtotal {
                Some(subtotal) if subtotal <= goods => goods - subtotal,
                _ => (of_whole_order(&order.discounts) - order.off_lines).clamp(0, goods),
            };
            // More than that was for delivery or tax.
            let refund = of_whole_order(&order.refunds).min(goods - discount);
            let (mut left_off, mut left) = (i128::from(discount + refund), i128::from(goods));
            for row in sold {
                let revenue = i128::from(rows[row].revenue);
                let share = left_off * revenue / left;
                rows[row].revenue -= share as Money;
                (left_off, left) = (left_off - share, left - revenue);
            }
            taken = [taken[0] + discount + order.off_lines, taken[1] + refund];
        }
        taken
    }
}

/// A figure that every row repeats is the order's. Figures that differ are each a line's.
fn of_whole_order(figures: &[Money]) -> Money {
    match figures {
        [first, rest @ ..] if rest.iter().all(|other| other == first) => *first,
        _ => figures.iter().sum(),
    }
}

/// Without its sign, since exports write a deduction either way.
fn amount(
    row: &Row,
    column: impl Locate,
    currency: &Currency,
) -> Result<Option<Money>, ImportError> {
    if row.get(column).is_empty() {
        return Ok(None);
    }
    let amount = row
        .number(column)?
        .times(1, currency.decimals)
        .filter(|amount| amount.abs() <= super::MAX_ROW_REVENUE);
    amount.map(|amount| Some(amount.abs())).ok_or_else(|| row.blame(column, FieldError::Malformed))
}
