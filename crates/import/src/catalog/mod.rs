//! Catalogs. Shopify's export is a plain table with particular headings, so one reader serves both.
//! WooCommerce's has rows that name their parents, and a reader of its own.

mod plain;
mod woocommerce;

use std::collections::HashSet;

use model::catalog::{
    self, MAX_DESCRIPTION_CHARS, MAX_PICTURES, MAX_TITLE_CHARS, MAX_VARIANTS, ProductEdit, Status,
    VariantEdit,
};
use model::form::{Parser, paragraph, single_line};
use model::id::Handle;
use model::import::{
    Cause, Column, DEFAULT_STOCK, ImportError, MAX_PRODUCTS, Note, Options, Sample,
};
use model::money::Money;
use model::refusal::FieldError;

use crate::heading::bare;
use crate::row::{Locate, Row};
use crate::table::Table;
use crate::{Context, Findings, safe_html};

pub const SAMPLE_ROWS: usize = 8;

/// A product as the file has it.
pub struct Draft {
    pub line: u64,
    pub edit: ProductEdit,
    /// If not, the handle was made from the title, and a SKU is a better way to know the product.
    pub has_own_handle: bool,
    variant_lines: Vec<u64>,
    has_bad_rows: bool,
}

impl Draft {
    /// Its first variant.
    pub fn sample(&self) -> Sample {
        let VariantEdit { option, price, stock, .. } = self.edit.variants[0].clone();
        let title = self.edit.title.clone();
        Sample { title, detail: option, money: price, units: stock, is_kept: false }
    }
}

enum Stock {
    Counted(i64),
    /// The old shop sold it without counting.
    Uncounted,
    /// The old shop counted it, but the file does not say.
    Unknown,
}

pub fn read_catalog(bytes: &[u8], options: &Options, context: &Context) -> (Findings, Vec<Draft>) {
    let mut findings = Findings::default();
    let drafts =
        read(bytes, options, context, &mut findings).map_err(|problem| findings.add(problem));
    (findings, drafts.unwrap_or_default())
}

fn read(
    bytes: &[u8],
    options: &Options,
    context: &Context,
    findings: &mut Findings,
) -> Result<Vec<Draft>, ImportError> {
    let table = Table::open(bytes, options, &mut findings.report)?;
    table.require(&[Column::Title, Column::Price])?;
    let mut builder = Builder {
        options,
        context,
        drafts: Vec::new(),
        handles: HashSet::new(),
        stock_notes: [0; 3],
    };
    match woocommerce::Columns::of(&table) {
        Some(columns) => woocommerce::read(&table, &columns, &mut builder, findings)?,
        None => plain::read(&table, &mut builder, findings)?,
    }
    Ok(builder.finish(findings))
}

/// The products read so far.
struct Builder<'a> {
    options: &'a Options,
    context: &'a Context,
    drafts: Vec<Draft>,
    handles: HashSet<Handle>,
    /// How many variants' stock was negative, uncounted and unknown.
    stock_notes: [usize; 3],
}

