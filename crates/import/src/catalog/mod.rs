//! Catalogs. Shopify's and Square's exports are plain tables with particular headings, so one reader
//! serves all three. WooCommerce's has rows that name their parents, and Etsy's has its variants in lists.

mod builder;
mod cells;
mod etsy;
mod plain;
mod woocommerce;

use model::catalog::ProductEdit;
use model::import::{Column, ImportError, Note, Options};

use self::builder::Builder;
use crate::currency::foreign_currency;
use crate::table::Table;
use crate::{Context, Findings};

/// A product as the file has it.
pub struct Draft {
    pub line: u64,
    pub edit: ProductEdit,
    /// If not, the handle was made from other text, and a SKU or the title is a better way to know the product.
    pub has_own_handle: bool,
    variant_lines: Vec<u64>,
    has_bad_rows: bool,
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
    let mut table = Table::open(bytes, options)?;
    let woocommerce = woocommerce::Layout::of(&mut table, options, &mut findings.report.notes);
    table.require(&[Column::Title, Column::Price], options, &mut findings.report)?;
    table.settle_decimal(options);
    let mut builder = Builder::new(options, context);
    match woocommerce {
        Some(layout) => woocommerce::read(&table, &layout, &mut builder, findings)?,
        None if table.has("variation1values") => etsy::read(&table, &mut builder, findings)?,
        None => plain::read(&table, &mut builder, findings)?,
    }
    let currency = table.find("currency currencycode");
    let foreign =
        table.rows().flatten().find_map(|row| foreign_currency(&row, currency, &context.currency));
    findings.report.notes.extend(foreign.map(Note::PricesInOtherCurrency));
    table.report_ignored(options, &mut findings.report);
    Ok(builder.finish(findings))
}
