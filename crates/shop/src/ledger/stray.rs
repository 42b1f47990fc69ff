//! Orders that the ledger has and Redis does not, as after restoring an older copy of Redis.

use std::collections::HashSet;
use std::path::Path;

use model::id::OrderId;

use crate::{Error, Shop};

const HEADINGS: [&str; 9] =
    ["id", "number", "day", "state", "paid", "words", "handle", "units", "revenue"];

impl Shop {
    /// Writes what the ledger knows of them to a CSV file, if there are any. Gives how many.
    pub async fn save_stray_orders(&self, file: &Path) -> Result<usize, Error> {
        self.ledger_feed.id().await?;
        let (mut strays, mut after) = (Vec::new(), String::new());
        loop {
            let mut rows = self.ledger_feed.ledger.order_rows(&after).await?;
            let Some(last) = rows.last() else { break };
            after = last.0.clone();
            let ids = Vec::from_iter(rows.iter().map(|row| OrderId::trusted(&row.0)));
            let known: HashSet<_> = self
                .store
                .any_orders(&ids)
                .await?
                .into_iter()
                .map(|order| order.id.to_string())
                .collect();
            rows.retain(|row| !known.contains(&row.0));
            strays.append(&mut rows);
        }
        if !strays.is_empty() {
            strays.sort_by_key(|row| row.1);
            write(file, &strays)?;
        }
        Ok(strays.iter().map(|row| &row.0).collect::<HashSet<_>>().len())
    }
}

fn write(file: &Path, rows: &[ledger::OrderRow]) -> std::io::Result<()> {
    let mut table = csv::Writer::from_writer(std::fs::File::create(file)?);
    table.write_record(HEADINGS)?;
    for (id, number, day, state, paid, words, handle, units, revenue) in rows {
        // The space keeps a spreadsheet from taking a shopper's words for a formula.
        table.serialize((
            id,
            number,
            day,
            state,
            paid,
            format!(" {words}"),
            handle,
            units,
            revenue,
        ))?;
    }
    table.into_inner().map_err(|error| error.into_error())?.sync_all()
}
