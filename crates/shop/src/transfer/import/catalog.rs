use std::collections::{HashMap, HashSet};

use bytes::Bytes;
use import::{Draft, Findings, SAMPLE_ROWS, read_catalog};
use model::catalog::{Status, Variant};
use model::id::Handle;
use model::import::{Cause, ImportError, Options, Sample};
use store::catalog::Entry;

use super::Progress;
use crate::error::blocking;
use crate::{Error, Shop};

impl Shop {
    pub(super) async fn import_catalog(
        &self,
        file: Bytes,
        options: Options,
        progress: Progress<'_>,
    ) -> Result<Findings, Error> {
        let (context, asked) = (self.context(), options.clone());
        let (mut findings, mut drafts) =
            blocking(move || read_catalog(&file, &asked, &context)).await?;
        let index = self.store.catalog_index().await?;
        match_to_stored(&mut drafts, &index, &mut findings);

        let stored: HashMap<_, _> =
            index.iter().map(|entry| (&entry.handle, entry.status)).collect();
        let report = &mut findings.report;
        for Draft { edit, .. } in &drafts {
            let before = stored.get(&edit.handle).copied();
            report.products += 1;
            report.new_products += usize::from(before.is_none());
            report.variants += edit.variants.len();
            report.published +=
                usize::from(edit.status.or(before).unwrap_or_default() == Status::Published);
        }
        for draft in drafts.iter().take(SAMPLE_ROWS) {
            let stored = self.store.any_product(&draft.edit.handle).await?;
            report
                .sample
                .push(sample(draft, &stored.map(|stored| stored.variants).unwrap_or_default()));
        }
        if findings.conclude(&options) {
            // The shop lists the newest first, so the file's first product goes in last.
            let edits = drafts.into_iter().rev().map(|draft| (draft.line, draft.edit)).collect();
            self.write_products(edits, &mut findings, progress).await?;
            findings.report.written = true;
            findings.conclude(&options);
        }
        Ok(findings)
    }
}

/// With the stock that the variant will have. It is matched as `catalog/price.lua` will match it.
fn sample(draft: &Draft, stored: &[Variant]) -> Sample {
    let edit = &draft.edit.variants[0];
    let named = |option: &str| stored.iter().find(|variant| variant.option == option);
    let by_sku = stored.iter().find(|v| !v.sku.is_empty() && Some(&v.sku) == edit.sku.as_ref());
    let kept = match named(&edit.option).or(named("")).or(by_sku) {
        Some(variant) => (!edit.resets_stock).then_some(variant.available),
        None if !edit.option.is_empty() || stored.is_empty() => None,
        None if stored.len() == 1 && edit.resets_stock => None,
        None => Some(stored.iter().map(|variant| variant.available).sum()),
    };
    Sample { units: kept.unwrap_or(edit.stock), is_kept: kept.is_some(), ..draft.sample() }
}

/// In a file without handles, a product is known by a SKU, or else by its title. Any other keeps the
/// handle that its title gave it, unless that is plainly another product's.
fn match_to_stored(drafts: &mut Vec<Draft>, index: &[Entry], findings: &mut Findings) {
    let (by_sku, by_title) = (
        owners(index, |entry| &entry.skus),
        owners(index, |entry| std::slice::from_ref(&entry.title)),
    );
    let sku_owner = |draft: &Draft| skus(draft).find_map(|sku| *by_sku.get(&sku.to_lowercase())?);
    let is_stray_variant = |draft: &mut Draft| {
        let has_no_option = !draft.has_own_handle && draft.edit.variants[0].option.is_empty();
        has_no_option && sku_owner(draft).is_some_and(|owner| owner.skus.len() > 1)
    };
    for draft in drafts.extract_if(.., is_stray_variant) {
        findings.add(ImportError {
            line: draft.line,
            value: skus(&draft).cloned().collect(),
            ..Cause::NeedsOption.into()
        });
    }

    let (own, mut left): (Vec<_>, Vec<_>) =
        drafts.iter_mut().partition(|draft| draft.has_own_handle);
    let mut taken: HashSet<_> = own.iter().map(|draft| draft.edit.handle.clone()).collect();
    let title_owner = |draft: &Draft| *by_title.get(&draft.edit.title.to_lowercase())?;
    for owner_of in [&sku_owner as &dyn Fn(&Draft) -> _, &title_owner] {
        left.retain_mut(|draft| {
            let owner = owner_of(draft).filter(|owner| taken.insert(owner.handle.clone()));
            owner.inspect(|owner| draft.edit.handle = owner.handle.clone()).is_none()
        });
    }
    let stored: HashMap<_, _> = index.iter().map(|entry| (&entry.handle, entry)).collect();
    for draft in left {
        let has_other_skus = |entry: &&Entry| {
            !entry.skus.is_empty()
                && skus(draft).count() > 0
                && !skus(draft).any(|sku| entry.skus.contains(sku))
        };
        let (mut handle, mut number) = (draft.edit.handle.clone(), 1);
        while stored.get(&handle).is_some_and(has_other_skus) || !taken.insert(handle.clone()) {
            number += 1;
            handle = Handle::trusted(format!("{:.240}-{number}", draft.edit.handle.as_str()));
        }
        draft.edit.handle = handle;
    }
}

fn skus(draft: &Draft) -> impl Iterator<Item = &String> {
    draft
        .edit
        .variants
        .iter()
        .filter_map(|variant| variant.sku.as_ref())
        .filter(|sku| !sku.is_empty())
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
