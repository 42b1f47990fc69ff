//! Signs and sends webhooks, as the Standard Webhooks specification sets out.
//!
//! Nothing here knows of orders or Redis.

mod address;
mod client;

pub use crate::address::{Unsafe, receiver_url};
pub use crate::client::{Client, Secret};
