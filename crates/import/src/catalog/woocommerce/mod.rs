//! A row for each product, and one for each variation, which names its parent by SKU or as `id:N`.

mod layout;

use std::collections::HashMap;

use model::catalog::{self, MAX_TITLE_CHARS, Status};
use model::form::single_line;
use model::import::{Cause, Column, ImportError};
use model::money::Money;
use model::refusal::FieldError;

use self::layout::Field;
pub use self::layout::Layout;
use super::builder::{Builder, Offer, Stock};
use super::cells::{combinations, description, joined, list_in, pictures_in, status_in, yes_or_no};
use crate::Findings;
use crate::row::Row;
use crate::table::Table;
use crate::time::Written;

/// What a product's variations take from it.
struct Parent {
    product: usize,
    /// Set if it has one figure for them all.
    stock: Option<Stock>,
    /// Each one's name and values.
    attributes: Vec<(String, Vec<String>)>,
}

pub(super) fn read(
    table: &Table,
    layout: &Layout,
    builder: &mut Builder,
    findings: &mut Findings,
) -> Result<(), ImportError> {
    let (mut parents, mut by_name) = (Vec::new(), HashMap::new());
    for row in table.rows() {
        let row = row?;
        if layout.is(&row, "grouped") || layout.is(&row, "external") {
            findings.add(row.problem(layout.column(Field::Type), Cause::Unsupported));
        } else if !layout.is(&row, "variation")
            && let Some(product) = findings.tolerate(add_product(&row, layout, builder))?
        {
            let added = match layout.is(&row, "variable") {
                true => parent_of(&row, layout, builder, product).map(|parent| {
                    let names = [
                        row.code(Column::Sku).to_lowercase(),
                        format!("id:{}", row.code(layout.column(Field::Id))),
                    ];
                    by_name.extend(
                        names
                            .into_iter()
                            .filter(|name| !name.is_empty())
                            .map(|name| (name, parents.len())),
                    );
                    parents.push(parent);
                }),
                false => add_variants(
                    &row,
                    layout,
                    builder,
                    &Parent { product, stock: None, attributes: Vec::new() },
                    &[String::new()],
                ),
            };
            builder.tolerate(product, added, findings)?;
        }
    }
    // One for any size takes the sizes that no other variation is for, so it goes last.
    for goes_last in [false, true] {
        let variations = table.rows().flatten().filter(|row| layout.is(row, "variation"));
        for row in variations.filter(|row| is_for_any(row, layout) == goes_last) {
            let Some(parent) = by_name.get(&row.code(layout.column(Field::Parent)).to_lowercase())
            else {
                findings.add(row.problem(layout.column(Field::Parent), Cause::NoProduct));
                continue;
            };
            let parent = &parents[*parent];
            // A variation that is switched off is `0`. That of a draft is `-1`, and is wanted.
            if row.code(Column::Status) != "0"
                || builder.drafts[parent.product].edit.status == Some(Status::Draft)
            {
                let added = add_variation(&row, layout, builder, parent);
                builder.tolerate(parent.product, added, findings)?;
            }
        }
    }
    Ok(())
}

fn add_product(row: &Row, layout: &Layout, builder: &mut Builder) -> Result<usize, ImportError> {
    row.check_width()?;
    let [summary, categories, visibility] =
        [Field::Summary, Field::Categories, Field::Visibility].map(|field| layout.column(field));
    let summary = row.sent(summary, description(row))?.filter(|summary| !summary.is_empty());
    let tags = format!("{},{}", row.get(Column::Tags), row.get(categories).replace('>', ","));
    let tags =
        catalog::tags(&tags.replace("\\,", " ")).map_err(|error| row.blame(Column::Tags, error))?;
    let pictures = pictures_in(row, Column::Picture)?;
    let status = match status_in(row, Column::Status)? {
        Some(Status::Published) | None if row.get(visibility).eq_ignore_ascii_case("hidden") => {
            Some(Status::Unlisted)
        }
        status => status,
    };
    let product = builder.add_product(row, status)?;
    builder.add_pictures(product, pictures);
    let edit = &mut builder.drafts[product].edit;
    edit.tags = row.table.column(Column::Tags).or(categories).map(|_| tags);
    if summary.is_some() && edit.description.as_ref().is_none_or(String::is_empty) {
        edit.description = summary;
    }
    Ok(product)
}

