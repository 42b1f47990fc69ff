//! Writes many products at once, for an import or the demo.

use futures::stream::{BoxStream, StreamExt, TryStreamExt, iter};
use model::catalog::ProductEdit;

use crate::{Outcome, Store};

/// Enough to share each sync of Redis's file, and few enough that shoppers hardly wait behind them.
const PRODUCTS_AT_ONCE: usize = 32;

impl Store {
    /// Gives each one's outcome, in the same order. The caller announces the catalog afterwards.
    pub fn write_products(&self, edits: Vec<ProductEdit>) -> BoxStream<'_, Outcome<()>> {
        let write = move |some: Vec<ProductEdit>| async move { self.write_together(&some).await };
        let written = iter(edits).chunks(PRODUCTS_AT_ONCE).then(write);
        written.map_ok(|outcomes| iter(outcomes).map(Ok)).try_flatten().boxed()
    }
}
