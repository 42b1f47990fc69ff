//! A row for each variant. Rows with one handle, or without handles one title, are one product, and
//! only the first of them need describe it.

use std::collections::HashMap;

use model::catalog::{self, MAX_ALT_CHARS, MAX_TITLE_CHARS, Status};
use model::form::{choice, single_line, single_spaced};
use model::import::{Cause, Column, ImportError};
use model::number::Number;
use model::refusal::FieldError;

use super::builder::{Builder, Offer, Stock};
use super::cells::{joined, pictures_in, status_in, yes_or_no};
use crate::Findings;
use crate::heading::{bare, matching};
use crate::row::Row;
use crate::table::Table;

const OPTIONS: [Column; 3] = [Column::Option, Column::Option2, Column::Option3];
/// What people write for the stock of something that is made to order.
const UNCOUNTED: [&str; 6] =
    ["∞", "unlimited", "infinite", "made to order", "not counted", "untracked"];

/// The columns that only Shopify, under both generations of its headings, Square or Stampede has.
struct Layout {
    published: Option<usize>,
    option_names: [Option<usize>; 3],
    tracker: Option<usize>,
    policy: Option<usize>,
    compare_at: Option<usize>,
    variant_picture: Option<usize>,
    alt: Option<usize>,
    is_square: bool,
    archived: Option<usize>,
    category: Option<usize>,
    new_quantity: Option<usize>,
    /// Its tax class, the names of its options in both languages, and its pictures' texts.
    own: [Option<usize>; 4],
}

impl Layout {
    fn of(table: &Table) -> Self {
        let (is_square, is_own) =
            (table.has("variationname") && table.has("itemname"), table.is_own_catalog());
        let find_if = |is_of_format: bool, names| is_of_format.then(|| table.find(names)).flatten();
        // It follows from the stock.
        find_if(is_own, "available");
        Self {
            published: table.find("published publishedononlinestore squareonlineitemvisibility"),
            option_names: ["option1name", "option2name", "option3name"]
                .map(|name| table.find(name)),
            tracker: table.find("variantinventorytracker inventorytracker"),
            policy: table.find("variantinventorypolicy continuesellingwhenoutofstock"),
            compare_at: matching(&table.headings, "variantcompareatprice compareatprice").pop(),
            variant_picture: table.find("variantimage variantimageurl variantpicture"),
            alt: table.find("imagealttext"),
            is_square,
            archived: table.find("archived"),
            category: find_if(is_square, "categories category"),
            new_quantity: find_if(
                is_square && matching(&table.headings, "newquantity*").len() == 1,
                "newquantity*",
            ),
            own: ["tax", "optionnames", "optionnameszh", "alts"].map(|name| find_if(is_own, name)),
        }
    }
}

pub(super) fn read(
    table: &Table,
    builder: &mut Builder,
    findings: &mut Findings,
) -> Result<(), ImportError> {
    let layout = Layout::of(table);
    // Products first, since a sheet that was sorted may have a variant above its product's row.
    let (mut products, mut bad_lines, mut unnamed) = (HashMap::new(), Vec::new(), Vec::new());
    for row in table.rows() {
        let row = row?;
        if !row.get(Column::Title).is_empty() && !products.contains_key(&key_of(&row)) {
            let product = findings.tolerate(add_product(&row, &layout, builder))?;
            bad_lines.extend(product.is_none().then_some(row.line));
            // What Shopify and Square call the one variant of a product without options.
            let is_unnamed = row.get(layout.option_names[0]) == "Title"
                || layout.is_square && row.get(Column::Option) == "Regular";
            unnamed.extend(product.filter(|_| is_unnamed));
            products.insert(key_of(&row), product);
        }
    }
    let mut key = String::new();
    for row in table.rows().flatten() {
        // A row with neither handle nor title goes on with the product above it.
        if !key_of(&row).is_empty() || row.get(Column::Option).is_empty() {
            key = key_of(&row);
        }
        match products.get(&key) {
            Some(Some(product)) => {
                let added = add_row(&row, &layout, builder, *product);
                builder.tolerate(*product, added, findings)?;
            }
            Some(None) if bad_lines.binary_search(&row.line).is_ok() => {}
            Some(None) => findings.add(row.problem(Column::Handle, Cause::NoProduct)),
            None => findings.add(row.blame(Column::Title, FieldError::Missing)),
        }
    }
    for product in unnamed {
        if let [only] = &mut builder.drafts[product].edit.variants[..] {
            only.option.clear();
        }
    }
    Ok(())
}

fn key_of(row: &Row) -> String {
    let handle = row.get(Column::Handle);
    single_spaced(if handle.is_empty() { row.get(Column::Title) } else { handle }).to_lowercase()
}

