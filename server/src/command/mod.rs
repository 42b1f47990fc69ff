//! A module for each command: its flags, and what it does.

pub mod audit;
pub mod serve;
