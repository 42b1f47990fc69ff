//! How a server's backups, memory and disk are doing.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Upkeep {
    /// In percent of Redis's limit, once that is worth a warning.
    pub memory_used: Option<u64>,
    /// On the data folder's disk, once that is worth a warning.
    pub megabytes_free: Option<u64>,
    /// `None` in a shop that takes none by itself.
    pub backups: Option<Backups>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Backups {
    /// When it was taken, as the shop writes a time.
    pub latest: Option<String>,
    pub failure: Option<String>,
}
