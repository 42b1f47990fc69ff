//! The experiments and exercises, each against a real Redis of its own.

mod exercise;
mod experiment;
mod run;
