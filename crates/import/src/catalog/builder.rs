//! The products that have been read so far, and what was decided for the merchant on the way.

use std::collections::HashSet;

use model::catalog::{
    self, MAX_PICTURES, MAX_TITLE_CHARS, MAX_VARIANTS, ProductEdit, Status, VariantEdit,
};
use model::form::single_line;
use model::id::Handle;
use model::import::{Cause, Column, ImportError, MAX_PRODUCTS, Note, Options};
use model::money::Money;
use model::refusal::FieldError;

use super::Draft;
use super::cells::description;
use crate::row::Row;
use crate::spreadsheet::is_spoilt;
use crate::{Context, Findings};

#[derive(Clone, Copy)]
pub enum Stock {
    Counted(i64),
    /// The file says that it is sold without counting. With whether it has a figure all the same.
    Uncounted(bool),
    /// One figure for several variants, by its number from [`Builder::pool`].
    Shared(usize),
    /// The file does not say.
    Unknown,
}

pub struct Offer<'a> {
    pub option: &'a str,
    /// `None` keeps what is stored.
    pub sku: Option<&'a str>,
    pub price: Money,
    pub stock: Stock,
    pub picture: Option<String>,
}

pub struct Builder<'a> {
    pub options: &'a Options,
    pub context: &'a Context,
    pub drafts: Vec<Draft>,
    handles: HashSet<Handle>,
    /// The units of each figure that variants share.
    pools: Vec<i64>,
    unknown: usize,
    negative: usize,
    uncounted: usize,
    spoilt_skus: usize,
    dropped_pictures: HashSet<(usize, String)>,
    illustrated_descriptions: usize,
}

impl<'a> Builder<'a> {
    pub fn new(options: &'a Options, context: &'a Context) -> Self {
        Self {
            options,
            context,
            drafts: Vec::new(),
            handles: HashSet::new(),
            pools: Vec::new(),
            unknown: 0,
            negative: 0,
            uncounted: 0,
            spoilt_skus: 0,
            dropped_pictures: HashSet::new(),
            illustrated_descriptions: 0,
        }
    }

