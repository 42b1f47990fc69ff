//! The `stampede` binary: the command line, and HTTP around the app. No shop rule lives here.
#![recursion_limit = "256"]

mod admin_token;
mod command;
mod http;
mod place;

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use tracing_subscriber::EnvFilter;

use crate::command::{audit::Audit, backup, export::Export, import::Import, ledger, serve::Serve};
use crate::place::Place;

/// A shop that stays fast, fair and exact when everyone arrives at once.
#[derive(Parser)]
#[command(name = "stampede", version)]
struct Cli {
    #[command(flatten)]
    place: Place,
    /// How much to log: error, warn, info, or debug for each SQL statement and its time too
    #[arg(long, env = "STAMPEDE_LOG", global = true, default_value = "info", value_name = "LEVEL")]
    log: String,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the shop
    Serve(Serve),
    /// Check that the books balance, also while the shop is running
    Audit(Audit),
    /// Bring in a catalog or sales history, from CSV or xlsx
    #[command(subcommand)]
    Import(Import),
    /// Write CSV to standard output
    #[command(subcommand)]
    Export(Export),
    /// Save the whole shop to one file, also while it is running
    Backup { file: PathBuf },
    /// Make a shop from a backup, in an empty data folder
    Restore { file: PathBuf },
    /// Make this ledger the shop's own, after the old one was lost, and fill it with every order
    AdoptLedger,
}

#[tokio::main]
async fn main() -> ExitCode {
    run(Cli::parse()).await.unwrap_or_else(|error| {
        eprintln!("stampede: {error:#}");
        ExitCode::FAILURE
    })
}

async fn run(Cli { place, log, command }: Cli) -> anyhow::Result<ExitCode> {
    tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::try_new(log)?)
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal())
        .with_target(false)
        .init();
    match command {
        Command::Serve(serve) => serve.run(&place).await.map(|()| ExitCode::SUCCESS),
        Command::Audit(audit) => audit.run(&place).await,
        Command::Import(import) => import.run(&place).await,
        Command::Export(export) => export.run(&place).await.map(|()| ExitCode::SUCCESS),
        Command::Backup { file } => backup::take(&place, &file).await.map(|()| ExitCode::SUCCESS),
        Command::Restore { file } => {
            backup::restore(&place, &file).await.map(|()| ExitCode::SUCCESS)
        }
        Command::AdoptLedger => ledger::adopt(&place).await.map(|()| ExitCode::SUCCESS),
    }
}
