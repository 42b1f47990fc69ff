//! Prize draws: a set of prizes, popped at random until it is empty or its time is up.

use std::cmp::Reverse;

use futures::future::try_join_all;
use model::id::{OperationId, PoolId, ShopperId};
use model::prize::{Drawn, MAX_OPEN_POOLS, Pool};
use model::refusal::Refusal;

use crate::script::{Script, json, script};
use crate::{Outcome, Store, StoreError, limit, random_token};

static CREATE: Script = script!("create.lua");
static DRAW: Script = script!("draw.lua");
static END: Script = script!("end.lua");

const SHOWN: usize = 20;

impl Store {
    /// Sets its prizes aside. Repeating it with the same id changes nothing.
    pub async fn create_pool(&self, pool: &Pool) -> Outcome<()> {
        self.till(&CREATE, (json(pool), MAX_OPEN_POOLS)).outcome().await
    }

    pub async fn end_pool(&self, id: &PoolId) -> Outcome<()> {
        self.till(&END, id.as_str()).outcome().await
    }

    pub async fn draw_prize(
        &self,
        shopper: &ShopperId,
        pool: &PoolId,
        op: &OperationId,
    ) -> Outcome<Drawn> {
        let (order, limits) =
            ((random_token(), random_token()), self.limit_on(shopper, limit::REWARDS));
        self.till_replicated(
            &DRAW,
            (shopper.as_str(), pool.as_str(), op.as_str(), order, limits, self.network()),
        )
        .outcome()
        .await
    }

    pub async fn pool(&self, id: &PoolId) -> Outcome<Pool> {
        let stored: Option<String> =
            self.connection.send(redis::cmd("GET").arg(self.keys.till.pool(id))).await?;
        let pool = stored.as_deref().map(serde_json::from_str::<Pool>).transpose()?;
        let as_of_now =
            |pool: Pool| Pool { is_over: pool.is_over || pool.ends_at <= self.now(), ..pool };
        Ok(pool.map(as_of_now).ok_or(Refusal::not_found("pool")))
    }

    /// The first to end comes first.
    pub async fn open_pools(&self) -> Result<Vec<Pool>, StoreError> {
        let range = (
            self.keys.till.open_pools(),
            self.now(),
            "+inf",
            "BYSCORE",
            "LIMIT",
            0,
            MAX_OPEN_POOLS,
        );
        let ids: Vec<String> = self.connection.send(redis::cmd("ZRANGE").arg(range)).await?;
        self.pools(ids.into_iter().map(PoolId::trusted).collect()).await
    }

    /// Ended ones too, newest first.
    pub async fn latest_pools(&self) -> Result<Vec<Pool>, StoreError> {
        self.pools(self.connection.newest(&self.keys.till.pools(), SHOWN).await?).await
    }

    async fn pools(&self, ids: Vec<PoolId>) -> Result<Vec<Pool>, StoreError> {
        Ok(try_join_all(ids.iter().map(|id| self.pool(id))).await?.into_iter().flatten().collect())
    }

    /// The count in Redis is below zero while a ticket that was earned twice is still owed.
    pub async fn prize_tickets(&self, shopper: &ShopperId) -> Result<i64, StoreError> {
        let field = (self.keys.till.prize_tickets(), shopper.as_str());
        Ok(self
            .connection
            .send::<Option<i64>>(redis::cmd("HGET").arg(field))
            .await?
            .unwrap_or(0)
            .max(0))
    }

    /// The latest, newest first.
    pub async fn prizes_drawn(&self, shopper: &ShopperId) -> Result<Vec<Drawn>, StoreError> {
        let mut drawn: Vec<Drawn> =
            self.connection.newest(&self.keys.till.prizes_drawn(shopper), SHOWN).await?;
        drawn.sort_by_key(|drawn| Reverse(drawn.at));
        Ok(drawn)
    }
}