fn parent_of(
    row: &Row,
    layout: &Layout,
    builder: &mut Builder,
    product: usize,
) -> Result<Parent, ImportError> {
    let units =
        (!row.get(Column::Stock).is_empty()).then(|| row.units(Column::Stock)).transpose()?;
    let attributes = layout
        .attributes
        .iter()
        .map(|[name, values]| (row.get(*name).to_owned(), list_in(row.get(*values))));
    Ok(Parent {
        product,
        stock: units.map(|units| builder.pool(units)),
        attributes: attributes.collect(),
    })
}

/// Whether it names an attribute and leaves its value open.
fn is_for_any(row: &Row, layout: &Layout) -> bool {
    layout
        .attributes
        .iter()
        .any(|[name, value]| !row.get(*name).is_empty() && row.get(*value).is_empty())
}

fn add_variation(
    row: &Row,
    layout: &Layout,
    builder: &mut Builder,
    parent: &Parent,
) -> Result<(), ImportError> {
    let mut parts = Vec::new();
    for [name, column] in &layout.attributes {
        let (name, value) = (row.get(*name), row.get(*column));
        let place = parent
            .attributes
            .iter()
            .position(|(own, _)| !name.is_empty() && own.to_lowercase() == name.to_lowercase());
        let values = match place
            .map(|place| &parent.attributes[place].1)
            .filter(|values| !values.is_empty())
        {
            _ if !value.is_empty() => vec![value.replace("\\,", ",")],
            Some(values) => values.clone(),
            None if name.is_empty() => continue,
            None => return Err(row.blame(*column, FieldError::Missing)),
        };
        parts.push((place, name, values));
    }
    parts.sort_by_key(|(place, ..)| *place);
    let edit = &mut builder.drafts[parent.product].edit;
    let names = single_line(MAX_TITLE_CHARS)(&joined(parts.iter().map(|(_, name, _)| *name)));
    edit.option_names = names.ok().filter(|names| !names.is_empty());
    let mut options = combinations(&Vec::from_iter(parts.into_iter().map(|(.., values)| values)));
    if is_for_any(row, layout) {
        options.retain(|option| edit.variants.iter().all(|variant| variant.option != *option));
    }
    add_variants(row, layout, builder, parent, &options)
}

fn add_variants(
    row: &Row,
    layout: &Layout,
    builder: &mut Builder,
    parent: &Parent,
    options: &[String],
) -> Result<(), ImportError> {
    row.check_width()?;
    let (price, pictures) =
        (price_today(row, layout, builder)?, pictures_in(row, Column::Picture)?);
    let stock = match (row.get(Column::Stock), parent.stock) {
        ("" | "parent", _) if yes_or_no(row, layout.column(Field::InStock)) == Some(false) => {
            Stock::Counted(0)
        }
        ("" | "parent", Some(shared)) => shared,
        ("", None) if row.table.column(Column::Stock).is_some() => Stock::Uncounted(false),
        ("" | "parent", None) => Stock::Unknown,
        _ if options.len() == 1 => Stock::Counted(row.units(Column::Stock)?),
        _ => builder.pool(row.units(Column::Stock)?),
    };
    let sku = row.table.column(Column::Sku).map(|_| row.get(Column::Sku));
    let picture = row.table.column(Column::Picture).filter(|_| layout.is(row, "variation"));
    let picture = picture.map(|_| pictures.first().cloned().unwrap_or_default());
    for option in options {
        builder.add_variant(
            parent.product,
            row,
            Offer { option, sku, price, stock, picture: picture.clone() },
        )?;
    }
    builder.add_pictures(parent.product, pictures);
    Ok(())
}

fn price_today(row: &Row, layout: &Layout, builder: &Builder) -> Result<Money, ImportError> {
    let today = builder.context.now.date();
    let day = |field| match (row.get(layout.column(field)), layout.column(field)) {
        ("", _) => Ok(today),
        (text, column) => Written::parse(text, builder.options.dates)
            .map(|written| written.wall.date())
            .map_err(|cause| row.problem(column, cause)),
    };
    let is_on_sale = !row.get(Column::SalePrice).is_empty()
        && (day(Field::SaleStarts)?..=day(Field::SaleEnds)?).contains(&today);
    row.price(if is_on_sale { Column::SalePrice } else { Column::Price }, &builder.context.currency)
}
