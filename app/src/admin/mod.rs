//! What the merchant can do. Every function checks the admin token for itself.

#[cfg(feature = "ssr")]
mod api;
