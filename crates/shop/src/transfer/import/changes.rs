//! What importing a product would do to the one that the shop has.

use std::collections::HashMap;

use model::catalog::{Product, ProductEdit, Variant, VariantEdit, share_out};
use model::import::{Column, Difference, Sample};
use model::money::Currency;

const SHOWN_CHARS: usize = 60;
const MAX_DIFFERENCES: usize = 20;

/// The variants that a row is about, as `catalog/price.lua` will match them. Without an option it may be all.
pub fn stored_for<'a>(
    edit: &ProductEdit,
    row: &VariantEdit,
    stored: &'a [Variant],
) -> &'a [Variant] {
    let is_unclaimed =
        |variant: &Variant| edit.variants.iter().all(|other| other.option != variant.option);
    let by_option = stored.iter().position(|variant| variant.option == row.option);
    let by_sku = || {
        stored.iter().position(|own| {
            !own.sku.is_empty() && Some(&own.sku) == row.sku.as_ref() && is_unclaimed(own)
        })
    };
    // A product that gains options keeps its stock, as the first of them.
    let bare = || {
        stored
            .iter()
            .position(|variant| variant.option.is_empty() && row.option == edit.variants[0].option)
    };
    match by_option.or_else(bare).or_else(by_sku) {
        Some(place) => &stored[place..=place],
        None if row.option.is_empty() => stored,
        None => &[],
    }
}

/// Leaves the stock of existing variants alone unless it is to be reset, and takes the file's order
/// if the file has them all. Fails with the units that are reserved, if the file has fewer.
pub fn fit(edit: &mut ProductEdit, stored: &[Variant], resets_stock: bool) -> Result<(), i64> {
    let matches = Vec::from_iter(edit.variants.iter().map(|row| stored_for(edit, row, stored)));
    let has_all = matches.iter().filter(|found| found.len() == 1).count() == stored.len();
    share_what_is_left(&mut edit.variants, &matches, stored, resets_stock);
    for ((position, row), found) in (1..).zip(&mut edit.variants).zip(matches) {
        row.position = has_all.then_some(position);
        match found {
            [] => {}
            [only] if row.resets_stock && row.stock < only.reserved => return Err(only.reserved),
            [_] if resets_stock => {}
            _ => (row.counted, row.resets_stock) = (None, false),
        }
    }
    Ok(())
}

/// The rows whose stock is set get only what is left of a figure that they share, after the variants
/// that keep theirs. Where the figure is the whole product's, those that the file lacks count too.
fn share_what_is_left(
    rows: &mut [VariantEdit],
    matches: &[&[Variant]],
    stored: &[Variant],
    resets_stock: bool,
) {
    let units = |variants: &[Variant]| -> i64 {
        let counted = variants.iter().filter(|variant| !variant.is_uncounted);
        counted.map(|variant| variant.available + variant.reserved).sum()
    };
    let lacked = match rows.iter().all(|row| row.pool == rows[0].pool) {
        true => units(stored) - matches.iter().map(|found| units(found)).sum::<i64>(),
        false => 0,
    };
    let mut pools = HashMap::<_, (i64, Vec<_>)>::new();
    for (row, found) in rows.iter_mut().zip(matches).filter(|(row, _)| row.pool.is_some()) {
        let (left, to_set) = pools.entry(row.pool).or_insert((-lacked, Vec::new()));
        *left += row.stock;
        match found.is_empty() || resets_stock {
            true => to_set.push(row),
            false => *left -= units(found),
        }
    }
    pools.into_values().for_each(|(left, to_set)| share_out(left.max(0), to_set));
}

/// Its first variant, with the stock that it will have.
pub fn sample(edit: &ProductEdit, stored: &[Variant]) -> Sample {
    let row = &edit.variants[0];
    let found = stored_for(edit, row, stored);
    let is_kept = !found.is_empty() && row.counted.is_none();
    Sample {
        title: edit.title.clone(),
        detail: row.option.clone(),
        money: row.price,
        units: if is_kept {
            found.iter().map(|variant| variant.available + variant.reserved).sum()
        } else {
            row.stock
        },
        is_kept,
        is_uncounted: if is_kept {
            found.iter().any(|variant| variant.is_uncounted)
        } else {
            row.counted == Some(false)
        },
    }
}

