//! Reads a workbook's first visible sheet as CSV text, so that one reader serves both kinds of file.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Style, Xlsx};
use model::import::{Cause, MAX_FILE_BYTES};
use model::number::{Decimal, Number};

const MAX_COLUMNS: usize = 1000;
const MAX_CELLS: usize = 30_000_000;
/// Each kind of part, with the most bytes that all of its kind may inflate to. The strings and the
/// styles are held in memory, at several times their size.
const PARTS: [(&str, u64); 3] =
    [("xl/worksheets/", 400_000_000), ("xl/sharedstrings", 50_000_000), ("", 8_000_000)];
const NEVER_READ: [&str; 6] = [
    "xl/media/",
    "xl/drawings/",
    "xl/calcchain",
    "xl/pivotcache/",
    "xl/externallinks/",
    "xl/embeddings/",
];

/// One record for each row, empty ones too, so that a record's number is its row's.
pub fn to_csv(bytes: &[u8]) -> Result<String, Cause> {
    check_inflated_size(bytes)?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(|_| Cause::Unreadable)?;
    let mut sheets = book.sheets_metadata().iter();
    let first = sheets
        .find(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    let first = first.ok_or(Cause::NoRows)?.name.clone();
    let mut cells = book.worksheet_cells_reader(&first).map_err(|_| Cause::Unreadable)?;
    let formats: Vec<_> = cells.styles().iter().map(format_of).collect();
    let mut csv = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    let (mut row, mut row_number, mut cell_count, mut byte_count) = (Vec::new(), 0, 0, 0);
    while let Some((cell, style)) =
        cells.next_cell_with_style_id().map_err(|_| Cause::Unreadable)?
    {
        let (at_row, column) = cell.get_position();
        let text = text_of(cell.get_value(), formats.get(style).and_then(Option::as_ref));
        (cell_count, byte_count) = (cell_count + 1, byte_count + text.len());
        if cell_count > MAX_CELLS || byte_count > MAX_FILE_BYTES {
            return Err(Cause::TooLarge);
        } else if text.is_empty() || column as usize >= MAX_COLUMNS {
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

/// By inflating them, since the sizes that an archive states can be anything.
fn check_inflated_size(bytes: &[u8]) -> Result<(), Cause> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| Cause::Unreadable)?;
    let mut room = PARTS;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|_| Cause::Unreadable)?;
        let name = String::from_utf8_lossy(part.name_raw()).to_lowercase().replace('\\', "/");
        let is_read = !NEVER_READ.iter().any(|start| name.starts_with(start));
        if let Some((_, left)) =
            room.iter_mut().find(|(start, _)| is_read && name.starts_with(start))
        {
            let size = io::copy(&mut part.take(*left + 1), &mut io::sink())
                .map_err(|_| Cause::Unreadable)?;
            *left = left.checked_sub(size).ok_or(Cause::TooLarge)?;
        }
    }
    Ok(())
}

struct Format {
    format: ssfmt::NumberFormat,
    /// As in `"SKU-"00000`.
    is_padded: bool,
}

/// `None` where the number itself says more than what is shown of it.
fn format_of(style: &Style) -> Option<Format> {
    let code = &style.number_format.as_ref()?.format_code;
    if code == "General" || code == "@" || code.contains("E+") || code.len() > 255 {
        return None;
    }
    let is_padded = code.split('.').next().is_some_and(|whole| whole.contains("00"));
    Some(Format { format: ssfmt::NumberFormat::parse(code).ok()?, is_padded })
}

fn text_of(value: &DataRef, format: Option<&Format>) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => shown(*number as f64, format),
        DataRef::Float(number) => shown(*number, format),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::Error(error) => error.to_string(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::DateTime(moment) => {
            let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
    }
}

/// As the sheet shows it, unless that is neither a number nor a code, as with `5 pcs` or a dash for 0,
/// or only its colour says that it is negative.
fn shown(number: f64, format: Option<&Format>) -> String {
    let shown = format.and_then(|Format { format, is_padded }| {
        let text = format.format(number, &Default::default());
        let is_whole =
            *is_padded || text.ends_with('%') || Number::parse(&text, Some(Decimal::Point)).is_ok();
        (is_whole && (number >= 0.0 || text.contains(['-', '−', '(']))).then_some(text)
    });
    // A formula's result may be 19.990000000000002.
    shown.unwrap_or_else(|| {
        format!("{number:.9}").trim_end_matches('0').trim_end_matches('.').to_owned()
    })
}
