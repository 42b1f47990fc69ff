//! Numbers as people write them: `1,234.50`, `1 234,50 €`, `(5)`, `￥１２`.

use serde::{Deserialize, Serialize};

use crate::form::half_width;
use crate::refusal::FieldError;

const MAX_DIGITS: usize = 24;
pub const CURRENCY_SIGNS: &str = "$€£¥￥￡₹₩₽₺₫₪₱฿₴₦元円";
const CURRENCY_WORDS: [&str; 10] = ["kr", "zł", "kč", "ft", "lei", "rs", "r", "fr", "rm", "rp"];

/// Which sign stands before the fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decimal {
    Point,
    Comma,
}

/// `digits / 10^decimals`, exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    digits: i128,
    decimals: u32,
    /// The decimal sign that its spelling implies, if any.
    pub implies: Option<Decimal>,
}

impl Number {
    /// `known` settles a spelling such as `1.234`, which is otherwise refused.
    pub fn parse(text: &str, known: Option<Decimal>) -> Result<Self, FieldError> {
        let text: String = half_width(text).chars().filter(|c| !c.is_whitespace()).collect();
        let is_figure = |c: char| c.is_ascii_digit();
        let first = text.find(is_figure).ok_or(FieldError::Malformed)?;
        let (before, rest) = text.split_at(first);
        let (figures, after) = rest.split_at(rest.rfind(is_figure).unwrap_or(0) + 1);
        // `.5`, but not the full stop of `Rs.5`.
        let bare =
            before.strip_suffix(['.', ',']).filter(|before| !before.ends_with(char::is_alphabetic));
        let figures = bare.map_or_else(
            || figures.to_owned(),
            |bare| format!("0{}{figures}", &before[bare.len()..]),
        );
        let before = bare.unwrap_or(before);
        if !is_sign_or_currency(before) || !is_sign_or_currency(after) {
            return Err(FieldError::Malformed);
        }
        let is_negative = before.contains(['-', '−', '(']) || after == "-";
        let number = match figures.split_once(['e', 'E']) {
            Some((mantissa, exponent)) => Self::scientific(mantissa, exponent)?,
            None => Self::unsigned(&figures.replace(['\'', '’'], ""), known)?,
        };
        Ok(Self { digits: if is_negative { -number.digits } else { number.digits }, ..number })
    }

    /// As a spreadsheet saves a column that it shows as `1.25E+01`.
    fn scientific(mantissa: &str, exponent: &str) -> Result<Self, FieldError> {
        let exponent = exponent
            .parse::<i32>()
            .ok()
            .filter(|power| power.abs() <= 9 && exponent.starts_with(['+', '-']));
        let exponent = exponent.ok_or(FieldError::Malformed)?;
        let Self { digits, decimals, .. } =
            Self::unsigned(&mantissa.replace(',', "."), Some(Decimal::Point))?;
        let (up, down) = (exponent.max(0).unsigned_abs(), exponent.min(0).unsigned_abs());
        Ok(Self { digits: digits * 10_i128.pow(up), decimals: decimals + down, implies: None })
    }

    fn unsigned(figures: &str, known: Option<Decimal>) -> Result<Self, FieldError> {
        let (whole, fraction, implies) = match figures.rfind(['.', ',']) {
            None => (figures, "", None),
            Some(last) => {
                let (head, sign, tail) =
                    (&figures[..last], &figures[last..=last], &figures[last + 1..]);
                let (this, other) = match sign {
                    "." => (Decimal::Point, Decimal::Comma),
                    _ => (Decimal::Comma, Decimal::Point),
                };
                let may_group = tail.len() == 3 && head.len() <= 3 && !head.starts_with('0');
                match known {
                    _ if head.contains(sign) => (figures, "", Some(other)),
                    _ if !may_group => (head, tail, Some(this)),
                    Some(known) if known == this => (head, tail, None),
                    Some(_) => (figures, "", None),
                    None => return Err(FieldError::Ambiguous),
                }
            }
        };
        // Groups are of three, or in India of two before the last three.
        let groups: Vec<_> = whole.split(['.', ',']).collect();
        let is_grouped = groups[1..].iter().all(|group| matches!(group.len(), 2 | 3))
            && groups[1..].last().is_none_or(|group| group.len() == 3);
        let digits = groups.concat() + fraction;
        if !is_grouped || digits.len() > MAX_DIGITS || !digits.bytes().all(|b| b.is_ascii_digit()) {
            return Err(FieldError::Malformed);
        }
        let digits = digits.parse().map_err(|_| FieldError::Malformed)?;
        Ok(Self { digits, decimals: fraction.len() as u32, implies })
    }

