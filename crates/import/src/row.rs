//! One row's cells, read as what they mean. A cell at fault is named by line and heading.

use csv::StringRecord;
use model::form::Parser;
use model::import::{Cause, Column, ImportError};
use model::money::{Currency, Money};
use model::number::{Decimal, Number};
use model::refusal::FieldError;

use crate::spreadsheet::{unguard, without_fraction};
use crate::table::Table;

pub const MAX_UNITS: i64 = model::catalog::MAX_STOCK;

pub struct Row<'a> {
    pub table: &'a Table<'a>,
    pub line: u64,
    pub cells: StringRecord,
}

/// A column by its meaning or by its position, either of which the file may lack.
pub trait Locate: Copy {
    fn within(self, table: &Table) -> Option<usize>;
}

impl Locate for Column {
    fn within(self, table: &Table) -> Option<usize> {
        table.column(self)
    }
}

impl Locate for Option<usize> {
    fn within(self, _: &Table) -> Option<usize> {
        self
    }
}

impl Row<'_> {
    /// Empty if there is no such column.
    pub fn get(&self, column: impl Locate) -> &str {
        let cell =
            column.within(self.table).and_then(|index| self.cells.get(index)).unwrap_or_default();
        unguard(
            cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')),
        )
    }

    /// For a code or a flag, which a spreadsheet may have given a fraction.
    pub fn code(&self, column: impl Locate) -> &str {
        without_fraction(self.get(column))
    }

    pub fn problem(&self, column: impl Locate, cause: Cause) -> ImportError {
        let heading = column.within(self.table).map(|index| self.table.headings[index].clone());
        let value = self.get(column).chars().take(80).collect();
        ImportError { line: self.line, column: heading.unwrap_or_default(), value, cause }
    }

    pub fn blame(&self, column: impl Locate, error: FieldError) -> ImportError {
        self.problem(
            column,
            if error == FieldError::Ambiguous {
                Cause::AmbiguousNumber
            } else {
                Cause::Invalid(error)
            },
        )
    }

    pub fn required<T>(
        &self,
        column: impl Locate,
        parse: impl Parser<T>,
    ) -> Result<T, ImportError> {
        let text = self.get(column);
        if text.is_empty() { Err(FieldError::Missing) } else { parse(text) }
            .map_err(|error| self.blame(column, error))
    }

    /// `None` if the file has no such column, so that importing it keeps what is stored.
    pub fn sent<T>(
        &self,
        column: impl Locate,
        parse: impl Parser<T>,
    ) -> Result<Option<T>, ImportError> {
        let parsed = column.within(self.table).map(|_| parse(self.get(column)));
        parsed.transpose().map_err(|error| self.blame(column, error))
    }

    pub fn number(&self, column: impl Locate) -> Result<Number, ImportError> {
        self.required(column, |text: &str| Number::parse(text, self.table.decimal))
    }

    pub fn price(&self, column: impl Locate, currency: &Currency) -> Result<Money, ImportError> {
        // An export groups no thousands, so its one sign is the decimal, whichever a spreadsheet made it.
        let is_ungrouped = currency.decimals == 3 && self.table.is_own_catalog();
        let with_point = |text: &str| Number::parse(&text.replace(',', "."), Some(Decimal::Point));
        let price =
            if is_ungrouped { self.required(column, with_point) } else { self.number(column) };
        let price = price?.exactly(currency.decimals, 0..=currency.max_price());
        price.map_err(|error| self.blame(column, error))
    }

    /// May be negative.
    pub fn units(&self, column: impl Locate) -> Result<i64, ImportError> {
        self.number(column)?
            .exactly(0, -MAX_UNITS..=MAX_UNITS)
            .map_err(|error| self.blame(column, error))
    }

    /// A row with more cells than there are headings has had a delimiter slip into it.
    pub fn check_width(&self) -> Result<(), ImportError> {
        match self.cells.iter().skip(self.table.headings.len()).find(|cell| !cell.trim().is_empty())
        {
            Some(extra) => Err(ImportError {
                value: extra.chars().take(80).collect(),
                ..self.problem(None, Cause::Shifted)
            }),
            None => Ok(()),
        }
    }

    pub fn first_text(&self) -> &str {
        self.cells.iter().map(str::trim).find(|cell| !cell.is_empty()).unwrap_or_default()
    }

    /// Also if it is only a rule, such as `---`.
    pub fn is_empty(&self) -> bool {
        self.cells.as_slice().chars().all(|c| c.is_whitespace() || "-=_*—".contains(c))
    }

    pub fn is_headings(&self) -> bool {
        self.cells.len() > 1
            && self
                .cells
                .iter()
                .zip(&self.table.headings)
                .all(|(cell, heading)| cell.trim() == heading)
    }
}