    /// Reads what all formats say of a product in the same way. Returns its place in `drafts`.
    pub fn add_product(&mut self, row: &Row, status: Option<Status>) -> Result<usize, ImportError> {
        let typed = row.get(Column::Handle);
        if self.drafts.len() >= MAX_PRODUCTS {
            return Err(Cause::TooManyRows(MAX_PRODUCTS).into());
        } else if is_spoilt(typed) {
            return Err(row.problem(Column::Handle, Cause::Spoilt));
        }
        let title = row.required(Column::Title, single_line(MAX_TITLE_CHARS))?;
        let handle =
            self.free_handle(row, if typed.is_empty() { Column::Title } else { Column::Handle })?;
        let has_own_handle = Handle::parse(&typed.replace(' ', "-")).as_ref() == Ok(&handle);
        let edit = ProductEdit {
            title_zh: row.sent(Column::TitleZh, single_line(MAX_TITLE_CHARS))?,
            description: row.sent(Column::Description, description(row))?,
            description_zh: row.sent(Column::DescriptionZh, description(row))?,
            tags: row.sent(Column::Tags, catalog::tags)?,
            pictures: row.table.column(Column::Picture).map(|_| Vec::new()),
            status,
            ..ProductEdit::new(handle, title)
        };
        let has_picture = |html: &str| html.to_ascii_lowercase().contains("<img ");
        self.illustrated_descriptions += usize::from(
            has_picture(row.get(Column::Description))
                && !edit.description.as_deref().is_some_and(has_picture),
        );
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

    pub fn pool(&mut self, units: i64) -> Stock {
        self.pools.push(units.max(0));
        Stock::Shared(self.pools.len() - 1)
    }

    pub fn add_variant(
        &mut self,
        product: usize,
        row: &Row,
        offer: Offer,
    ) -> Result<(), ImportError> {
        let (Offer { option, sku, price, stock, picture }, draft) =
            (offer, &mut self.drafts[product]);
        let line = |column, text| {
            single_line(MAX_TITLE_CHARS)(text).map_err(|error| row.blame(column, error))
        };
        let (option, sku) =
            (line(Column::Option, option)?, sku.map(|sku| line(Column::Sku, sku)).transpose()?);
        let option_zh = row.sent(Column::OptionZh, single_line(MAX_TITLE_CHARS))?;
        let is_like = |earlier: &VariantEdit| {
            earlier.option == option || earlier.option.is_empty() || option.is_empty()
        };
        if let Some(earlier) = draft.edit.variants.iter().position(is_like) {
            let column = if option.is_empty() { Column::Title } else { Column::Option };
            return Err(row.problem(column, Cause::Repeats(draft.variant_lines[earlier])));
        } else if draft.edit.variants.len() >= MAX_VARIANTS {
            return Err(row.blame(Column::Option, FieldError::TooMany(MAX_VARIANTS as i64)));
        }
        let (counted, units) = match (stock, self.options.default_stock) {
            (Stock::Counted(units), _) => {
                self.negative += usize::from(units < 0);
                (Some(true), units.max(0))
            }
            (Stock::Shared(_), _) => (Some(true), 0),
            (Stock::Uncounted(true), _) | (Stock::Uncounted(false), None) => {
                self.uncounted += 1;
                (Some(false), 0)
            }
            (_, given) => {
                self.unknown += 1;
                (None, given.unwrap_or(0))
            }
        };
        let has_spoilt_sku = sku.as_deref().is_some_and(is_spoilt);
        self.spoilt_skus += usize::from(has_spoilt_sku);
        draft.edit.variants.push(VariantEdit {
            option,
            option_zh,
            sku: sku.filter(|_| !has_spoilt_sku),
            picture,
            price,
            stock: units,
            counted,
            has_stock: true,
            pool: if let Stock::Shared(pool) = stock { Some(pool) } else { None },
            resets_stock: self.options.reset_stock && counted == Some(true),
            ..VariantEdit::default()
        });
        draft.variant_lines.push(row.line);
        Ok(())
    }

    pub fn add_pictures(&mut self, product: usize, more: impl IntoIterator<Item = String>) {
        let Some(pictures) = &mut self.drafts[product].edit.pictures else { return };
        for picture in more {
            match pictures.contains(&picture) {
                true => {}
                false if pictures.len() < MAX_PICTURES => pictures.push(picture),
                false => _ = self.dropped_pictures.insert((product, picture)),
            }
        }
    }

    /// Notes a bad row of a product, which is then not reported again for having no variants.
    pub fn tolerate(
        &mut self,
        product: usize,
        added: Result<(), ImportError>,
        findings: &mut Findings,
    ) -> Result<(), ImportError> {
        self.drafts[product].has_bad_rows |= findings.tolerate(added)?.is_none();
        Ok(())
    }

    pub fn finish(mut self, findings: &mut Findings) -> Vec<Draft> {
        let (mut shared, mut members) = (0, Vec::from_iter(self.pools.iter().map(|_| Vec::new())));
        for variant in self.drafts.iter_mut().flat_map(|draft| &mut draft.edit.variants) {
            if let Some(pool) = variant.pool {
                members[pool].push(variant);
            }
        }
        for (units, variants) in self.pools.iter().zip(members) {
            shared += if variants.len() > 1 { variants.len() } else { 0 };
            catalog::share_out(*units, variants);
        }
        for draft in self.drafts.extract_if(.., |draft| draft.edit.variants.is_empty()) {
            if !draft.has_bad_rows {
                findings.add(ImportError {
                    line: draft.line,
                    value: draft.edit.title,
                    ..Cause::NoVariants.into()
                });
            }
        }
        let some = |count: usize| (count > 0).then_some(count);
        let notes = [
            some(self.unknown)
                .map(|count| Note::NoStock(count, self.options.default_stock.unwrap_or(0))),
            some(shared).map(Note::SharedStock),
            some(self.uncounted).map(Note::UncountedStock),
            some(self.negative).map(Note::NegativeStock),
            some(self.spoilt_skus).map(Note::SpoiltSkus),
            some(self.dropped_pictures.len()).map(Note::DroppedPictures),
            some(self.illustrated_descriptions).map(Note::PicturesInDescriptions),
        ];
        findings.report.notes.splice(..0, notes.into_iter().flatten());
        self.drafts
    }
}
