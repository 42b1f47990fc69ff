//! The shop's vocabulary: types that the server and the browser share, and rules that are pure.
//!
//! Nothing here knows of Redis, Leptos, tokio or the clock.

pub mod account;
pub mod alert;
pub mod board;
pub mod brand;
pub mod cart;
pub mod catalog;
pub mod checkin;
pub mod collection;
pub mod content;
pub mod country;
pub mod counts;
pub mod credit;
pub mod details;
pub mod draw;
pub mod drop;
pub mod edit;
pub mod email;
pub mod entrant;
pub mod feature;
pub mod form;
pub mod history;
pub mod id;
pub mod import;
pub mod invitation;
pub mod invoice;
pub mod job;
pub mod lab;
pub mod language;
pub mod launch;
pub mod lifecycle;
pub mod live;
pub mod mail;
pub mod money;
pub mod nickname;
pub mod notation;
pub mod number;
pub mod order;
pub mod packet;
pub mod palette;
pub mod payment;
pub mod picture;
pub mod prize;
pub mod quote;
pub mod refusal;
pub mod reminder;
pub mod report;
pub mod sale;
pub mod search;
pub mod settings;
pub mod shopper;
pub mod social;
pub mod staff;
pub mod suggestion;
pub mod tax;
pub mod unpaid;
pub mod upkeep;
pub mod webhook;
pub mod withdrawal;
pub mod workshop;
pub mod xray;
pub mod zone;

/// A moment on the shop's clock, in milliseconds since the Unix epoch.
pub type Millis = i64;

/// For `skip_serializing_if`.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
