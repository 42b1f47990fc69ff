//! The shop's rules, each against a real Redis of its own.

mod account;
mod audit;
mod board;
mod cart;
mod catalog;
mod checkin;
mod credit;
mod draw;
mod entry;
mod lifecycle;
mod limit;
mod lock;
mod merchant;
mod migration;
mod packet;
mod prize;
mod random;
mod replicas;
mod sale;
mod settings;
mod social;
mod visit;
mod waiting_list;
mod withdrawal;
mod xray;
