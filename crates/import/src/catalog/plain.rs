//! A row for each variant. Rows with one handle, or without handles one title, are one product, and
//! only the first of them need describe it.

use std::collections::HashMap;

use model::catalog::Status;
use model::import::{Cause, Column, ImportError};
use model::number::Number;
use model::refusal::FieldError;

use super::{Builder, Stock, joined_option, pictures_in, status_in};
use crate::Findings;
use crate::row::Row;
use crate::table::Table;

/// Shopify's own columns, under both generations of its headings.
struct Columns {
    published: Option<usize>,
    option_name: Option<usize>,
    tracker: Option<usize>,
    policy: Option<usize>,
    compare_at: Option<usize>,
}

pub(super) fn read(
    table: &Table,
    builder: &mut Builder,
    findings: &mut Findings,
) -> Result<(), ImportError> {
    let columns = Columns {
        published: table.find("published publishedononlinestore"),
        option_name: table.find("option1name"),
        tracker: table.find("variantinventorytracker inventorytracker"),
        policy: table.find("variantinventorypolicy continuesellingwhenoutofstock"),
        compare_at: table.find("variantcompareatprice compareatprice"),
    };
    // Products first, since a sheet that was sorted may have a variant above its product's row.
    let (mut products, mut bad_lines, mut untitled) = (HashMap::new(), Vec::new(), Vec::new());
    for row in table.rows() {
        let row = row?;
        if !row.get(Column::Title).is_empty() && !products.contains_key(&key_of(&row)) {
            let product = findings.tolerate(add_product(&row, &columns, builder))?;
            bad_lines.extend(product.is_none().then_some(row.line));
            untitled.extend(product.filter(|_| row.get(columns.option_name) == "Title"));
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
                let added = findings.tolerate(add_row(&row, &columns, builder, *product))?;
                builder.drafts[*product].has_bad_rows |= added.is_none();
            }
            Some(None) if bad_lines.binary_search(&row.line).is_ok() => {}
            Some(None) => findings.add(row.problem(Column::Handle, Cause::NoProduct)),
            None => findings.add(row.blame(Column::Title, FieldError::Missing)),
        }
    }
    // Shopify gives a product without options one that is called `Title`.
    for product in untitled {
        if let [only] = &mut builder.drafts[product].edit.variants[..] {
            only.option.clear();
        }
    }
    Ok(())
}

fn key_of(row: &Row) -> String {
    let handle = row.get(Column::Handle);
    if handle.is_empty() { row.get(Column::Title) } else { handle }.to_lowercase()
}

fn add_product(row: &Row, columns: &Columns, builder: &mut Builder) -> Result<usize, ImportError> {
    let status = match (status_in(row, Column::Status)?, status_in(row, columns.published)?) {
        (Some(Status::Published) | None, Some(online)) => Some(online),
        (status, _) => status,
    };
    builder.add_product(row, status)
}

fn add_row(
    row: &Row,
    columns: &Columns,
    builder: &mut Builder,
    product: usize,
) -> Result<(), ImportError> {
    row.check_width()?;
    let options = [Column::Option, Column::Option2, Column::Option3].map(|column| row.get(column));
    let option = joined_option(options.into_iter().filter(|option| *option != "Default Title"));
    if option.is_empty()
        && [Column::Price, Column::Sku].iter().all(|column| row.get(*column).is_empty())
    {
        builder.add_pictures(product, pictures_in(row)?);
        return Ok(());
    }
    check_alignment(row, columns)?;
    let price = row.price(Column::Price, &builder.context.currency)?;
    let stock = match (row.get(Column::Stock), row.get(columns.tracker)) {
        ("", "") => Stock::Uncounted,
        ("", _) => Stock::Unknown,
        _ => Stock::Counted(row.units(Column::Stock)?),
    };
    builder.add_variant(product, row, &option, price, stock)
}

/// In a row whose cells have slipped, the price may be another number, such as the cost. Columns
/// that are not imported give it away.
fn check_alignment(row: &Row, columns: &Columns) -> Result<(), ImportError> {
    let (policy, compare_at) =
        (row.get(columns.policy).to_lowercase(), row.get(columns.compare_at));
    if !["", "deny", "continue"].contains(&&*policy) && status_in(row, columns.policy).is_err() {
        Err(row.problem(columns.policy, Cause::Shifted))
    } else if !compare_at.is_empty()
        && Number::parse(compare_at, None) == Err(FieldError::Malformed)
    {
        Err(row.problem(columns.compare_at, Cause::Shifted))
    } else {
        Ok(())
    }
}