pub fn differences(edit: &ProductEdit, stored: &Product, currency: &Currency) -> Vec<Difference> {
    let mut all = Vec::new();
    let mut compare = |column, option: &str, reserved, from: String, to: Option<String>| {
        if let Some(to) = to.filter(|to| *to != from && all.len() < MAX_DIFFERENCES) {
            let [from, to] = shortened([from, to]);
            all.push(Difference { column, option: option.into(), from, to, reserved });
        }
    };
    let [tags, pictures] =
        [&edit.tags, &edit.pictures].map(|list| list.as_ref().map(|list| list.join(", ")));
    let lines = |alts: &Vec<(String, String)>| {
        alts.iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(picture, text)| format!("{picture}\t{text}\n"))
            .collect()
    };
    let alts = edit.alts.as_ref().map(lines);
    for (column, from, to) in [
        (Column::Title, stored.title.clone(), Some(edit.title.clone())),
        (Column::TitleZh, stored.title_zh.clone(), edit.title_zh.clone()),
        (
            Column::Status,
            stored.status.as_str().into(),
            edit.status.map(|status| status.as_str().into()),
        ),
        (Column::Description, stored.description.clone(), edit.description.clone()),
        (Column::DescriptionZh, stored.description_zh.clone(), edit.description_zh.clone()),
        (Column::Tags, stored.tags.join(", "), tags),
        (Column::Picture, stored.pictures.join(", "), pictures),
        (Column::Tax, stored.tax.as_str().into(), edit.tax.map(|class| class.as_str().into())),
        (Column::OptionNames, stored.option_names.clone(), edit.option_names.clone()),
        (Column::OptionNames, stored.option_names_zh.clone(), edit.option_names_zh.clone()),
        (Column::Alts, stored.alts_by_address(), alts),
    ] {
        compare(column, "", 0, from, to);
    }
    for row in &edit.variants {
        let found = stored_for(edit, row, &stored.variants);
        if found.is_empty() {
            compare(Column::Option, "", 0, String::new(), Some(row.option.clone()));
        }
        for variant @ Variant { option, reserved, .. } in found {
            compare(
                Column::Price,
                option,
                0,
                currency.format(variant.price),
                Some(currency.format(row.price)),
            );
            if found.len() == 1 {
                let units = |is_counted: bool, units: i64| {
                    if is_counted { units.to_string() } else { "∞".into() }
                };
                let stock = units(!variant.is_uncounted, variant.available + reserved);
                compare(
                    Column::Stock,
                    option,
                    *reserved,
                    stock,
                    row.counted.map(|counted| units(counted, row.stock)),
                );
                compare(
                    Column::Option,
                    "",
                    0,
                    option.clone(),
                    Some(row.option.clone()).filter(|new| !new.is_empty()),
                );
                compare(
                    Column::OptionZh,
                    option,
                    0,
                    variant.option_zh.clone(),
                    row.option_zh.clone(),
                );
                compare(Column::Sku, option, 0, variant.sku.clone(), row.sku.clone());
                compare(Column::Picture, option, 0, variant.picture.clone(), row.picture.clone());
            }
        }
    }
    all
}

/// Long texts are shown from just before where they begin to differ.
fn shortened(texts: [String; 2]) -> [String; 2] {
    let same = texts[0].chars().zip(texts[1].chars()).take_while(|(a, b)| a == b).count();
    let skip = if same < SHOWN_CHARS { 0 } else { same - SHOWN_CHARS / 3 };
    texts.map(|text| {
        let shown: String = text
            .chars()
            .skip(skip)
            .take(SHOWN_CHARS)
            .map(|c| if c == '\n' { ' ' } else { c })
            .collect();
        let dots = |is_cut| if is_cut { "…" } else { "" };
        format!("{}{shown}{}", dots(skip > 0), dots(text.chars().count() > skip + SHOWN_CHARS))
    })
}