    /// In units of `10^-decimals`, if that loses nothing and is within `range`.
    pub fn exactly(
        self,
        decimals: u32,
        range: std::ops::RangeInclusive<i64>,
    ) -> Result<i64, FieldError> {
        let (scaled, unit) = (self.digits * 10_i128.pow(decimals), 10_i128.pow(self.decimals));
        let whole_units = |bound: i64| bound / 10_i64.pow(decimals);
        match scaled / unit {
            _ if scaled % unit != 0 && decimals == 0 => Err(FieldError::NotAWholeNumber),
            _ if scaled % unit != 0 => Err(FieldError::TooPrecise(decimals)),
            value if value < i128::from(*range.start()) => {
                Err(FieldError::TooSmall(whole_units(*range.start())))
            }
            value if value > i128::from(*range.end()) => {
                Err(FieldError::TooLarge(whole_units(*range.end())))
            }
            value => Ok(value as i64),
        }
    }

    /// `self × factor` in units of `10^-decimals`, to the nearest.
    pub fn times(self, factor: i64, decimals: u32) -> Option<i64> {
        let scaled = self.digits.checked_mul(i128::from(factor) * 10_i128.pow(decimals))?;
        let unit = 10_i128.pow(self.decimals);
        ((scaled + scaled.signum() * (unit / 2)) / unit).try_into().ok()
    }
}

/// What may stand beside the figures. `5k` and `2 pcs` are not numbers.
fn is_sign_or_currency(text: &str) -> bool {
    let has_sign = text.contains(|c| CURRENCY_SIGNS.contains(c));
    let word = text.replace(|c| "+-−().".contains(c) || CURRENCY_SIGNS.contains(c), "");
    let is_code = word.bytes().all(|byte| byte.is_ascii_uppercase());
    word.is_empty()
        || (is_code && (word.len() == 3 || (has_sign && word.len() < 3)))
        || CURRENCY_WORDS.contains(&&*word.to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cents(text: &str, known: Option<Decimal>) -> Result<i64, FieldError> {
        Number::parse(text, known)?.exactly(2, -1_000_000_000..=1_000_000_000)
    }

    #[test]
    fn every_way_of_writing_a_price_gives_the_same_one() {
        for text in [
            "1234.5",
            "1,234.50",
            "1.234,50 €",
            "US$ 1\u{202f}234,5",
            "CHF 1'234.50",
            "Rs.1234.5000",
            "1.2345E+03",
            "￥１２３４.５",
        ] {
            assert_eq!(cents(text, None), Ok(123_450), "{text}");
        }
        for (text, value) in
            [(".5", 50), ("0,500", 50), ("(5)", -500), ("−$5", -500), ("12,34,567", 123_456_700)]
        {
            assert_eq!(cents(text, None), Ok(value), "{text}");
        }
    }

    #[test]
    fn what_could_be_two_numbers_or_none_is_refused() {
        assert_eq!(cents("1.234", None), Err(FieldError::Ambiguous));
        assert_eq!(cents("1.234", Some(Decimal::Comma)), Ok(123_400));
        assert_eq!(cents("1.234", Some(Decimal::Point)), Err(FieldError::TooPrecise(2)));
        for text in ["DENY", "5k", "2 pcs", "10-20", "1.2.3", "1e3", "1.234.5,6,7", ""] {
            assert_eq!(cents(text, None), Err(FieldError::Malformed), "{text}");
        }
    }
}
