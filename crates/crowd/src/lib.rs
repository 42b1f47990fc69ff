//! Simulated shoppers, who use a shop through its real HTTP API.

mod client;
mod load;
mod shopper;
mod simulation;

pub use crate::client::{Client, Fields, Reply};
pub use crate::load::{Load, Measured};
pub use crate::simulation::{MAX_SECONDS, MAX_SHOPPERS, Simulation, Summary};
