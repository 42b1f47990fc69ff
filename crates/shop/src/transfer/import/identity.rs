//! Which of the shop's products each one in a file is. Two are never taken for one.

use std::collections::{BTreeSet, HashMap, HashSet};

use import::{Draft, Findings};
use model::catalog::Product;
use model::id::Handle;
use model::import::{Cause, ImportError};
use store::catalog::Entry;

/// What people type where there is no SKU.
const NO_SKU: [&str; 8] = ["", "-", "–", "0", "n/a", "na", "none", "?"];

/// The shop's products whose title is not enough to know them by, since it or the file has that twice.
pub fn namesakes<'a>(drafts: &[Draft], index: &'a [Entry]) -> Vec<&'a Handle> {
    let mut counts = HashMap::<_, [usize; 2]>::new();
    for draft in drafts.iter().filter(|draft| !draft.has_own_handle) {
        counts.entry(draft.edit.title.to_lowercase()).or_default()[0] += 1;
    }
    for entry in index {
        counts.entry(entry.title.to_lowercase()).or_default()[1] += 1;
    }
    let is_in_doubt =
        |entry: &&Entry| matches!(counts[&entry.title.to_lowercase()], [(2..), _] | [1, (2..)]);
    index.iter().filter(is_in_doubt).map(|entry| &entry.handle).collect()
}

/// In a file without handles, a product is known by a SKU, or else by its title. Any other is new,
/// and gets a handle that no product has.
pub fn match_to_stored(
    drafts: &mut Vec<Draft>,
    index: &[Entry],
    namesakes: &[Product],
    findings: &mut Findings,
) {
    let stored: HashMap<_, _> = index.iter().map(|entry| (&entry.handle, entry)).collect();
    let in_doubt: HashSet<_> = namesakes.iter().map(|product| &product.handle).collect();
    let (by_sku, by_title) = (
        owners(index, |entry| &entry.skus),
        owners(index, |entry| std::slice::from_ref(&entry.title)),
    );
    let mut uses = HashMap::<_, usize>::new();
    drafts.iter().flat_map(skus).for_each(|sku| *uses.entry(sku).or_default() += 1);
    let sku_owner = |draft: &Draft| {
        skus(draft).into_iter().filter(|sku| uses[sku] == 1).find_map(|sku| *by_sku.get(&sku)?)
    };
    let is_stray_variant = |draft: &mut Draft| {
        let has_no_option = !draft.has_own_handle && draft.edit.variants[0].option.is_empty();
        has_no_option && sku_owner(draft).is_some_and(|owner| owner.skus.len() > 1)
    };
    for draft in drafts.extract_if(.., is_stray_variant) {
        let value = draft.edit.variants[0].sku.clone().unwrap_or_default();
        findings.add(ImportError { line: draft.line, value, ..Cause::NeedsOption.into() });
    }

    let (own, mut left): (Vec<_>, Vec<_>) =
        drafts.iter_mut().partition(|draft| draft.has_own_handle);
    let mut taken: HashSet<_> = own.iter().map(|draft| draft.edit.handle.clone()).collect();
    let title_owner = |draft: &Draft| {
        by_title
            .get(&draft.edit.title.to_lowercase())?
            .filter(|owner| !in_doubt.contains(&owner.handle) && may_be(draft, owner))
    };
    for owner_of in [&sku_owner as &dyn Fn(&Draft) -> _, &title_owner] {
        left.retain_mut(|draft| {
            let owner = owner_of(draft).filter(|owner| taken.insert(owner.handle.clone()));
            owner.inspect(|owner| draft.edit.handle = owner.handle.clone()).is_none()
        });
    }
    // `mug` before `mug-2`, so that those that look alike keep their order.
    let mut namesakes = Vec::from_iter(namesakes);
    namesakes.sort_by_key(|product| (product.handle.as_str().len(), product.handle.as_str()));
    for draft in left {
        let is_it = |product: &&Product| {
            looks_like(draft, product)
                && may_be(draft, stored[&product.handle])
                && taken.insert(product.handle.clone())
        };
        draft.edit.handle = match namesakes.iter().position(is_it) {
            Some(place) => namesakes.remove(place).handle.clone(),
            None => first_free(&draft.edit.handle, |handle| {
                !stored.contains_key(handle) && taken.insert(handle.clone())
            }),
        };
    }
}

/// It, or else it with `-2`, `-3` and so on.
pub fn first_free(wanted: &Handle, mut is_free: impl FnMut(&Handle) -> bool) -> Handle {
    let (mut handle, mut number) = (wanted.clone(), 1);
    while !is_free(&handle) {
        number += 1;
        handle = Handle::trusted(format!("{:.240}-{number}", wanted.as_str()));
    }
    handle
}

fn looks_like(Draft { edit, .. }: &Draft, product: &Product) -> bool {
    match &edit.pictures {
        Some(own) if !own.is_empty() && !product.pictures.is_empty() => {
            own.iter().any(|picture| product.pictures.contains(picture))
        }
        _ => edit.description.as_ref().is_none_or(|own| *own == product.description),
    }
}

/// With one title, they are still two if their SKUs differ, unless the file is adding variants.
fn may_be(draft: &Draft, entry: &Entry) -> bool {
    let (own, stored) = (skus(draft), meant(entry.skus.iter()));
    let differ = !own.is_empty()
        && !stored.is_empty()
        && own.is_disjoint(&stored)
        && draft.edit.variants[0].option.is_empty();
    entry.title.to_lowercase() == draft.edit.title.to_lowercase() && !differ
}

fn skus(draft: &Draft) -> BTreeSet<String> {
    meant(draft.edit.variants.iter().filter_map(|variant| variant.sku.as_ref()))
}

fn meant<'a>(skus: impl Iterator<Item = &'a String>) -> BTreeSet<String> {
    skus.map(|sku| sku.to_lowercase()).filter(|sku| !NO_SKU.contains(&sku.as_str())).collect()
}

/// Names in lower case, to their product, or to `None` if several products share one.
fn owners(index: &[Entry], names: fn(&Entry) -> &[String]) -> HashMap<String, Option<&Entry>> {
    let mut owners = HashMap::new();
    for (entry, name) in
        index.iter().flat_map(|entry| names(entry).iter().map(move |name| (entry, name)))
    {
        owners
            .entry(name.to_lowercase())
            .or_insert(Some(entry))
            .take_if(|owner| owner.handle != entry.handle);
    }
    owners
}
