//! The shop's vocabulary: types that the server and the browser share, and rules that are pure.
//!
//! Nothing here knows of Redis, Leptos, tokio or the clock.

pub mod account;
pub mod board;
pub mod cart;
pub mod catalog;
pub mod checkin;
pub mod credit;
pub mod draw;
pub mod edit;
pub mod form;
pub mod id;
pub mod import;
pub mod invitation;
pub mod lab;
pub mod language;
pub mod lifecycle;
pub mod live;
pub mod money;
pub mod nickname;
pub mod number;
pub mod order;
pub mod packet;
pub mod prize;
pub mod quote;
pub mod refusal;
pub mod report;
pub mod sale;
pub mod search;
pub mod settings;
pub mod shopper;
pub mod social;
pub mod suggestion;
pub mod workshop;
pub mod xray;

/// A moment on the shop's clock, in milliseconds since the Unix epoch.
pub type Millis = i64;
