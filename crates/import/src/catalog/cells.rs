//! Cells that every kind of catalog writes in the same way.

use model::catalog::{self, MAX_DESCRIPTION_CHARS, OPTION_SEPARATOR, Status};
use model::form::{Parser, paragraph};
use model::import::{Column, ImportError};
use model::refusal::FieldError;

use crate::heading::bare;
use crate::html::safe_html;
use crate::markdown::safe_source;
use crate::row::{Locate, Row};

/// Other shops' exports may write a line break as the two characters `\n`, and text that was pasted
/// from a word processor has control characters in it.
pub fn description(row: &Row) -> impl Parser<String> {
    let is_own_export = row.table.column(Column::DescriptionZh).is_some();
    let is_stray = |c: char| c.is_control() && !matches!(c, '\n' | '\r' | '\t');
    move |text: &str| {
        let text =
            if is_own_export { safe_source(text) } else { safe_html(&text.replace("\\n", "\n")) };
        paragraph(MAX_DESCRIPTION_CHARS)(&text.replace(is_stray, " "))
    }
}

/// On lines of their own, or between commas. An address may itself have a comma in it.
pub fn pictures_in(row: &Row, column: impl Locate) -> Result<Vec<String>, ImportError> {
    let lines = row.get(column).replace(", ", "\n").replace(",http", "\nhttp");
    let addresses = lines.lines().filter(|line| !line.trim().is_empty()).map(catalog::picture);
    addresses.collect::<Result<_, _>>().map_err(|error| row.blame(column, error))
}

/// `None` for a blank cell, and for any other word.
pub fn yes_or_no(row: &Row, column: impl Locate) -> Option<bool> {
    let is_one_of = |words: &str| words.split(' ').any(|word| word == bare(row.code(column)));
    let is_yes =
        is_one_of("true yes y 1 wahr ja vrai oui verdadero sí sì vero waar sim да истина 是 はい");
    let is_no =
        is_one_of("false no n 0 falsch nein faux non falso nee onwaar não нет ложь 否 いいえ");
    (is_yes || is_no).then_some(is_yes && !row.get(column).starts_with('-'))
}

pub fn status_in(row: &Row, column: impl Locate) -> Result<Option<Status>, ImportError> {
    let is_one_of = |words: &str| words.split(' ').any(|word| word == bare(row.code(column)));
    Ok(Some(match yes_or_no(row, column) {
        _ if row.get(column).is_empty() => return Ok(None),
        Some(true) => Status::Published,
        // WooCommerce writes -1 for a draft, 0 for a private product and 2 for one that is pending.
        Some(false) => Status::Draft,
        _ if is_one_of("draft pending private inactive unavailable 2 草稿 下架") => {
            Status::Draft
        }
        _ if is_one_of("published publish active visible 上架") => Status::Published,
        _ if is_one_of("unlisted hidden") => Status::Unlisted,
        _ if is_one_of("archived") => Status::Archived,
        _ => return Err(row.blame(column, FieldError::NotAChoice)),
    }))
}

pub fn joined<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(OPTION_SEPARATOR)
}

/// Every way of taking one value from each list, as options. It stops just past the most that a product can have.
pub fn combinations(lists: &[Vec<String>]) -> Vec<String> {
    lists.iter().filter(|list| !list.is_empty()).fold(vec![String::new()], |options, list| {
        let longer =
            options.iter().flat_map(|option| list.iter().map(|value| joined([&**option, value])));
        longer.take(catalog::MAX_VARIANTS + 1).collect()
    })
}

/// Between commas, where `\,` is a comma within one.
pub fn list_in(text: &str) -> Vec<String> {
    let text = text.replace("\\,", "\0");
    text.split(',')
        .map(|value| value.trim().replace('\0', ","))
        .filter(|value| !value.is_empty())
        .collect()
}
