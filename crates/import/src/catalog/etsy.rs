//! A row for each listing, with one price and one quantity, and its variations' values in lists.

use model::import::{Column, ImportError, Note};

use super::builder::{Builder, Offer, Stock};
use super::cells::{combinations, joined, list_in, pictures_in};
use crate::Findings;
use crate::row::Row;
use crate::table::Table;

const MAX_IMAGES: usize = 20;

struct Layout {
    images: Vec<Option<usize>>,
    /// The columns of each one's type, name and values.
    variations: [[Option<usize>; 3]; 3],
}

pub(super) fn read(
    table: &Table,
    builder: &mut Builder,
    findings: &mut Findings,
) -> Result<(), ImportError> {
    let layout = Layout {
        images: (1..=MAX_IMAGES).map(|n| table.find(&format!("image{n}"))).collect(),
        variations: [1, 2, 3].map(|n| {
            ["type", "name", "values"].map(|part| table.find(&format!("variation{n}{part}")))
        }),
    };
    for row in table.rows() {
        let row = row?;
        if let Some(product) =
            findings.tolerate(row.check_width().and_then(|()| builder.add_product(&row, None)))?
        {
            let added = add_listing(&row, &layout, builder, product);
            builder.tolerate(product, added, findings)?;
        }
    }
    let with_variants = builder.drafts.iter().filter(|draft| draft.edit.variants.len() > 1).count();
    findings
        .report
        .notes
        .extend((with_variants > 0).then_some(Note::OnePriceForVariants(with_variants)));
    Ok(())
}

fn add_listing(
    row: &Row,
    layout: &Layout,
    builder: &mut Builder,
    product: usize,
) -> Result<(), ImportError> {
    for column in &layout.images {
        builder.add_pictures(product, pictures_in(row, *column)?);
    }
    let edit = &mut builder.drafts[product].edit;
    edit.tags.iter_mut().flatten().for_each(|tag| *tag = tag.replace('_', " "));
    let names =
        layout.variations.map(
            |[kind, name, _]| if row.get(name).is_empty() { row.get(kind) } else { row.get(name) },
        );
    edit.option_names = Some(joined(names));

    let options = combinations(&layout.variations.map(|[.., values]| list_in(row.get(values))));
    let (price, skus) =
        (row.price(Column::Price, &builder.context.currency)?, list_in(row.get(Column::Sku)));
    let stock = if row.get(Column::Stock).is_empty() {
        Stock::Unknown
    } else {
        builder.pool(row.units(Column::Stock)?)
    };
    for (place, option) in options.iter().enumerate() {
        // Fewer than there are variants could be anyone's.
        let sku = if skus.len() == options.len() {
            skus.get(place)
        } else {
            skus.first().filter(|_| skus.len() == 1)
        };
        builder.add_variant(
            product,
            row,
            Offer { option, sku: sku.map(String::as_str), price, stock, picture: None },
        )?;
    }
    Ok(())
}
