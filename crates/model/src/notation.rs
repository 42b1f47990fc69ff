//! How a country writes amounts and dates. The server looks the patterns up, and both sides apply them.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoneyPattern {
    /// `#` stands for the figures, and `¤` for the currency's symbol.
    pub layout: String,
    pub decimal: String,
    pub group: String,
    /// Of the groups before the last, which always has three digits.
    pub group_digits: usize,
    /// A number with fewer is not grouped.
    pub min_digits: usize,
}

impl Default for MoneyPattern {
    fn default() -> Self {
        let [layout, decimal, group] = ["¤#", ".", ","].map(String::from);
        Self { layout, decimal, group, group_digits: 3, min_digits: 4 }
    }
}

impl MoneyPattern {
    pub fn grouped(&self, number: u64) -> String {
        let mut digits = number.to_string();
        let mut at = if digits.len() < self.min_digits { 0 } else { digits.len() - 3 };
        while at > 0 {
            digits.insert_str(at, &self.group);
            at = at.saturating_sub(self.group_digits);
        }
        digits
    }
}

/// `Y`, `M`, `D` and `H` stand for their figures, and `m` and `d` for those without a leading zero.
/// `h` is the hour of twelve, `a` its half of the day, and `n` the minute.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DatePattern {
    pub date: String,
    pub time: String,
}

impl Default for DatePattern {
    fn default() -> Self {
        Self { date: "Y-M-D".into(), time: "H:n".into() }
    }
}

impl DatePattern {
    /// Takes `2026-12-25` or `2026-12-25 18:30`. Anything else stays as it is.
    pub fn format(&self, iso: &str) -> String {
        let parts: Vec<u32> =
            iso.split(['-', ' ', ':']).map_while(|part| part.parse().ok()).collect();
        let (pattern, [year, month, day, hour, minute]) = match parts[..] {
            [year, month, day] => (self.date.clone(), [year, month, day, 0, 0]),
            [y, m, d, hour, minute] => {
                (format!("{} {}", self.date, self.time), [y, m, d, hour, minute])
            }
            _ => return iso.to_owned(),
        };
        let figure = |sign| match sign {
            'Y' => year.to_string(),
            'M' => format!("{month:02}"),
            'm' => month.to_string(),
            'D' => format!("{day:02}"),
            'd' => day.to_string(),
            'H' => format!("{hour:02}"),
            'h' => ((hour + 11) % 12 + 1).to_string(),
            'n' => format!("{minute:02}"),
            'a' => if hour < 12 { "AM" } else { "PM" }.to_owned(),
            sign => sign.to_string(),
        };
        pattern.chars().map(figure).collect()
    }
}
