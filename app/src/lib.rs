//! The shop's pages, rendered on the server and hydrated in the browser.
//!
//! A feature is a folder: its server functions (`api.rs`), its components, and its text in both
//! languages (`words.rs`). Nothing here knows a Redis command or key.
#![recursion_limit = "256"]

mod account;
mod admin;
mod board;
#[cfg(feature = "ssr")]
pub mod caller;
mod cart;
mod catalog;
mod checkin;
mod collection;
mod content;
mod context;
mod credit;
mod email;
mod error;
mod home;
mod invoice;
mod json;
mod lab;
mod lesson;
mod live;
mod mail;
mod member;
mod order;
mod packet;
mod payment;
#[cfg(feature = "ssr")]
pub mod preview;
mod prize;
mod routes;
mod sale;
mod search;
mod shell;
mod shopper;
mod social;
mod stage;
mod suggestion;
#[cfg(feature = "ssr")]
mod typed;
mod ui;
mod waiting_list;
mod withdrawal;
pub mod words;
mod workarounds;
mod workshop;
mod xray;

pub use crate::context::{Frame, InitialState};
pub use crate::error::ApiError;
#[cfg(feature = "ssr")]
pub use crate::mail::compose;
pub use crate::routes::App;
pub use crate::sale::ClaimUnits;
pub use crate::workarounds::PageChunk;
