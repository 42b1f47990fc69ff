//! A row for each product, and one for each variation, which names its parent by SKU or as `id:N`.

use std::collections::HashMap;

use model::catalog::{self, Status};
use model::import::{Cause, Column, ImportError};

use super::{Builder, Stock, description, joined_option, pictures_in, status_in};
use crate::Findings;
use crate::row::Row;
use crate::table::Table;
use crate::time::Written;

pub(super) struct Columns {
    kind: Option<usize>,
    id: Option<usize>,
    parent: Option<usize>,
    in_stock: Option<usize>,
    summary: Option<usize>,
    categories: Option<usize>,
    sale_price: Option<usize>,
    sale_dates: [Option<usize>; 2],
    attributes: Vec<Option<usize>>,
}

impl Columns {
    /// `None` if the table is not WooCommerce's.
    pub fn of(table: &Table) -> Option<Self> {
        table.find("regularprice regulärerpreis tarifrégulier precionormal 常规售价")?;
        let attribute = |n| {
            table.find(&format!("attribute{n}values attribut{n}werte valeursdelattribut{n} valoresdelatributo{n} 属性{n}值"))
        };
        let kind = table.find("type typ tipo 类型");
        let is_product_type = |row: Row| {
            ["simple", "variable", "variation"].iter().any(|word| has_type(&row, kind, word))
        };
        table.rows().flatten().any(is_product_type).then(|| Self {
            kind,
            id: table.find("id"),
            parent: table.find("parent übergeordnetesprodukt superior 父级"),
            in_stock: table.find("instock vorrätig enstock eninventario 有货"),
            summary: table.find(
                "shortdescription kurzbeschreibung descriptioncourte descripcióncorta 简短描述",
            ),
            categories: table.find("categories kategorien catégories categorías 分类"),
            sale_price: table.find("saleprice angebotspreis tarifpromo preciorebajado 促销价格"),
            sale_dates: ["datesalepricestarts", "datesalepriceends"].map(|name| table.find(name)),
            attributes: (1..).map(attribute).take_while(Option::is_some).collect(),
        })
    }
}

/// A type is a list, such as `simple, downloadable`.
fn has_type(row: &Row, kind: Option<usize>, word: &str) -> bool {
    row.get(kind).split(',').any(|part| part.trim().eq_ignore_ascii_case(word))
}

pub(super) fn read(
    table: &Table,
    columns: &Columns,
    builder: &mut Builder,
    findings: &mut Findings,
) -> Result<(), ImportError> {
    let mut parents = HashMap::new();
    for row in table.rows() {
        let row = row?;
        let is = |word| has_type(&row, columns.kind, word);
        if is("grouped") || is("external") {
            findings.add(row.problem(columns.kind, Cause::Unsupported));
        } else if !is("variation")
            && let Some(product) = findings.tolerate(add_product(&row, columns, builder))?
        {
            if is("variable") {
                let names =
                    [row.get(Column::Sku).to_lowercase(), format!("id:{}", row.get(columns.id))];
                parents.extend(
                    names.into_iter().filter(|name| !name.is_empty()).map(|name| (name, product)),
                );
            } else {
                builder.drafts[product].has_bad_rows =
                    findings.tolerate(add_variant(&row, columns, builder, product, ""))?.is_none();
            }
        }
    }
    for row in table.rows().flatten().filter(|row| has_type(row, columns.kind, "variation")) {
        let Some(&product) = parents.get(&row.get(columns.parent).to_lowercase()) else {
            findings.add(row.problem(columns.parent, Cause::NoProduct));
            continue;
        };
        // A variation that is switched off is `0`. That of a draft is `-1`, and is wanted.
        if row.get(Column::Status) != "0"
            || builder.drafts[product].edit.status != Some(Status::Published)
        {
            let option = joined_option(columns.attributes.iter().map(|column| row.get(*column)))
                .replace("\\,", ",");
            builder.drafts[product].has_bad_rows |=
                findings.tolerate(add_variant(&row, columns, builder, product, &option))?.is_none();
        }
    }
    Ok(())
}

fn add_product(row: &Row, columns: &Columns, builder: &mut Builder) -> Result<usize, ImportError> {
    row.check_width()?;
    let summary = description(row)(row.get(columns.summary))
        .map_err(|error| row.blame(columns.summary, error))?;
    let tags =
        format!("{},{}", row.get(Column::Tags), row.get(columns.categories).replace('>', ","));
    let tags =
        catalog::tags(&tags.replace("\\,", " ")).map_err(|error| row.blame(Column::Tags, error))?;
    let pictures = pictures_in(row)?;
    let product = builder.add_product(row, status_in(row, Column::Status)?)?;
    builder.add_pictures(product, pictures);
    let edit = &mut builder.drafts[product].edit;
    edit.tags = row.table.column(Column::Tags).or(columns.categories).map(|_| tags);
    if !summary.is_empty() && edit.description.as_ref().is_none_or(String::is_empty) {
        edit.description = Some(summary);
    }
    Ok(product)
}

fn add_variant(
    row: &Row,
    columns: &Columns,
    builder: &mut Builder,
    product: usize,
    option: &str,
) -> Result<(), ImportError> {
    row.check_width()?;
    let (currency, today) = (&builder.context.currency, builder.context.now.date());
    let day = |column: Option<usize>| match row.get(column) {
        "" => Ok(today),
        text => Written::parse(text, builder.options.dates)
            .map(|written| written.wall.date())
            .map_err(|cause| row.problem(column, cause)),
    };
    let [starts, ends] = columns.sale_dates;
    let is_on_sale =
        !row.get(columns.sale_price).is_empty() && (day(starts)?..=day(ends)?).contains(&today);
    let price = if is_on_sale {
        row.price(columns.sale_price, currency)
    } else {
        row.price(Column::Price, currency)
    };
    let stock = match row.get(Column::Stock) {
        // One count for all the variations, which cannot be shared out.
        "parent" => Stock::Unknown,
        "" if status_in(row, columns.in_stock)
            .is_ok_and(|status| status != Some(Status::Draft)) =>
        {
            Stock::Uncounted
        }
        "" => Stock::Counted(0),
        _ => Stock::Counted(row.units(Column::Stock)?),
    };
    builder.add_variant(product, row, option, price?, stock)
}
