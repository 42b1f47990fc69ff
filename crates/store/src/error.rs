//! What can go wrong. Being refused is not an error: see [`Outcome`].

use model::refusal::Refusal;

use crate::migration::FORMAT;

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
    #[error("{}", wrong_format(*.0))]
    WrongFormat(u32),
    #[error(
        "a server of an earlier Stampede is using this shop: stop every one, then start this one \
         again to migrate the data"
    )]
    OldServerRunning,
    /// Redis is set up so that it could lose an order, or cannot take one.
    #[error("{0}")]
    Unsafe(String),
    #[error("{0}")]
    Setup(String),
}

fn wrong_format(format: u32) -> String {
    if format == 0 {
        return "Redis no longer has this shop's data, as when it was flushed or restarted without its files: \
                stop the servers, and restore it as docs/operations.md says under Backups"
            .into();
    }
    let remedy = if format > FORMAT { "run a newer Stampede" } else { "restart this server" };
    format!("this shop's data has format {format}, and this Stampede has {FORMAT}: {remedy}")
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
    /// For each of several callers who were waiting for one call.
    pub(crate) fn shared(error: &std::sync::Arc<Self>) -> Self {
        match **error {
            Self::TimedOut => Self::TimedOut,
            Self::NotReplicated => Self::NotReplicated,
            Self::WrongFormat(format) => Self::WrongFormat(format),
            Self::Redis(ref error) => Self::Redis(error.clone()),
            _ => Self::Shared(error.clone()),
        }
    }

    /// Whether Redis has reached its `maxmemory`, and takes no more.
    pub fn is_full(&self) -> bool {
        matches!(self, Self::Redis(error) if error.code() == Some("OOM"))
    }

    /// Whether Redis is away, starting or not for this server, rather than answering wrongly.
    pub fn is_outage(&self) -> bool {
        match self {
            Self::Redis(error) => {
                error.is_io_error()
                    || error.is_cluster_error()
                    || matches!(error.code(), Some("LOADING" | "READONLY"))
            }
            Self::Shared(error) => error.is_outage(),
            Self::TimedOut | Self::NotReplicated | Self::WrongFormat(_) | Self::Unsafe(_) => true,
            Self::Unreadable(_) | Self::LostLock | Self::OldServerRunning | Self::Setup(_) => false,
        }
    }
}
