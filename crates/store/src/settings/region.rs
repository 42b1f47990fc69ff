//! How each country writes money and dates. `scripts/regions.ts` makes the table from Unicode CLDR.

use model::money::Currency;
use model::notation::{DatePattern, MoneyPattern};

/// Its first line has the usual symbols, of the currencies that are not written as their codes.
const TABLE: &str = include_str!("regions.tsv");

#[derive(Default)]
pub struct Region {
    /// The commonest there, such as `de`.
    pub language: &'static str,
    pub dates: DatePattern,
    money: MoneyPattern,
    /// Where they differ from the usual, such as `PLN=zł,USD=USD`.
    symbols: &'static str,
}

impl Region {
    pub fn of(country: &str) -> Option<Self> {
        let row = TABLE.lines().skip(1).find(|row| row.get(..2) == Some(country))?;
        let [_, language, layout, decimal, group, group_digits, min_digits, date, time, symbols] =
            row.split('\t').collect::<Vec<_>>().try_into().ok()?;
        let money = MoneyPattern {
            layout: layout.into(),
            decimal: decimal.into(),
            group: group.into(),
            group_digits: group_digits.parse().ok()?,
            min_digits: min_digits.parse().ok()?,
        };
        Some(Self {
            language,
            dates: DatePattern { date: date.into(), time: time.into() },
            money,
            symbols,
        })
    }

    pub fn writing(&self, currency: Currency) -> Currency {
        let usual = TABLE.lines().next().unwrap_or_default();
        let own = (self.symbols.split(',').chain(usual.split(',')))
            .find_map(|pair| pair.strip_prefix(&currency.code)?.strip_prefix('='));
        Currency {
            symbol: own.unwrap_or(&currency.code).into(),
            pattern: self.money.clone(),
            ..currency
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn money_and_dates_are_written_as_each_country_writes_them() {
        for (country, code, amount, money, date) in [
            ("DE", "EUR", 123_450, "1.234,50\u{a0}€", "05.03.2027 18:30"),
            ("ES", "EUR", -123_450, "−1234,50\u{a0}€", "5/3/2027 18:30"),
            ("US", "USD", 123_450, "$1,234.50", "3/5/2027 6:30 PM"),
            ("IN", "INR", 123_456_700, "₹12,34,567.00", "5/3/2027 6:30 PM"),
            ("PL", "PLN", 1_234_500, "12\u{a0}345,00\u{a0}zł", "5.03.2027 18:30"),
            ("US", "CAD", 990, "CA$9.90", "3/5/2027 6:30 PM"),
            ("DE", "CHF", 990, "9,90\u{a0}CHF", "05.03.2027 18:30"),
            ("CN", "CNY", 990, "¥9.90", "2027/3/5 18:30"),
        ] {
            let region = Region::of(country).unwrap();
            let currency = region.writing(crate::settings::currency(code).unwrap());
            assert_eq!(
                [currency.format(amount), region.dates.format("2027-03-05 18:30")],
                [money, date]
            );
            assert_eq!(currency.parse(&currency.plain(amount.abs())), Ok(amount.abs()));
        }
    }

    #[test]
    fn every_country_has_a_row() {
        let all = model::country::all(Default::default());
        assert!(all.iter().all(|(code, _)| Region::of(code).is_some()));
    }
}
