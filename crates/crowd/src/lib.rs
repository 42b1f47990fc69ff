//! Simulated shoppers, who use a shop through its real HTTP API.

mod client;
mod load;

pub use crate::client::{Client, Fields, Reply};
pub use crate::load::{Load, Measured};