fn add_product(row: &Row, layout: &Layout, builder: &mut Builder) -> Result<usize, ImportError> {
    let status = match (status_in(row, Column::Status)?, status_in(row, layout.published)?) {
        _ if yes_or_no(row, layout.archived) == Some(true) => Some(Status::Archived),
        (Some(Status::Published) | None, Some(online)) => Some(online),
        (status, _) => status,
    };
    let [tax, names, names_zh, alts] = layout.own;
    let line = |column: Option<usize>| row.sent(column, single_line(MAX_TITLE_CHARS));
    let (names, names_zh, alts) = (
        line(names)?.or_else(|| option_names(row, layout)),
        line(names_zh)?,
        row.sent(alts, catalog::alts)?,
    );
    let tax = row.sent(tax.filter(|_| !row.get(tax).is_empty()), choice)?;
    let categories =
        row.sent(layout.category, |text: &str| catalog::tags(&text.replace('>', ",")))?;
    let product = builder.add_product(row, status)?;
    let edit = &mut builder.drafts[product].edit;
    (edit.option_names, edit.option_names_zh, edit.tax) = (names, names_zh, tax);
    (edit.alts, edit.tags) = (alts, edit.tags.take().or(categories));
    Ok(product)
}

/// From Shopify's columns for them, or from headings such as `Size` and `Colour`.
fn option_names(row: &Row, layout: &Layout) -> Option<String> {
    let heading = |column| Some(&*row.table.headings[row.table.column(column)?]);
    let is_a_name =
        |heading: &&str| !["option", "varia"].iter().any(|start| bare(heading).starts_with(start));
    let filled = OPTIONS
        .into_iter()
        .zip(layout.option_names)
        .filter(|(column, _)| !row.get(*column).is_empty());
    let names = filled.map(|(column, name)| {
        if name.is_some() { Some(row.get(name)) } else { heading(column).filter(is_a_name) }
    });
    let names = joined(names.collect::<Option<Vec<_>>>()?);
    single_line(MAX_TITLE_CHARS)(&names).ok().filter(|names| !names.is_empty() && names != "Title")
}

fn add_row(
    row: &Row,
    layout: &Layout,
    builder: &mut Builder,
    product: usize,
) -> Result<(), ImportError> {
    row.check_width()?;
    let option = joined(
        OPTIONS
            .map(|column| row.get(column))
            .into_iter()
            .filter(|option| *option != "Default Title"),
    );
    let pictures = pictures_in(row, Column::Picture)?;
    if !option.is_empty()
        || [Column::Price, Column::Sku].iter().any(|column| !row.get(*column).is_empty())
    {
        check_alignment(row, layout)?;
        let column =
            if row.get(Column::SalePrice).is_empty() { Column::Price } else { Column::SalePrice };
        let (price, stock) =
            (row.price(column, &builder.context.currency)?, stock_in(row, layout)?);
        let sku = row.table.column(Column::Sku).map(|_| row.get(Column::Sku));
        let picture = row.sent(layout.variant_picture, catalog::picture)?;
        builder.add_variant(product, row, Offer { option: &option, sku, price, stock, picture })?;
    }
    if let ([picture], Ok(alt)) =
        (&pictures[..], row.required(layout.alt, single_line(MAX_ALT_CHARS)))
    {
        builder.drafts[product].edit.alts.get_or_insert_default().push((picture.clone(), alt));
    }
    builder.add_pictures(product, pictures);
    Ok(())
}

fn stock_in(row: &Row, layout: &Layout) -> Result<Stock, ImportError> {
    let column = if row.get(layout.new_quantity).is_empty() {
        row.table.column(Column::Stock)
    } else {
        layout.new_quantity
    };
    let figure = row.get(column);
    if UNCOUNTED.contains(&&*figure.to_lowercase())
        || yes_or_no(row, Column::Counted) == Some(false)
    {
        return Ok(Stock::Uncounted(true));
    }
    let units = (!figure.is_empty()).then(|| row.units(column)).transpose()?;
    Ok(match units {
        _ if layout.tracker.is_some() && row.get(layout.tracker).is_empty() => {
            Stock::Uncounted(units.is_some())
        }
        Some(units) => Stock::Counted(units),
        None => Stock::Unknown,
    })
}

/// In a row whose cells have slipped, the price may be another number, such as the cost. Columns
/// that are not imported give it away.
fn check_alignment(row: &Row, layout: &Layout) -> Result<(), ImportError> {
    let (policy, compare_at) = (row.get(layout.policy).to_lowercase(), row.get(layout.compare_at));
    if !["", "deny", "continue"].contains(&&*policy) && yes_or_no(row, layout.policy).is_none() {
        Err(row.problem(layout.policy, Cause::Shifted))
    } else if !compare_at.is_empty()
        && Number::parse(compare_at, None) == Err(FieldError::Malformed)
    {
        Err(row.problem(layout.compare_at, Cause::Shifted))
    } else {
        Ok(())
    }
}
