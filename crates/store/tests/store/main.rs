//! The shop's rules, each against a real Redis of its own.

mod audit;
mod board;
mod cart;
mod catalog;
mod sale;
mod settings;
mod visit;
