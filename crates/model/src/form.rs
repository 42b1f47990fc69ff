//! Turns what was typed into types that cannot be invalid, or names the field at fault.

use std::ops::RangeInclusive;

use serde::de::{DeserializeOwned, IntoDeserializer, MapAccess, Visitor, value};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::money::{Currency, MAX_AMOUNT, Money};
use crate::refusal::{FieldError, Refusal};

/// The fields of a form or query, as they were sent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Form {
    fields: Vec<(String, String)>,
    /// Set if amounts are as people type them, such as `12.50`, and not in minor units.
    currency: Option<Currency>,
    max_price: Option<Money>,
}

impl Form {
    /// Adds a field. Where a name is sent twice, the later one counts.
    #[must_use]
    pub fn with(mut self, name: &str, text: impl ToString) -> Self {
        self.fields.push((name.to_owned(), text.to_string()));
        self
    }

    #[must_use]
    pub fn typed_in(self, currency: &Currency) -> Self {
        Self { currency: Some(currency.clone()), ..self }
    }

    #[must_use]
    pub fn priced_in(self, currency: &Currency) -> Self {
        Self { max_price: Some(currency.max_price()), ..self }
    }

    /// The parser for a field of money, in the units that this form has it in.
    pub fn amount(&self, range: RangeInclusive<Money>) -> impl Parser<Money> {
        move |text: &str| match &self.currency {
            Some(currency) => currency.parse_within(text, range),
            None => number(range)(text),
        }
    }

    pub fn price(&self) -> impl Parser<Money> {
        self.amount(0..=self.max_price.unwrap_or(MAX_AMOUNT))
    }

    /// With the fields of `edits` in place of its own.
    #[must_use]
    pub fn overlaid(mut self, edits: &Self) -> Self {
        self.fields.extend_from_slice(&edits.fields);
        self
    }

    /// Keeps only the fields whose names pass a test.
    #[must_use]
    pub fn keeping(mut self, keep: impl Fn(&str) -> bool) -> Self {
        self.fields.retain(|(name, _)| keep(name));
        self
    }

    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.fields.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    /// A field without the space around it. Empty if it was left blank, `None` if not sent.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.fields.iter().rfind(|(key, _)| key == name).map(|(_, text)| text.trim())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(|(name, _)| name.as_str())
    }

    pub fn required<T>(&self, name: &str, parse: impl Parser<T>) -> Result<T, Refusal> {
        self.optional(name, parse)?.ok_or_else(|| Refusal::invalid(name, FieldError::Missing))
    }

    /// A blank field is the same as one that was not sent.
    pub fn optional<T>(&self, name: &str, parse: impl Parser<T>) -> Result<Option<T>, Refusal> {
        match self.text(name) {
            Some("") => Ok(None),
            _ => self.sent(name, parse),
        }
    }

    /// For edits, where a blank field clears a value and one that was not sent keeps it.
    pub fn sent<T>(&self, name: &str, parse: impl Parser<T>) -> Result<Option<T>, Refusal> {
        self.text(name).map(parse).transpose().map_err(|error| Refusal::invalid(name, error))
    }

    /// The same for a value that may be absent: a blank field gives `Some(None)`.
    pub fn clearable<T>(
        &self,
        name: &str,
        parse: impl Parser<T>,
    ) -> Result<Option<Option<T>>, Refusal> {
        self.text(name).map(|_| self.optional(name, parse)).transpose()
    }

    /// The suffixes of a repeated group of fields: `""`, then `"_2"`, `"_3"` and so on, for each
    /// number that one of `names` was sent with.
    pub fn suffixes(&self, names: &[&str], max: usize) -> Result<Vec<String>, Refusal> {
        let mut numbers = Vec::new();
        for sent in self.names() {
            let Some((name, number)) = sent.rsplit_once('_') else { continue };
            match number.parse::<usize>() {
                Ok(number) if names.contains(&name) && (2..=max).contains(&number) => {
                    numbers.push(number);
                }
                Ok(_) if names.contains(&name) => {
                    return Err(Refusal::invalid(sent, FieldError::TooMany(max as i64)));
                }
                _ => {}
            }
        }
        numbers.sort_unstable();
        numbers.dedup();
        let further = numbers.iter().map(|number| format!("_{number}"));
        Ok(std::iter::once(String::new()).chain(further).collect())
    }
}

impl<K: Into<String>, V: Into<String>> FromIterator<(K, V)> for Form {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(fields: I) -> Self {
        let fields = fields.into_iter().map(|(name, text)| (name.into(), text.into())).collect();
        Self { fields, currency: None, max_price: None }
    }
}

impl Serialize for Form {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.fields.iter().map(|(name, text)| (name, text)))
    }
}

impl<'de> Deserialize<'de> for Form {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Fields;

        impl<'de> Visitor<'de> for Fields {
            type Value = Form;

            fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str("form fields")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Form, A::Error> {
                std::iter::from_fn(|| map.next_entry::<String, String>().transpose()).collect()
            }
        }

        deserializer.deserialize_map(Fields)
    }
}

/// Reads one field's text.
pub trait Parser<T>: FnOnce(&str) -> Result<T, FieldError> {}
impl<T, F: FnOnce(&str) -> Result<T, FieldError>> Parser<T> for F {}

/// One line of text. Pasted tabs and line breaks become single spaces.
pub fn single_line(max_chars: usize) -> impl Parser<String> {
    move |text: &str| printable(single_spaced(text), max_chars)
}

