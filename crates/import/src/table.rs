//! A file as headings and rows, however it was saved.

use std::borrow::Cow;

use csv::StringRecord;
use encoding_rs::{Encoding, UTF_8};
use model::form::single_spaced;
use model::import::{Cause, Column, ImportError, MAX_FILE_BYTES, MAX_ROWS, Options};
use model::number::{Decimal, Number};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::columns::Columns;
use crate::heading::{bare, matching, names};
use crate::row::Row;
use crate::sheet;

const DELIMITERS: [u8; 4] = *b",;\t|";
/// How far down the headings may be, under titles and empty rows.
const HEADINGS_WITHIN: usize = 30;
const TOTALS: [&str; 6] = ["total", "totals", "grandtotal", "summe", "合计", "总计"];

pub struct Table<'a> {
    text: Cow<'a, str>,
    is_sheet: bool,
    delimiter: u8,
    /// How many records come before the headings.
    above: usize,
    pub headings: Vec<String>,
    pub columns: Columns,
    pub decimal: Option<Decimal>,
}

impl<'a> Table<'a> {
    pub fn open(bytes: &'a [u8], options: &Options) -> Result<Self, ImportError> {
        let is_sheet = bytes.starts_with(b"PK\x03\x04");
        let text = match bytes {
            _ if bytes.len() > MAX_FILE_BYTES => return Err(Cause::TooLarge.into()),
            // The signature of Excel's old format.
            [0xD0, 0xCF, 0x11, 0xE0, ..] => return Err(Cause::Unreadable.into()),
            _ if is_sheet => sheet::to_csv(bytes)?.into(),
            _ => decode(bytes, options.encoding.as_deref())?,
        };
        // A Mac may write `é` as two characters.
        let text = if is_nfc(&text) { text } else { text.nfc().collect::<String>().into() };
        let (delimiter, above, headings) = find_headings(&text, options).ok_or(Cause::NoRows)?;
        let mut table = Self {
            text,
            is_sheet,
            delimiter,
            above,
            headings,
            columns: Columns::default(),
            decimal: None,
        };
        table.choose_columns(options);
        Ok(table)
    }

    /// Once its columns are known.
    pub fn settle_decimal(&mut self, options: &Options) {
        self.decimal = options.decimal.or_else(|| self.implied_decimal());
    }

    /// Whether it is this shop's own export of its catalog, or another Stampede's.
    pub fn is_own_catalog(&self) -> bool {
        ["handle", "titlezh", "optionzh"].iter().all(|name| self.has(name))
    }

    /// What the file's unambiguous numbers agree on.
    fn implied_decimal(&self) -> Option<Decimal> {
        let numeric = [Column::Price, Column::SalePrice, Column::Stock, Column::Quantity];
        let mut found = None;
        for row in self.rows().flatten() {
            for implied in numeric
                .iter()
                .filter_map(|column| Number::parse(row.get(*column), None).ok()?.implies)
            {
                if *found.get_or_insert(implied) != implied {
                    return None;
                }
            }
        }
        found.or((self.is_sheet || self.is_own_catalog()).then_some(Decimal::Point))
    }

    /// Leaves out empty rows, repeats of the headings, and a last row of totals.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row<'_>, ImportError>> {
        let line_end = if self.text.contains('\n') { '\n' } else { '\r' };
        let (mut reader, mut line, mut counted_to) = (reader(&self.text, self.delimiter), 1, 0);
        let located = (1..).map_while(move |number| {
            let mut cells = StringRecord::new();
            reader.read_record(&mut cells).ok().filter(|more| *more)?;
            let end = reader.position().byte() as usize;
            let raw =
                self.text[cells.position()?.byte() as usize..end].trim_start_matches(['\r', '\n']);
            line += self.text[counted_to..end - raw.len()].matches(line_end).count() as u64;
            counted_to = end - raw.len();
            let swallows_lines =
                raw.trim_end().contains(line_end) && raw.matches('"').count() % 2 == 1;
            Some((
                Row { table: self, line: if self.is_sheet { number } else { line }, cells },
                swallows_lines,
            ))
        });
        let mut rows = located
            .skip(self.above + 1)
            .filter(|(row, _)| !row.is_empty() && !row.is_headings())
            .enumerate()
            .peekable();
        std::iter::from_fn(move || {
            let (count, (row, swallows_lines)) = rows.next()?;
            if count >= MAX_ROWS {
                Some(Err(Cause::TooManyRows(MAX_ROWS).into()))
            } else if swallows_lines {
                Some(Err(row.problem(None, Cause::UnclosedQuote)))
            } else {
                let is_totals = count > 0
                    && rows.peek().is_none()
                    && TOTALS.contains(&&*bare(row.first_text()));
                (!is_totals).then_some(Ok(row))
            }
        })
    }
}

fn decode<'a>(bytes: &'a [u8], label: Option<&str>) -> Result<Cow<'a, str>, ImportError> {
    let encoding = label.map_or(Some(UTF_8), |label| Encoding::for_label(label.as_bytes()));
    let named = |cause| ImportError {
        value: label.unwrap_or("UTF-8").to_owned(),
        ..ImportError::from(cause)
    };
    let (text, _, has_errors) = encoding.ok_or(named(Cause::UnknownEncoding))?.decode(bytes);
    let wrong_at = text.find(|c| c == '\0' || (has_errors && c == char::REPLACEMENT_CHARACTER));
    match wrong_at {
        Some(at) => Err(ImportError {
            line: text[..at].matches('\n').count() as u64 + 1,
            ..named(Cause::WrongEncoding)
        }),
        None => Ok(text),
    }
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes())
}

/// The first row with the most headings that are known, and then with the most cells of words.
fn find_headings(text: &str, options: &Options) -> Option<(u8, usize, Vec<String>)> {
    let candidates = DELIMITERS.into_iter().flat_map(|delimiter| {
        let records =
            reader(text, delimiter).into_records().take(HEADINGS_WITHIN).flatten().enumerate();
        records.map(move |(above, record)| {
            let mut cells: Vec<_> = record.iter().map(single_spaced).collect();
            while cells.pop_if(|cell| cell.is_empty()).is_some() {}
            (delimiter, above, cells)
        })
    });
    let score = |cells: &[String]| {
        // "Size" and "Colour" are as often values as headings, so they point to no row.
        let telling =
            options.kind.columns().iter().filter(|column| {
                !matches!(column, Column::Option | Column::Option2 | Column::Option3)
            });
        let usual = telling.map(|column| names(options.kind, *column).to_owned());
        let wanted = usual.chain(options.map.iter().map(|(_, heading)| bare(heading)));
        (
            wanted.filter(|names| !matching(cells, names).is_empty()).count(),
            cells.iter().filter(|cell| cell.contains(char::is_alphabetic)).count(),
        )
    };
    candidates
        .filter(|(.., cells)| !cells.is_empty())
        .min_by_key(|(.., cells)| std::cmp::Reverse(score(cells)))
}
