//! Tax rates, and which of them applies to an order.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::is_default;
use crate::number::{Decimal, Number};
use crate::refusal::FieldError;

/// In millionths, so that 8.875% is exact. Written as its percentage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Rate(i64);

impl Rate {
    pub const WHOLE: i64 = 1_000_000;

    /// A percentage as people type it: `19`, `8.875`, `5,5 %`.
    pub fn parse(text: &str) -> Result<Self, FieldError> {
        let figures = text.trim_end_matches(['%', '％']).replace(',', ".");
        Number::parse(&figures, Some(Decimal::Point))?.exactly(4, 0..=Self::WHOLE).map(Self)
    }

    pub fn millionths(self) -> i64 {
        self.0
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let figures = format!("{}.{:04}", self.0 / 10_000, self.0 % 10_000);
        formatter.write_str(figures.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl From<Rate> for String {
    fn from(rate: Rate) -> Self {
        rate.to_string()
    }
}

/// Reads only what `Display` writes, which spares the browser the parser for typed numbers.
impl TryFrom<String> for Rate {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
        format!("{whole}{fraction:0<4}").parse().map(Self)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TaxClass {
    #[default]
    Standard,
    Reduced,
    None,
}

impl TaxClass {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Reduced => "reduced",
            Self::None => "none",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rates {
    pub standard: Rate,
    /// Where there is none, reduced goods pay the standard rate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reduced: Option<Rate>,
}

impl Rates {
    pub fn of(self, class: TaxClass) -> Rate {
        match class {
            TaxClass::Standard => self.standard,
            TaxClass::Reduced => self.reduced.unwrap_or(self.standard),
            TaxClass::None => Rate(0),
        }
    }
}

/// How one order is taxed. The order keeps it, whatever the merchant changes later.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Taxation {
    #[serde(skip_serializing_if = "is_default")]
    pub rates: Rates,
    /// Whether tax comes on top of the prices.
    #[serde(skip_serializing_if = "is_default")]
    pub is_added: bool,
    /// Whether the seller is a small business that charges none.
    #[serde(skip_serializing_if = "is_default")]
    pub is_exempt: bool,
    /// Where it is delivered to. Empty for collection.
    #[serde(skip_serializing_if = "is_default")]
    pub country: String,
    /// The zone's note for invoices.
    #[serde(skip_serializing_if = "is_default")]
    pub note: String,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rate_is_read_as_typed_and_stored_exactly() {
        for (typed, written) in
            [("19", "19"), ("8.875", "8.875"), ("8,875", "8.875"), ("5,5 %", "5.5"), ("0", "0")]
        {
            let rate = Rate::parse(typed).unwrap();
            assert_eq!((&*rate.to_string(), Rate::try_from(rate.to_string())), (written, Ok(rate)));
        }
        assert_eq!(Rate::parse("100").unwrap().to_string(), "100");
        assert_eq!(Rate::parse("190"), Err(FieldError::TooLarge(100)));
        assert_eq!(Rate::parse("-1"), Err(FieldError::TooSmall(0)));
    }
}