/// With one plain space for each run of white space, and none at either end.
pub fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Text that may run over several lines.
pub fn paragraph(max_chars: usize) -> impl Parser<String> {
    move |text: &str| printable(text.replace("\r\n", "\n").replace('\r', "\n"), max_chars)
}

fn printable(text: String, max_chars: usize) -> Result<String, FieldError> {
    if text.chars().count() > max_chars {
        Err(FieldError::TooLong(max_chars as i64))
    } else if text.chars().any(|c| c.is_control() && !matches!(c, '\n' | '\t')) {
        Err(FieldError::Malformed)
    } else {
        Ok(text)
    }
}

pub fn number(range: RangeInclusive<i64>) -> impl Parser<i64> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    move |text: &str| {
        let (least, max) = range.into_inner();
        match half_width(text).parse::<i64>().map_err(|error| *error.kind()) {
            Ok(number) if number < least => Err(FieldError::TooSmall(least)),
            Ok(number) if number > max => Err(FieldError::TooLarge(max)),
            Ok(number) => Ok(number),
            Err(NegOverflow) => Err(FieldError::TooSmall(least)),
            Err(PosOverflow) => Err(FieldError::TooLarge(max)),
            Err(_) => Err(FieldError::NotAWholeNumber),
        }
    }
}

/// A moment in Unix milliseconds, before the year 2200.
pub fn moment(text: &str) -> Result<crate::Millis, FieldError> {
    number(0..=7_258_118_400_000)(text)
}

/// Pages count from 1.
pub fn page_number(text: &str) -> Result<usize, FieldError> {
    number(1..=1_000_000)(text).map(|page| page as usize)
}

/// A path on this site, such as `/cart`. A browser would take `//x` or `/\x` for another site.
pub fn local_path(text: &str) -> Result<String, FieldError> {
    let is_plain = text.len() <= 1000 && text.chars().all(|c| c.is_ascii_graphic() && c != '\\');
    let is_local = text.starts_with('/') && !text.starts_with("//");
    if is_plain && is_local { Ok(text.to_owned()) } else { Err(FieldError::Malformed) }
}

pub fn flag(text: &str) -> Result<bool, FieldError> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "on" | "yes" | "1" => Ok(true),
        "false" | "off" | "no" | "0" => Ok(false),
        _ => Err(FieldError::NotAChoice),
    }
}

/// One variant of an enum, by its serialized name in any letter case.
pub fn choice<T: DeserializeOwned>(text: &str) -> Result<T, FieldError> {
    T::deserialize(text.to_ascii_lowercase().into_deserializer())
        .map_err(|_: value::Error| FieldError::NotAChoice)
}

/// Chinese keyboards type digits and signs at full width: `１２` means `12`.
pub fn half_width(text: &str) -> String {
    let narrow = |c| match c {
        '！'..='～' => char::from((u32::from(c) - 0xFEE0) as u8),
        _ => c,
    };
    text.chars().map(narrow).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blank_field_is_missing_and_is_named() {
        let form = Form::default().with("name", " \u{3000} ");
        assert_eq!(
            form.required("name", single_line(9)),
            Err(Refusal::invalid("name", FieldError::Missing))
        );
        assert_eq!(form.sent("name", single_line(9)), Ok(Some(String::new())));
        assert_eq!(form.sent("note", single_line(9)), Ok(None));
    }

    #[test]
    fn numbers_are_read_as_people_type_them() {
        for typed in ["12", "+12", "012", "１２"] {
            assert_eq!(number(0..=99)(typed), Ok(12), "{typed}");
        }
        assert_eq!(number(0..=99)("-1"), Err(FieldError::TooSmall(0)));
        assert_eq!(number(0..=99)(&"9".repeat(40)), Err(FieldError::TooLarge(99)));
        assert_eq!(number(0..=99)("1.5"), Err(FieldError::NotAWholeNumber));
    }

    #[test]
    fn an_amount_is_in_minor_units_unless_the_form_was_typed() {
        let dollars = Currency { decimals: 2, ..Currency::default() };
        let (sent, typed) = (Form::default(), Form::default().typed_in(&dollars));
        assert_eq!((sent.price()("12"), typed.price()("12")), (Ok(12), Ok(1200)));
        assert_eq!(
            typed.amount(50..=99)("0.2"),
            Err(FieldError::TooLittle { least: 50, decimals: 2 })
        );
    }

    #[test]
    fn length_is_counted_in_characters() {
        assert_eq!(single_line(3)("王小明"), Ok("王小明".to_owned()));
        assert_eq!(single_line(2)("王小明"), Err(FieldError::TooLong(2)));
        assert_eq!(paragraph(3)("a\r\nb"), Ok("a\nb".to_owned()));
        assert_eq!(single_line(9)("a\0b"), Err(FieldError::Malformed));
    }

    #[test]
    fn a_local_path_never_leads_to_another_site() {
        assert!(local_path("/sales/1?code=a").is_ok());
        for text in ["//other.example", "/\\other.example", "/\t/other.example", "https://a"] {
            assert_eq!(local_path(text), Err(FieldError::Malformed), "{text}");
        }
    }

    #[test]
    fn numbered_fields_may_skip_numbers_but_not_pass_the_limit() {
        let form = Form::default().with("size_4", "L").with("size_2", "S").with("size_zh", "大");
        assert_eq!(form.suffixes(&["size"], 5).unwrap(), ["", "_2", "_4"]);
        assert_eq!(
            form.suffixes(&["size"], 3),
            Err(Refusal::invalid("size_4", FieldError::TooMany(3)))
        );
    }
}
