//! A module for each command: its flags, and what it does.

pub mod audit;
pub mod backup;
pub mod crowd;
pub mod exercise;
pub mod export;
pub mod import;
pub mod ledger;
mod mail;
pub mod redis_cli;
pub mod serve;
pub mod sign_in_link;
mod stripe;
mod workshop;
