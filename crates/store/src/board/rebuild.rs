//! Putting boards back from the ledger's totals, and handing it the views.

use model::board::Measure;
use model::id::Handle;

use crate::ledger::Position;
use crate::lock::Lock;
use crate::script::{Script, script};
use crate::{Store, StoreError};

static SWAP: Script = script!("swap.lua");

const ROWS_AT_ONCE: usize = 1000;
const ASIDE_KEPT_SECONDS: i64 = 600;
const DAY_KEPT_SECONDS: i64 = 40 * 24 * 3600;

impl Store {
    pub async fn has_board(&self, by: Measure, span: &str) -> Result<bool, StoreError> {
        self.connection.send(redis::cmd("EXISTS").arg(self.keys.board(by, span))).await
    }

    /// It is rebuilt when it is next asked for.
    pub async fn drop_board(&self, by: Measure, span: &str) -> Result<(), StoreError> {
        self.write(redis::cmd("UNLINK").arg(self.keys.board(by, span))).await
    }

    /// Replaces a best-seller board with `totals` as they stood at `position`, and all that has
    /// happened since. Shoppers see the old board until the new one is whole.
    pub async fn rebuild_best_sellers(
        &self,
        lock: &Lock,
        span: &str,
        totals: &[(Handle, i64)],
        mut position: Position,
    ) -> Result<(), StoreError> {
        let aside = format!("aside:{}", lock.token());
        self.drop_board(Measure::Sales, &aside).await?;
        self.raise_scores(
            &self.keys.board(Measure::Sales, &aside),
            totals,
            Some(ASIDE_KEPT_SECONDS),
        )
        .await?;
        loop {
            let args = (lock.token(), span, position.seq, &position.from, self.today().date);
            match self.till(&SWAP, args).outcome().await? {
                Ok(Some(further)) => position = further,
                Ok(None) => return Ok(()),
                Err(_) => return Err(StoreError::LostLock),
            }
        }
    }

    /// Views only grow, so taking the greater of two counts never loses or doubles one.
    pub async fn restore_views(
        &self,
        span: &str,
        totals: &[(Handle, i64)],
    ) -> Result<(), StoreError> {
        let kept = (span != "all").then_some(DAY_KEPT_SECONDS);
        self.raise_scores(&self.keys.board(Measure::Views, span), totals, kept).await?;
        self.drop_board(Measure::Views, &format!("week:{}", self.today().date)).await
    }

    pub async fn views_on(&self, date: &str) -> Result<Vec<(Handle, i64)>, StoreError> {
        let scores = self.connection.scan("ZSCAN", &self.keys.board(Measure::Views, date)).await?;
        let count = |(handle, views): (String, String)| {
            Some((Handle::trusted(handle), views.parse().ok()?))
        };
        Ok(scores.into_iter().filter_map(count).collect())
    }

    async fn raise_scores(
        &self,
        board: &str,
        totals: &[(Handle, i64)],
        kept_seconds: Option<i64>,
    ) -> Result<(), StoreError> {
        for some in totals.chunks(ROWS_AT_ONCE) {
            let rows: Vec<_> =
                some.iter().map(|(handle, score)| (score, handle.as_str())).collect();
            self.write::<()>(redis::cmd("ZADD").arg((board, "GT", rows))).await?;
            if let Some(seconds) = kept_seconds {
                self.write::<()>(redis::cmd("EXPIRE").arg((board, seconds, "NX"))).await?;
            }
        }
        Ok(())
    }
}
