//! Writes many products at once, for an import or the demo.

use futures::stream::{BoxStream, StreamExt, iter};
use model::catalog::ProductEdit;

use crate::{Outcome, Store};

/// Enough to share each sync of Redis's file, and few enough that shoppers hardly wait behind them.
const PRODUCTS_AT_ONCE: usize = 32;

impl Store {
    /// Gives each one's outcome, in the same order. The caller announces the catalog afterwards.
    pub fn write_products(&self, edits: Vec<ProductEdit>) -> BoxStream<'_, Outcome<()>> {
        let write = move |edit: ProductEdit| async move { self.write_product(&edit).await };
        // One goes alone, since calls that find their script not yet loaded come again in any order.
        let mut edits = edits.into_iter();
        let first = iter(edits.next()).then(write);
        first.chain(iter(edits).map(write).buffered(PRODUCTS_AT_ONCE)).boxed()
    }
}
