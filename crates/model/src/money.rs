//! Money is a whole number of minor units: cents, fen, or yen.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::form::number;
use crate::number::{Decimal, Number};
use crate::refusal::FieldError;

pub type Money = i64;

/// Keeps the largest hold below [`MAX_TOTAL`](crate::quote::MAX_TOTAL).
pub const MAX_PRICE: Money = 999_999_999;

/// In minor units. For a field that people may type into, see [`Form::price`](crate::form::Form::price).
pub fn price(text: &str) -> Result<Money, FieldError> {
    number(0..=MAX_PRICE)(text)
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Currency {
    pub code: String,
    pub symbol: String,
    pub decimals: u32,
}

impl Currency {
    /// A price as a merchant types it, such as `12.50` or `12,5`.
    pub fn parse(&self, text: &str) -> Result<Money, FieldError> {
        self.parse_within(text, 0..=MAX_PRICE)
    }

    pub fn parse_within(
        &self,
        text: &str,
        range: RangeInclusive<Money>,
    ) -> Result<Money, FieldError> {
        // Where a currency has three decimals, `plain` writes what looks like thousands.
        let known = (self.decimals == 3).then_some(Decimal::Point);
        let least = *range.start();
        Number::parse(text, known)?.exactly(self.decimals, range).map_err(|error| match error {
            FieldError::TooSmall(_) => FieldError::TooLittle { least, decimals: self.decimals },
            error => error,
        })
    }

    /// `123456` cents as `1234.56`, for a form or a spreadsheet.
    pub fn plain(&self, amount: Money) -> String {
        let bare = Self { symbol: String::new(), ..self.clone() };
        bare.format(amount).replace(',', "").replace('−', "-")
    }

    /// `123456` cents as `$1,234.56`.
    pub fn format(&self, amount: Money) -> String {
        let unit = 10_u64.pow(self.decimals);
        let (whole, fraction) = (amount.unsigned_abs() / unit, amount.unsigned_abs() % unit);
        let mut text = format!("{}{}", if amount < 0 { "−" } else { "" }, self.symbol);
        if self.symbol.ends_with(|c: char| c.is_ascii_alphabetic()) {
            text.push('\u{a0}');
        }
        text += &grouped(whole);
        if self.decimals > 0 {
            text += &format!(".{fraction:0width$}", width = self.decimals as usize);
        }
        text
    }
}

fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn currency(symbol: &str, decimals: u32) -> Currency {
        Currency { code: String::new(), symbol: symbol.into(), decimals }
    }

    #[test]
    fn each_currency_shows_its_own_decimals() {
        assert_eq!(currency("$", 2).format(100_000_005), "$1,000,000.05");
        assert_eq!(currency("¥", 0).format(1200), "¥1,200");
        assert_eq!(currency("KD", 3).format(-50), "−KD\u{a0}0.050");
    }
}
