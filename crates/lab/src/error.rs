//! What can go wrong. A method that oversells, or an exercise that fails, is a result instead.

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Redis: {0}")]
    Redis(#[from] redis::RedisError),
    #[error("the lab needs a single Redis, not a cluster")]
    Cluster,
    #[error("the experiment took too long, and was stopped")]
    TimedOut,
    #[error("the experiment was interrupted: {0}")]
    Interrupted(#[from] tokio::task::JoinError),
}
