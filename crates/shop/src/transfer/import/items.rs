//! Which product each code in a file of sales is.

use std::collections::{HashMap, HashSet};

use import::{Findings, Item};
use model::catalog::{MAX_VARIANTS, ProductEdit, VariantEdit};
use model::id::Handle;
use model::import::{Cause, MAX_PRODUCTS, Options};
use store::catalog::Entry;

use super::identity::first_free;

/// Shopify names a line `Title - Variant`.
const BEFORE_VARIANT: &str = " - ";

/// By SKU, title or handle. Also gives the products to create, each with its line.
pub fn resolve(
    items: &[Item],
    index: &[Entry],
    options: &Options,
    findings: &mut Findings,
) -> (Vec<Option<Handle>>, Vec<(u64, ProductEdit)>) {
    // Later ones win, so the oldest product has a shared SKU or title.
    let titles: HashMap<_, _> =
        index.iter().map(|entry| (entry.title.to_lowercase(), &entry.handle)).collect();
    let skus = index
        .iter()
        .flat_map(|entry| entry.skus.iter().map(|sku| (sku.to_lowercase(), &entry.handle)));
    let (skus, mut taken): (HashMap<_, _>, HashSet<_>) =
        (skus.collect(), index.iter().map(|entry| entry.handle.clone()).collect());
    let find = |item: &Item| {
        let (code, title) = (item.code.to_lowercase(), item.title.to_lowercase());
        let by_name = skus
            .get(&code)
            .or(skus.get(code.trim_end_matches(".0")))
            .or(titles.get(&code))
            .copied();
        let by_handle = || taken.get(&Handle::parse(&code.replace(' ', "-")).ok()?);
        let by_start = || {
            title
                .rmatch_indices(BEFORE_VARIANT)
                .find_map(|(at, _)| titles.get(&title[..at]).copied())
        };
        by_name.or_else(by_handle).or_else(by_start).cloned()
    };
    let mut handles: Vec<_> = items.iter().map(find).collect();

    let mut created = Vec::new();
    for group in grouped(items, &handles) {
        let (first, edit) =
            (&items[group[0]], product_of(items, &group).filter(|_| options.create_products));
        let Some(mut edit) = edit else {
            group.iter().for_each(|item| {
                findings.add_for(items[*item].rows, items[*item].if_unknown.clone())
            });
            continue;
        };
        edit.handle = first_free(&edit.handle, |handle| taken.insert(handle.clone()));
        group.iter().for_each(|item| handles[*item] = Some(edit.handle.clone()));
        created.push((first.if_unknown.line, edit));
    }
    if created.len() > MAX_PRODUCTS {
        findings.add(Cause::TooManyRows(MAX_PRODUCTS).into());
    }
    (handles, created)
}

fn title_and_option(item: &Item) -> Option<(&str, &str)> {
    item.title.rsplit_once(BEFORE_VARIANT).filter(|_| item.is_named_with_variant)
}

/// The places of the unknown items, with those that are variants of one product together.
fn grouped(items: &[Item], handles: &[Option<Handle>]) -> Vec<Vec<usize>> {
    let (mut groups, mut by_title) = (Vec::<Vec<usize>>::new(), HashMap::new());
    for (place, item) in items.iter().enumerate().filter(|(place, _)| handles[*place].is_none()) {
        let title = title_and_option(item).map(|(title, _)| title.to_lowercase());
        match title.map(|title| *by_title.entry(title).or_insert(groups.len())) {
            Some(group) if group < groups.len() => groups[group].push(place),
            _ => groups.push(vec![place]),
        }
    }
    groups
}

/// With no stock. It is published, so that it shows on the boards.
fn product_of(items: &[Item], group: &[usize]) -> Option<ProductEdit> {
    let first = &items[group[0]];
    let is_split = group.len() > 1 || !first.has_sku;
    let parts = |item| title_and_option(item).filter(|_| is_split).unwrap_or((&item.title, ""));
    let handle = Handle::from_words(if is_split { parts(first).0 } else { &first.code }).ok()?;
    let mut edit = ProductEdit::new(handle, parts(first).0.to_owned());
    for item in group.iter().take(MAX_VARIANTS).map(|place| &items[*place]) {
        let (option, sku) = (parts(item).1.to_owned(), item.has_sku.then(|| item.code.clone()));
        if edit.variants.iter().all(|variant| variant.option != option) {
            edit.variants.push(VariantEdit {
                option,
                sku,
                price: if item.is_foreign { 0 } else { item.price },
                ..VariantEdit::default()
            });
        }
    }
    Some(edit)
}
