//! What can go wrong. Being refused is not an error: see [`Outcome`].

use model::refusal::Refusal;

/// The till's answer, yes or no, unless it could not be asked.
pub type Outcome<T> = Result<Result<T, Refusal>, StoreError>;

/// `?` for the refusal inside an [`Outcome`].
#[macro_export]
macro_rules! granted {
    ($answer:expr) => {
        match $answer {
            Ok(value) => value,
            Err(refusal) => return Ok(Err(refusal)),
        }
    };
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("Redis: {0}")]
    Redis(#[from] redis::RedisError),
    /// The call may still have run, which is why every write can be repeated.
    #[error("Redis did not answer in time")]
    TimedOut,
    /// The call may have run, but a failover could undo it.
    #[error("too few of Redis's replicas confirmed in time")]
    NotReplicated,
    #[error("Redis holds something unexpected: {0}")]
    Unreadable(String),
    /// Of a call that several callers were waiting for.
    #[error(transparent)]
    Shared(std::sync::Arc<StoreError>),
    #[error("a lock lapsed before its work was done")]
    LostLock,
    #[error("{0}")]
    Setup(String),
}

impl From<serde_json::Error> for StoreError {
    fn from(error: serde_json::Error) -> Self {
        Self::Unreadable(error.to_string())
    }
}

impl From<redis::ParsingError> for StoreError {
    fn from(error: redis::ParsingError) -> Self {
        Self::Unreadable(error.to_string())
    }
}

impl StoreError {
    /// Whether Redis is away or starting, rather than answering wrongly.
    pub fn is_outage(&self) -> bool {
        match self {
            Self::Redis(error) => {
                error.is_io_error() || error.is_cluster_error() || error.code() == Some("LOADING")
            }
            Self::Shared(error) => error.is_outage(),
            Self::TimedOut | Self::NotReplicated => true,
            Self::Unreadable(_) | Self::LostLock | Self::Setup(_) => false,
        }
    }
}
