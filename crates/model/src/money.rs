//! Money is a whole number of minor units: cents, fen, or yen.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::form::number;
use crate::notation::MoneyPattern;
use crate::number::{Decimal, Number};
use crate::refusal::FieldError;

pub type Money = i64;

/// In any currency. It keeps the largest hold within the 14 digits that Lua writes exactly.
pub const MAX_PRICE: Money = 99_999_999_999;
/// In most currencies, and for credit in all. More is likelier to be a barcode than a price.
pub const MAX_AMOUNT: Money = 999_999_999;
/// Those in which that would not buy a car.
const SMALL_UNITS: &str = "AOA ARS CDF COP CRC GNF HUF IDR IQD IRR KHR KPW KZT LAK LBP LKR MGA MMK MNT MWK \
    NGN PKR PYG SDG SLL SOS SSP SYP TZS UZS VED VES VND YER";

/// In minor units. For a field that people may type into, see [`Form::price`](crate::form::Form::price).
pub fn price(text: &str) -> Result<Money, FieldError> {
    number(0..=MAX_PRICE)(text)
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Currency {
    pub code: String,
    pub symbol: String,
    pub decimals: u32,
    pub pattern: MoneyPattern,
}

impl Currency {
    pub fn max_price(&self) -> Money {
        if SMALL_UNITS.split(' ').any(|code| code == self.code) { MAX_PRICE } else { MAX_AMOUNT }
    }

    /// A price as a merchant types it, such as `12.50` or `12,5`.
    pub fn parse(&self, text: &str) -> Result<Money, FieldError> {
        self.parse_within(text, 0..=self.max_price())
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
        let bare = Self { decimals: self.decimals, ..Self::default() };
        bare.format(amount).replace(',', "").replace('−', "-")
    }

    /// `123456` cents as `$1,234.56`, or as `1.234,56 €`.
    pub fn format(&self, amount: Money) -> String {
        let (unit, pattern) = (10_u64.pow(self.decimals), &self.pattern);
        let mut figures = pattern.grouped(amount.unsigned_abs() / unit);
        if self.decimals > 0 {
            let (fraction, width) = (amount.unsigned_abs() % unit, self.decimals as usize);
            figures += &format!("{}{fraction:0width$}", pattern.decimal);
        }
        let would_touch =
            self.symbol.ends_with(|c: char| c.is_ascii_alphabetic()) && pattern.layout == "¤#";
        let layout = if would_touch { "¤\u{a0}#" } else { &pattern.layout };
        let sign = if amount < 0 { "−" } else { "" };
        sign.to_owned() + &layout.replace('#', &figures).replace('¤', &self.symbol)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn currency(symbol: &str, decimals: u32) -> Currency {
        Currency { symbol: symbol.into(), decimals, ..Currency::default() }
    }

    #[test]
    fn the_highest_price_suits_the_currency() {
        let of = |code: &str| Currency { code: code.into(), ..currency("", 2) };
        assert_eq!(of("IDR").parse("250.000.000"), Ok(25_000_000_000));
        assert_eq!(of("USD").parse("250,000,000"), Err(FieldError::TooLarge(9_999_999)));
    }

    #[test]
    fn each_currency_shows_its_own_decimals() {
        assert_eq!(currency("$", 2).format(100_000_005), "$1,000,000.05");
        assert_eq!(currency("¥", 0).format(1200), "¥1,200");
        assert_eq!(currency("KD", 3).format(-50), "−KD\u{a0}0.050");
    }
}
