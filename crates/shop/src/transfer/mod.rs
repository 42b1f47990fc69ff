//! A shop's data, in and out as files.

pub mod backup;
pub mod export;
pub mod import;
mod pictures;
