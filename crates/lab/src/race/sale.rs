//! The smallest sale there is: a count of what is left, and a list of who got the rest.

use redis::{AsyncCommands, Pipeline, RedisResult};

use crate::sandbox::{KEEP_SECONDS, Redis, Sandbox};

pub struct Sale {
    pub stock: String,
    pub winners: String,
    pub lock: String,
}

impl Sale {
    pub async fn open(sandbox: &Sandbox, redis: &mut Redis, units: i64) -> RedisResult<Self> {
        let [stock, winners, lock] = ["stock", "winners", "lock"].map(|name| sandbox.key(name));
        redis::cmd("SET").arg((&stock, units, "EX", KEEP_SECONDS)).exec_async(redis).await?;
        Ok(Self { stock, winners, lock })
    }

    pub async fn left(&self, redis: &mut Redis) -> RedisResult<i64> {
        redis.get(&self.stock).await
    }

    /// The writes that sell a unit. They are right only if `left` is still true when they arrive.
    pub fn sell(&self, buyer: i64, left: i64) -> Pipeline {
        let mut writes = redis::pipe();
        writes.cmd("SET").arg((&self.stock, left - 1, "EX", KEEP_SECONDS));
        writes.rpush(&self.winners, buyer).expire(&self.winners, KEEP_SECONDS);
        writes
    }

    pub async fn winners(&self, redis: &mut Redis) -> RedisResult<Vec<i64>> {
        redis.lrange(&self.winners, 0, -1).await
    }
}
