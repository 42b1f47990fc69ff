//! Reads a workbook's first sheet as CSV text, so that one reader serves both kinds of file.

use std::io::Cursor;

use calamine::{DataRef, Reader, Xlsx};
use model::import::{Cause, MAX_FILE_BYTES};

const MAX_COLUMNS: usize = 1000;

/// One record for each row, empty ones too, so that a record's number is its row's.
pub fn to_csv(bytes: &[u8]) -> Result<String, Cause> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(|_| Cause::Unreadable)?;
    let first = book.sheet_names().into_iter().next().ok_or(Cause::NoRows)?;
    let mut cells = book.worksheet_cells_reader(&first).map_err(|_| Cause::Unreadable)?;
    let mut csv = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    let (mut row, mut row_number) = (Vec::new(), 0);
    while let Some(cell) = cells.next_cell().map_err(|_| Cause::Unreadable)? {
        let ((at_row, column), text) = (cell.get_position(), text_of(cell.get_value()));
        if text.is_empty() || column as usize >= MAX_COLUMNS {
            continue;
        }
        while row_number < at_row {
            csv.write_record(row.drain(..)).map_err(|_| Cause::Unreadable)?;
            row_number += 1;
            if csv.get_ref().len() > MAX_FILE_BYTES {
                return Err(Cause::TooLarge);
            }
        }
        row.resize(column as usize, String::new());
        row.push(text);
    }
    csv.write_record(row).map_err(|_| Cause::Unreadable)?;
    csv.into_inner().ok().and_then(|bytes| String::from_utf8(bytes).ok()).ok_or(Cause::Unreadable)
}

fn text_of(value: &DataRef) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::Error(error) => error.to_string(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        // A formula's result may be 19.990000000000002.
        DataRef::Float(number) => {
            format!("{number:.9}").trim_end_matches('0').trim_end_matches('.').to_owned()
        }
        DataRef::DateTime(moment) => {
            let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
    }
}
