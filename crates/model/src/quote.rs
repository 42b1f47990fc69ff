//! What an order costs. The pages, the till, the invoice and the audit all ask here.

use serde::{Deserialize, Serialize};

use crate::money::Money;
use crate::tax::{Rate, TaxClass, Taxation};

/// Lua's JSON keeps 14 digits, and an order is stored as JSON. This leaves one to spare.
pub const MAX_TOTAL: Money = 9_999_999_999_999;

/// The sum of some lines' prices, by tax class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Goods {
    pub standard: Money,
    pub reduced: Money,
    pub none: Money,
}

impl Goods {
    /// `lines` are classes, each with a price and a quantity.
    pub fn of(lines: impl IntoIterator<Item = (TaxClass, Money, i64)>) -> Self {
        let mut goods = Self::default();
        for (class, price, quantity) in lines {
            *match class {
                TaxClass::Standard => &mut goods.standard,
                TaxClass::Reduced => &mut goods.reduced,
                TaxClass::None => &mut goods.none,
            } += price * quantity;
        }
        goods
    }

    pub fn sum(self) -> Money {
        self.standard + self.reduced + self.none
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quote {
    pub goods: Money,
    pub fee: Money,
    pub tax: Money,
    pub total: Money,
    /// They add up to `total`. There are none if nothing is taxed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub taxes: Vec<TaxLine>,
}

/// The goods at one rate, with their share of the delivery fee.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TaxLine {
    pub rate: Rate,
    pub net: Money,
    pub tax: Money,
}

/// `fee` is for delivery, and is taxed like the goods: in proportion, if they have several rates.
/// Tax is rounded once for each rate, half up.
pub fn quote(goods: Goods, fee: Money, taxation: &Taxation) -> Quote {
    let (weights, whole) = (weights_by_rate(goods, taxation), goods.sum().max(1));
    let (mut taxes, mut so_far, base) = (Vec::new(), 0, goods.sum() + fee);
    for (rate, weight) in weights {
        let amount = share(base, so_far + weight, whole) - share(base, so_far, whole);
        so_far += weight;
        let out_of = Rate::WHOLE + if taxation.is_added { 0 } else { rate.millionths() };
        let [base, weight, millionths, whole, out_of] =
            [base, weight, rate.millionths(), whole, out_of].map(i128::from);
        let tax = half_up(base * weight * millionths, whole * out_of);
        taxes.push(TaxLine { rate, net: amount - if taxation.is_added { 0 } else { tax }, tax });
    }
    let tax = taxes.iter().map(|line| line.tax).sum();
    if taxes.iter().all(|line| line.rate == Rate::default()) {
        taxes.clear();
    }
    let total = base + if taxation.is_added { tax } else { 0 };
    Quote { goods: goods.sum(), fee, tax, total, taxes }
}

/// The delivery of goods that cost nothing is at the standard rate.
fn weights_by_rate(goods: Goods, taxation: &Taxation) -> Vec<(Rate, Money)> {
    let standard = if goods.sum() == 0 { 1 } else { goods.standard };
    let mut weights: Vec<(Rate, Money)> = Vec::new();
    for (class, amount) in [
        (TaxClass::Standard, standard),
        (TaxClass::Reduced, goods.reduced),
        (TaxClass::None, goods.none),
    ] {
        let rate = taxation.rates.of(class);
        match weights.iter_mut().find(|(other, _)| *other == rate) {
            Some((_, weight)) => *weight += amount,
            None if amount > 0 => weights.push((rate, amount)),
            None => {}
        }
    }
    weights
}

/// `part / whole` of an amount, to the nearest unit.
pub fn share(amount: Money, part: Money, whole: Money) -> Money {
    half_up(i128::from(amount) * i128::from(part), whole.max(1).into())
}

fn half_up(numerator: i128, denominator: i128) -> Money {
    ((2 * numerator + denominator) / (2 * denominator)) as Money
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tax::Rates;

    fn taxed(standard: &str, reduced: &str, is_added: bool) -> Taxation {
        let (standard, reduced) = (Rate::parse(standard).unwrap(), Rate::parse(reduced).ok());
        Taxation { rates: Rates { standard, reduced }, is_added, ..Taxation::default() }
    }

    /// The total, the tax, and each rate's net and tax.
    fn figures([standard, reduced, none]: [Money; 3], fee: Money, taxation: Taxation) -> String {
        let quote = quote(Goods { standard, reduced, none }, fee, &taxation);
        let lines = quote.taxes.iter().map(|l| format!(", {}%: {} + {}", l.rate, l.net, l.tax));
        format!("{} with {}{}", quote.total, quote.tax, lines.collect::<String>())
    }

    #[test]
    fn worked_cases() {
        assert_eq!(
            figures([2400, 0, 0], 490, taxed("19", "", false)),
            "2890 with 461, 19%: 2429 + 461"
        );
        assert_eq!(
            figures([3 * 999, 0, 0], 0, taxed("8.875", "", true)),
            "3263 with 266, 8.875%: 2997 + 266"
        );
        // The fee splits 3.675 to 1.225, and 33.675 × 19/119 is 5.377.
        assert_eq!(
            figures([3000, 1000, 0], 490, taxed("19", "7", false)),
            "4490 with 611, 19%: 2830 + 538, 7%: 1049 + 73"
        );
        // In yen.
        assert_eq!(
            figures([1980, 540, 0], 800, taxed("10", "8", true)),
            "3638 with 318, 10%: 2609 + 261, 8%: 711 + 57"
        );
    }

    #[test]
    fn tax_is_rounded_half_up_and_once_for_each_rate() {
        assert_eq!(figures([5, 0, 0], 0, taxed("10", "", true)), "6 with 1, 10%: 5 + 1");
        assert_eq!(figures([4, 4, 0], 0, taxed("10", "", true)), "9 with 1, 10%: 8 + 1");
    }

    #[test]
    fn delivery_is_taxed_like_the_goods() {
        assert_eq!(figures([0, 0, 1000], 500, taxed("20", "", true)), "1500 with 0");
        assert_eq!(
            figures([1000, 0, 1000], 500, taxed("20", "", true)),
            "2750 with 250, 20%: 1250 + 250, 0%: 1250 + 0"
        );
        assert_eq!(figures([0, 0, 0], 500, taxed("20", "", true)), "600 with 100, 20%: 500 + 100");
    }

    #[test]
    fn the_rates_add_up_to_the_total_at_any_size() {
        for size in [1, 7, 999, 123_457, MAX_TOTAL / 9] {
            for is_added in [false, true] {
                let goods = Goods { standard: size, reduced: size / 3, none: size / 7 };
                let quote = quote(goods, size / 2, &taxed("27", "5.5", is_added));
                assert_eq!(quote.taxes.iter().map(|l| l.net + l.tax).sum::<Money>(), quote.total);
            }
        }
    }
}
