//! What was bought together. Every step here reads a bounded run of one index.

use std::collections::BTreeSet;

use model::id::Handle;

use crate::{Ledger, Result};

const LATEST: i64 = 100;
/// A longer order is a wholesaler's, and says little about what goes with what.
const MAX_LINES: usize = 50;

const OF_ORDERS: &str = "
    SELECT (SELECT string_agg(handle, ' ') FROM (
              SELECT handle FROM order_lines WHERE order_id = latest.order_id LIMIT $3) AS lines)
    FROM (SELECT DISTINCT order_number, order_id FROM order_lines
          WHERE handle = $1 AND (SELECT cancelled_seq FROM orders WHERE id = order_id) IS NULL
          ORDER BY order_number DESC, order_id DESC LIMIT $2) AS latest";

/// Jumps from each order to the one before. `DISTINCT` would read all of a huge one's rows.
const OF_HISTORY: &str = "
    WITH RECURSIVE latest (fingerprint, nth) AS (
      SELECT (SELECT fingerprint FROM history WHERE handle = $1 AND units > 0
              ORDER BY day || order_name DESC LIMIT 1), 1
      UNION ALL
      SELECT (SELECT fingerprint FROM history WHERE handle = $1 AND units > 0
                AND day || order_name < (SELECT day || order_name FROM history
                                         WHERE fingerprint = latest.fingerprint)
              ORDER BY day || order_name DESC LIMIT 1), nth + 1
      FROM latest WHERE fingerprint IS NOT NULL AND nth < $2)
    SELECT (SELECT string_agg(handle, ' ') FROM (
              SELECT handle FROM history WHERE units > 0
                AND day || order_name = (SELECT day || order_name FROM history
                                         WHERE fingerprint = latest.fingerprint)
              ORDER BY handle LIMIT $3) AS lines)
    FROM latest WHERE fingerprint IS NOT NULL";

impl Ledger {
    /// The products, this one included, of each of the latest orders that had it: the shop's own,
    /// and then imported ones.
    pub async fn baskets_with(&self, handle: &Handle) -> Result<Vec<Vec<Handle>>> {
        let mut baskets = Vec::new();
        for sql in [OF_ORDERS, OF_HISTORY] {
            let find = sqlx::query_scalar(sql).bind(handle.as_str()).bind(LATEST);
            let found: Vec<String> = find.bind(MAX_LINES as i64 + 1).fetch_all(&self.pool).await?;
            let small = found.iter().filter(|lines| lines.split(' ').count() <= MAX_LINES);
            baskets.extend(small.map(|lines| distinct(lines)));
        }
        Ok(baskets)
    }
}

fn distinct(lines: &str) -> Vec<Handle> {
    BTreeSet::from_iter(lines.split(' ')).into_iter().map(Handle::trusted).collect()
}
