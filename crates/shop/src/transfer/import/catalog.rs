use std::collections::HashSet;

use bytes::Bytes;
use futures::future::try_join_all;
use futures::{StreamExt, TryStreamExt};
use import::{Draft, Findings, SAMPLE_ROWS, read_catalog};
use model::catalog::{Product, Status};
use model::import::{Cause, Change, ImportError, Options};

use super::identity::{match_to_stored, namesakes};
use super::{Progress, changes};
use crate::error::blocking;
use crate::transfer::pictures::use_copies;
use crate::{Error, Shop};

const READ_AT_ONCE: usize = 32;
const CHANGES_LISTED: usize = 1000;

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
        let (index, copies) = (self.store.catalog_index().await?, self.picture_copies().await?);
        drafts.iter_mut().for_each(|draft| use_copies(&mut draft.edit, &copies));
        let mut alike = Vec::new();
        for some in namesakes(&drafts, &index).chunks(READ_AT_ONCE) {
            let products = try_join_all(some.iter().map(|handle| self.store.any_product(handle)));
            alike.extend(products.await?.into_iter().flatten());
        }
        match_to_stored(&mut drafts, &index, &alike, &mut findings);

        let handles: &HashSet<_> = &index.into_iter().map(|entry| entry.handle).collect();
        let with_stored = |draft: Draft| async move {
            let is_new = !handles.contains(&draft.edit.handle);
            let stored =
                if is_new { None } else { self.store.any_product(&draft.edit.handle).await?.ok() };
            Ok::<_, Error>((draft, stored))
        };
        let (mut pairs, mut edits) = (
            futures::stream::iter(drafts).map(with_stored).buffered(READ_AT_ONCE).boxed(),
            Vec::new(),
        );
        while let Some((mut draft, stored)) = pairs.try_next().await? {
            match self.preview(&mut draft, stored.as_ref(), &options, &mut findings) {
                Ok(()) => edits.push((draft.line, draft.edit)),
                Err(cause) => findings.add(ImportError {
                    line: draft.line,
                    value: draft.edit.title,
                    ..cause.into()
                }),
            }
        }
        if findings.conclude(&options) {
            // The shop lists the newest first, so the file's first product goes in last.
            edits.reverse();
            self.write_products(edits, &mut findings, progress).await?;
            findings.report.written = true;
            findings.conclude(&options);
        }
        Ok(findings)
    }

    fn preview(
        &self,
        Draft { edit, .. }: &mut Draft,
        stored: Option<&Product>,
        options: &Options,
        findings: &mut Findings,
    ) -> Result<(), Cause> {
        let (variants, report) =
            (stored.map_or(&[][..], |stored| &stored.variants), &mut findings.report);
        changes::fit(edit, variants, options.reset_stock).map_err(Cause::Reserved)?;
        report.products += 1;
        report.new_products += usize::from(stored.is_none());
        report.variants += edit.variants.len();
        report.published += usize::from(
            edit.status.or(stored.map(|stored| stored.status)).unwrap_or_default()
                == Status::Published,
        );
        report
            .sample
            .extend((report.products <= SAMPLE_ROWS).then(|| changes::sample(edit, variants)));
        if let Some(stored) = stored {
            let differences = changes::differences(edit, stored, &self.store.settings().currency);
            report.changed_products += usize::from(!differences.is_empty());
            if !differences.is_empty() && report.changes.len() < CHANGES_LISTED {
                report.changes.push(Change { title: stored.title.clone(), differences });
            }
        }
        Ok(())
    }
}
