//! Discounts and part refunds. Those of a whole order are shared among its lines by their amounts.

use std::collections::HashMap;

use model::import::{Column, ImportError};
use model::money::{Currency, Money};
use model::number::{Decimal, Number};
use model::refusal::FieldError;

use super::{OrderKey, SaleRow};
use crate::heading::NET_PRICES;
use crate::row::{Locate, Row};
use crate::table::Table;

pub struct Deductions {
    /// Shopify's is after every discount on the goods, and none on delivery. WooCommerce's is before them.
    subtotal: Option<usize>,
    /// Whether the prices are after every discount.
    is_net: bool,
    /// WooCommerce's quantities may be less what was refunded. Its subtotal is then that of the order as it was placed.
    is_less_returns: bool,
    /// Empty for a file without any such column.
    orders: HashMap<OrderKey, Order>,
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
        let is_less_returns = table.is_headed(Column::Quantity, "quantityrefund");
        let subtotal = match is_less_returns {
            true => table.find("ordersubtotalamount"),
            false => table.has("lineitemprice").then(|| table.find("subtotal")).flatten(),
        };
        let is_net = table.is_headed(Column::Price, NET_PRICES);
        Self { subtotal, is_net, is_less_returns, orders: HashMap::new() }
    }

    /// Gives the row's revenue after its own discount.
    pub fn read(
        &mut self,
        row: &Row,
        (order, place): (&OrderKey, usize),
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
            text if text.is_empty() || self.is_net => 0,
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
        let order = self.orders.entry(order.clone()).or_default();
        order.rows.push(place);
        order.off_lines += off;
        order.discounts.extend(discount);
        order.refunds.extend(refund);
        order.subtotal = order.subtotal.or(subtotal);
        Ok(revenue - off)
    }

    /// Gives the discounts and the refunds in all, but for the orders that are left out of them.
    pub fn take_off(
        &self,
        rows: &mut [SaleRow],
        is_left_out: impl Fn(&OrderKey) -> bool,
    ) -> [Money; 2] {
        let mut taken = [0, 0];
        for (_, order) in self.orders.iter().filter(|(key, _)| !is_left_out(key)) {
            let sold =
                Vec::from_iter(order.rows.iter().copied().filter(|place| rows[*place].revenue > 0));
            let goods: Money = sold.iter().map(|place| rows[*place].revenue).sum();
            let (given, refunded) =
                (of_whole_order(&order.discounts), of_whole_order(&order.refunds));
            let discount = match order.subtotal {
                _ if self.is_net => 0,
                Some(subtotal) if subtotal <= goods && !self.is_less_returns => goods - subtotal,
                _ => (given - order.off_lines).clamp(0, goods),
            };
            let returned = match order.subtotal {
                _ if !self.is_less_returns => 0,
                Some(subtotal) => (subtotal - given - (goods - discount)).max(0),
                None => refunded,
            };
            // More than that was for delivery or tax.
            let refund = (refunded - returned).clamp(0, goods - discount);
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
