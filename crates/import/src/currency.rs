//! Whether a row's price is in the shop's currency.

use model::form::half_width;
use model::import::Column;
use model::money::Currency;
use model::number::{CURRENCY_SIGNS, Number};
use model::refusal::FieldError;

use crate::row::Row;

/// What people write besides the code, and the symbol and the name that ISO 4217's table has.
const OTHER_NAMES: &str = "CNY rmb 人民币 人民幣 元, JPY 円 日元 日本円, TWD ntd 元 新台幣 台幣, HKD 元 港币 港幣 港元, \
    USD 美元, EUR 欧元 歐元, KRW 원, RUB руб, UAH грн, TRY tl, ILS nis, CHF fr, RON lei, INR rs, LKR rs, NPR rs, PKR rs";

/// The currency that its own column, its price or the price's heading names, if that is not the
/// shop's. A code in any of them says more than a sign does.
pub fn foreign_currency(row: &Row, column: Option<usize>, own: &Currency) -> Option<String> {
    let heading = row.table.column(Column::Price).map_or("", |index| &row.table.headings[index]);
    let (cell, price) = (row.get(column).to_uppercase(), row.get(Column::Price));
    let is_a_name = cell != "N/A" && cell.contains(|c: char| is_sign(c) || c.is_alphabetic());
    let named = ([&cell, price, heading].into_iter().find_map(code_in))
        .or(is_a_name.then_some(&cell))
        .or_else(|| beside_figures(price))
        .or_else(|| in_heading(heading))?;
    let named = half_width(named).to_uppercase().replace('￥', "¥").replace('￡', "£");
    (!is_own(&named, own)).then(|| match &*named {
        "€" => "EUR".into(),
        "£" => "GBP".into(),
        _ => named.chars().take(20).collect(),
    })
}

fn is_sign(c: char) -> bool {
    CURRENCY_SIGNS.contains(c)
}

fn code_in(text: &str) -> Option<&str> {
    text.split(|c: char| !c.is_ascii_alphabetic())
        .find(|word| word.len() == 3 && iso_currency::Currency::from_code(word).is_some())
}

fn beside_figures(price: &str) -> Option<&str> {
    let mark = price.trim_matches(|c: char| !c.is_alphabetic() && !is_sign(c));
    let mark = mark.split(char::is_numeric).next()?.trim_end_matches([' ', '.', '-']);
    // An `E` is a spreadsheet's exponent.
    (!matches!(mark, "" | "E" | "e") && Number::parse(price, None) != Err(FieldError::Malformed))
        .then_some(mark)
}

/// Its last word, if that ends in a sign, as in `Price (US$)` or `单价（美元）`.
fn in_heading(heading: &str) -> Option<&str> {
    let word = heading
        .trim_end_matches([')', '）', ']', ' '])
        .rsplit(['(', '（', '[', ' ', '/'])
        .next()?;
    let sign = word.matches(is_sign).next_back().filter(|sign| word.ends_with(sign))?;
    Some(if word.chars().count() > 3 { sign } else { word })
}

/// A bare `$` is taken for the shop's dollar, if it has one. `US$` is only that of the United States.
fn is_own(named: &str, own: &Currency) -> bool {
    if named == own.code {
        return true;
    }
    let Some(known) = iso_currency::Currency::from_code(&own.code) else { return false };
    let symbols = format!("{} {}", own.symbol, known.symbol()).to_uppercase();
    let others = OTHER_NAMES.split(", ").find(|names| names.starts_with(&own.code)).unwrap_or("");
    let names = format!("{symbols} {} {others}", known.name()).to_uppercase();
    let is_its_sign = |(letters, sign)| own.code.starts_with(letters) && symbols.contains(sign);
    let is_its_word = |word: &str| {
        let is_it =
            |name: &str| name.trim_end_matches('.') == word || word.strip_suffix('S') == Some(name);
        own.code[..2] == *word || names.split(' ').any(is_it)
    };
    named.replace('.', "").split_whitespace().all(is_its_word)
        || named.find(is_sign).map(|at| named.split_at(at)).is_some_and(is_its_sign)
}
