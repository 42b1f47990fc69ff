//! Imports. A file is read and checked whole before anything is written, and writing it again
//! changes nothing, so one that was cut short is finished by running it again.

mod catalog;
mod changes;
mod identity;
mod items;
mod sales;

use bytes::Bytes;
use futures::TryStreamExt;
use import::{Context, Findings};
use model::catalog::ProductEdit;
use model::import::{Cause, ImportError, Kind, Options, Report};
use model::refusal::FieldError;
use store::lock::IMPORT;

use crate::{Error, Shop};

/// Is told how many are written, and of how many.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

impl Shop {
    pub async fn import(
        &self,
        file: Bytes,
        options: Options,
        progress: Progress<'_>,
    ) -> Result<Report, Error> {
        let lock = self.store.lock(IMPORT).await?;
        let work = async {
            match options.kind {
                Kind::Catalog => self.import_catalog(file, options, progress).await,
                Kind::Sales => self.import_sales(file, options, progress).await,
            }
        };
        let report = self.store.holding(&lock, work).await?.report;
        if report.written {
            self.store.end_demo().await?;
        }
        Ok(report)
    }

    pub(crate) fn context(&self) -> Context {
        Context { currency: self.store.settings().currency.clone(), now: self.store.zoned_now() }
    }

    /// Each comes with its line in the file.
    async fn write_products(
        &self,
        edits: Vec<(u64, ProductEdit)>,
        findings: &mut Findings,
        progress: Progress<'_>,
    ) -> Result<(), Error> {
        let (total, mut written) = (edits.len(), 0);
        let (rows, edits): (Vec<_>, _) =
            edits.into_iter().map(|(line, edit)| ((line, edit.title.clone()), edit)).unzip();
        let mut outcomes = self.store.write_products(edits);
        for (line, value) in rows {
            let outcome = outcomes.try_next().await?.expect("each edit has an outcome");
            // Only together with variants that the shop already has can a product be refused now.
            if let Err(refusal) = outcome {
                let cause = Cause::Invalid(refusal.flaw.unwrap_or(FieldError::Malformed));
                findings.add(ImportError {
                    line,
                    column: refusal.field.unwrap_or_default(),
                    value,
                    cause,
                });
            }
            written += 1;
            progress(written, total);
        }
        self.catalog.forget();
        Ok(self.store.announce_catalog().await?)
    }
}
