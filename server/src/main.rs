//! The `stampede` binary: the command line, and HTTP around the app. No shop rule lives here.
#![recursion_limit = "256"]

mod admin_token;
mod command;
mod http;
mod place;

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::BoolishValueParser;
use clap::{Parser, Subcommand, ValueEnum};
use tracing_subscriber::EnvFilter;

use crate::command::{audit::Audit, backup, export::Export, import::Import, ledger, serve::Serve};
use crate::command::{crowd::Crowd, exercise, redis_cli, sign_in_link::SignInLink};
use crate::place::Place;

/// Rendering a page is mostly small allocations, which the system's allocator is slow at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A shop that stays fast, fair and exact when everyone arrives at once.
#[derive(Parser)]
#[command(name = "stampede", version)]
struct Cli {
    #[command(flatten)]
    place: Place,
    /// How much to log: error, warn, info, or debug for each request and SQL statement too
    #[arg(long, env = "STAMPEDE_LOG", global = true, default_value = "info", value_name = "LEVEL")]
    log: String,
    /// How to write the log: as text, or as one JSON object on each line
    #[arg(
        long,
        env = "STAMPEDE_LOG_FORMAT",
        global = true,
        default_value = "text",
        value_name = "FORMAT"
    )]
    log_format: LogFormat,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the shop
    Serve(Serve),
    /// Print a link that signs the merchant in once, within an hour
    SignInLink(SignInLink),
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
    Restore {
        file: PathBuf,
        /// Mark the copy as a rehearsal, which says so on every page and lets a simulated crowd in
        #[arg(long, env = "STAMPEDE_REHEARSAL", value_parser = BoolishValueParser::new())]
        rehearsal: bool,
    },
    /// Say that an outside Redis was restored from a backup, before serving it again
    MarkRestored,
    /// Make this ledger the shop's own, in place of another, and fill it with every order
    AdoptLedger(ledger::Adopt),
    /// Send simulated shoppers to a demo, a workshop or a rehearsal, and audit it afterwards
    Crowd(Crowd),
    /// Open a prompt on the shop's Redis, or run one command there
    RedisCli {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        words: Vec<String>,
    },
    /// Hand out five broken Lua scripts, and from then on check them
    Exercise {
        #[arg(default_value = "exercises")]
        folder: PathBuf,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

#[tokio::main]
async fn main() -> ExitCode {
    run(Cli::parse()).await.unwrap_or_else(|error| {
        eprintln!("stampede: {error:#}");
        ExitCode::FAILURE
    })
}

async fn run(Cli { place, log, log_format, command }: Cli) -> anyhow::Result<ExitCode> {
    // The HTML parser warns of markup in descriptions that it handles well.
    let logger = tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::try_new(log)?.add_directive("html5ever=off".parse()?))
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal())
        .with_target(false);
    match log_format {
        LogFormat::Text => logger.init(),
        LogFormat::Json => logger.json().flatten_event(true).with_span_list(false).init(),
    }
    match command {
        Command::Serve(serve) => serve.run(&place).await.map(|()| ExitCode::SUCCESS),
        Command::SignInLink(link) => link.run(&place).await.map(|()| ExitCode::SUCCESS),
        Command::Audit(audit) => audit.run(&place).await,
        Command::Import(import) => import.run(&place).await,
        Command::Export(export) => export.run(&place).await.map(|()| ExitCode::SUCCESS),
        Command::Backup { file } => backup::take(&place, &file).await.map(|()| ExitCode::SUCCESS),
        Command::Restore { file, rehearsal } => {
            backup::restore(&place, &file, rehearsal).await.map(|()| ExitCode::SUCCESS)
        }
        Command::Crowd(crowd) => crowd.run(&place).await,
        Command::RedisCli { words } => redis_cli::run(&place, &words).await,
        Command::Exercise { folder } => exercise::run(&folder).await,
        Command::MarkRestored => backup::mark_restored(&place).await.map(|()| ExitCode::SUCCESS),
        Command::AdoptLedger(adopt) => adopt.run(&place).await.map(|()| ExitCode::SUCCESS),
    }
}
