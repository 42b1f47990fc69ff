//! The shop's rules, each against a real Redis of its own.

mod account;
mod audit;
mod board;
mod cart;
mod catalog;
mod draw;
mod entry;
mod limit;
mod line;
mod lock;
mod merchant;
mod random;
mod replicas;
mod sale;
mod settings;
mod visit;
