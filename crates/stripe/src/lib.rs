//! The part of Stripe's API that the shop uses: Checkout Sessions, refunds, disputes and webhooks.
//!
//! Nothing here knows of orders or Redis. Amounts are in Stripe's minor units: see [`units`].

mod charge;
mod client;
mod refund;
mod session;
pub mod units;
pub mod webhook;

pub use crate::client::{API, Client, Error};
pub use crate::refund::{Dispute, Refund};
pub use crate::session::{NewSession, Session};

/// What the shop attaches to the objects that it makes, to know them again.
pub type Metadata = std::collections::HashMap<String, String>;
