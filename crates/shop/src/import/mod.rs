//! Imports. A file is read and checked whole before anything is written, and writing it again
//! changes nothing, so one that was cut short is finished by running it again.

mod catalog;
mod sales;

use bytes::Bytes;
use futures::stream::iter;
use futures::{StreamExt, TryStreamExt};
use import::{Context, Findings};
use model::catalog::ProductEdit;
use model::import::{Cause, Kind, Options, Problem, Report};
use model::refusal::Flaw;
use store::lock::IMPORT;

use crate::{Error, Shop};

/// Enough to share each sync of Redis's file, and few enough that shoppers hardly wait behind them.
const PRODUCTS_AT_ONCE: usize = 32;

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
        let write = |(line, edit): (u64, ProductEdit)| async move {
            self.store.write_product(&edit).await.map(|outcome| (line, edit.title, outcome))
        };
        // One goes alone, since calls that find their script not yet loaded come again in any order.
        let mut edits = edits.into_iter();
        let first = iter(edits.next()).map(write).buffered(1);
        let mut outcomes = first.chain(iter(edits).map(write).buffered(PRODUCTS_AT_ONCE));
        while let Some((line, value, outcome)) = outcomes.try_next().await? {
            // Only together with variants that the shop already has can a product be refused now.
            if let Err(refusal) = outcome {
                let cause = Cause::Flaw(refusal.flaw.unwrap_or(Flaw::Malformed));
                findings.add(Problem {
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
