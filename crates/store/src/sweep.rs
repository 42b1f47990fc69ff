//! Acting on deadlines. Any server may, at any time. Each sweep returns what it had to put off.

use model::Millis;
use serde::Deserialize;

use crate::script::Script;
use crate::{Store, StoreError};

#[derive(Deserialize)]
struct Swept {
    now: Millis,
    was_due: bool,
    failure: Option<String>,
}

impl Store {
    /// Runs a script that ends in `sweep_next`, until nothing is due.
    pub(crate) async fn sweep_with(&self, script: &Script) -> Result<Vec<String>, StoreError> {
        let mut failures = Vec::new();
        loop {
            let swept =
                self.on_today(|today| self.till(script, (today, self.share_scale()))).await?;
            let Swept { now, was_due, failure } =
                swept.map_err(|refusal| StoreError::Unreadable(format!("{refusal:?}")))?;
            self.clock.observe(now);
            failures.extend(failure);
            if !was_due {
                return Ok(failures);
            }
        }
    }
}