impl Builder<'_> {
    /// Reads what all formats say of a product in the same way. Returns its place in `drafts`.
    fn add_product(&mut self, row: &Row, status: Option<Status>) -> Result<usize, ImportError> {
        if self.drafts.len() >= MAX_PRODUCTS {
            return Err(Cause::TooManyRows(MAX_PRODUCTS).into());
        }
        let has_own_handle = !row.get(Column::Handle).is_empty();
        let edit = ProductEdit {
            tax: None,
            title: row.required(Column::Title, single_line(MAX_TITLE_CHARS))?,
            title_zh: row.sent(Column::TitleZh, single_line(MAX_TITLE_CHARS))?,
            description: row.sent(Column::Description, description(row))?,
            description_zh: row.sent(Column::DescriptionZh, description(row))?,
            tags: row.sent(Column::Tags, catalog::tags)?,
            pictures: row.table.column(Column::Picture).map(|_| Vec::new()),
            status,
            variants: Vec::new(),
            handle: self
                .free_handle(row, if has_own_handle { Column::Handle } else { Column::Title })?,
        };
        self.drafts.push(Draft {
            line: row.line,
            edit,
            has_own_handle,
            variant_lines: Vec::new(),
            has_bad_rows: false,
        });
        Ok(self.drafts.len() - 1)
    }

    /// `C#` and `C++` would both be `c`, so the second is `c-2`.
    fn free_handle(&mut self, row: &Row, column: Column) -> Result<Handle, ImportError> {
        let wanted = row.required(column, Handle::from_words)?;
        let (mut handle, mut number) = (wanted.clone(), 1);
        while !self.handles.insert(handle.clone()) {
            number += 1;
            handle = Handle::parse(&format!("{wanted}-{number}"))
                .map_err(|error| row.blame(column, error))?;
        }
        Ok(handle)
    }

    fn add_variant(
        &mut self,
        product: usize,
        row: &Row,
        option: &str,
        price: Money,
        stock: Stock,
    ) -> Result<(), ImportError> {
        let (pictures, draft) = (pictures_in(row)?, &mut self.drafts[product]);
        let option = single_line(MAX_TITLE_CHARS)(option)
            .map_err(|error| row.blame(Column::Option, error))?;
        let is_like = |earlier: &VariantEdit| {
            earlier.option == option || earlier.option.is_empty() || option.is_empty()
        };
        if let Some(earlier) = draft.edit.variants.iter().position(is_like) {
            let column = if option.is_empty() { Column::Title } else { Column::Option };
            return Err(row.problem(column, Cause::Repeats(draft.variant_lines[earlier])));
        } else if draft.edit.variants.len() >= MAX_VARIANTS {
            return Err(row.blame(Column::Option, FieldError::TooMany(MAX_VARIANTS as i64)));
        }
        let (units, note) = match stock {
            Stock::Counted(units) => (units.max(0), (units < 0).then_some(0)),
            Stock::Uncounted => (self.options.default_stock.unwrap_or(DEFAULT_STOCK), Some(1)),
            Stock::Unknown => (0, Some(2)),
        };
        draft.edit.variants.push(VariantEdit {
            option,
            option_zh: row.sent(Column::OptionZh, single_line(MAX_TITLE_CHARS))?,
            sku: row.sent(Column::Sku, single_line(MAX_TITLE_CHARS))?,
            price,
            stock: units,
            has_stock: true,
            resets_stock: self.options.reset_stock && matches!(stock, Stock::Counted(_)),
            ..VariantEdit::default()
        });
        draft.variant_lines.push(row.line);
        note.into_iter().for_each(|note| self.stock_notes[note] += 1);
        self.add_pictures(product, pictures);
        Ok(())
    }

    fn add_pictures(&mut self, product: usize, more: Vec<String>) {
        let Some(pictures) = &mut self.drafts[product].edit.pictures else { return };
        for picture in more {
            if pictures.len() < MAX_PICTURES && !pictures.contains(&picture) {
                pictures.push(picture);
            }
        }
    }

    fn finish(mut self, findings: &mut Findings) -> Vec<Draft> {
        for draft in self.drafts.extract_if(.., |draft| draft.edit.variants.is_empty()) {
            if !draft.has_bad_rows {
                findings.add(ImportError {
                    line: draft.line,
                    value: draft.edit.title,
                    ..Cause::NoVariants.into()
                });
            }
        }
        let [negative, uncounted, unknown] = self.stock_notes;
        let given = self.options.default_stock.unwrap_or(DEFAULT_STOCK);
        let notes = [
            (negative > 0).then_some(Note::NegativeStock(negative)),
            (uncounted > 0).then_some(Note::UncountedStock(uncounted, given)),
            (unknown > 0).then_some(Note::UnknownStock(unknown)),
        ];
        findings.report.notes.extend(notes.into_iter().flatten());
        self.drafts
    }
}

/// Other shops' exports may write a line break as the two characters `\n`, and text that was pasted
/// from a word processor has control characters in it.
fn description(row: &Row) -> impl Parser<String> {
    let is_own_export = row.table.column(Column::DescriptionZh).is_some();
    let is_stray = |c: char| c.is_control() && !matches!(c, '\n' | '\r' | '\t');
    move |text: &str| {
        let text = if is_own_export { text.to_owned() } else { text.replace("\\n", "\n") };
        paragraph(MAX_DESCRIPTION_CHARS)(&safe_html(&text).replace(is_stray, " "))
    }
}

/// On lines of their own, or between commas. An address may itself have a comma in it.
fn pictures_in(row: &Row) -> Result<Vec<String>, ImportError> {
    let lines = row.get(Column::Picture).replace(", ", "\n").replace(",http", "\nhttp");
    let addresses = lines.lines().filter(|line| !line.trim().is_empty()).map(catalog::picture);
    addresses.collect::<Result<_, _>>().map_err(|error| row.blame(Column::Picture, error))
}

fn status_in(row: &Row, column: impl Locate) -> Result<Option<Status>, ImportError> {
    let is_one_of = |words: &str| words.split(' ').any(|word| word == bare(row.get(column)));
    Ok(match row.get(column) {
        "" => None,
        // WooCommerce's word for a draft.
        "-1" => Some(Status::Draft),
        _ if is_one_of("published active true yes y 1 wahr ja vrai oui verdadero sí 是 上架") => {
            Some(Status::Published)
        }
        _ if is_one_of(
            "draft unlisted private inactive false no n 0 falsch nein faux non falso 否 草稿 下架",
        ) =>
        {
            Some(Status::Draft)
        }
        _ if is_one_of("archived") => Some(Status::Archived),
        _ => return Err(row.blame(column, FieldError::NotAChoice)),
    })
}

fn joined_option<'a>(values: impl IntoIterator<Item = &'a str>) -> String {
    values.into_iter().filter(|value| !value.is_empty()).collect::<Vec<_>>().join(" / ")
}
