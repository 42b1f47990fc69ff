//! Which of the shop's products each one in a file is. Two are never taken for one.

use std::collections::{BTreeSet, HashMap, HashSet};

use import::{Draft, Findings};
use model::id::Handle;
use model::import::{Cause, ImportError};
use store::catalog::Entry;

/// What people type where there is no SKU.
const NO_SKU: [&str; 8] = ["", "-", "–", "0", "n/a", "na", "none", "?"];

/// In a file without handles, a product is known by a SKU, or else by its title. Any other is new,
/// and gets a handle that no product has.
pub fn match_to_stored(drafts: &mut Vec<Draft>, index: &[Entry], findings: &mut Findings) {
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
        by_title.get(&draft.edit.title.to_lowercase())?.filter(|owner| may_be(draft, owner))
    };
    for owner_of in [&sku_owner as &dyn Fn(&Draft) -> _, &title_owner] {
        left.retain_mut(|draft| {
            let owner = owner_of(draft).filter(|owner| taken.insert(owner.handle.clone()));
            owner.inspect(|owner| draft.edit.handle = owner.handle.clone()).is_none()
        });
    }
    let stored: HashMap<_, _> = index.iter().map(|entry| (&entry.handle, entry)).collect();
    for draft in left {
        let is_free = |handle: &Handle| {
            stored.get(handle).is_none_or(|entry| may_be(draft, entry))
                && taken.insert(handle.clone())
        };
        draft.edit.handle = first_free(&draft.edit.handle, is_free);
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
