use std::process::ExitCode;

use anyhow::{Context, Result};
use embedded::program;
use tokio::process::Command;
use tokio::signal::unix::{SignalKind, signal};

use crate::place::{Open, Place};

/// Keeps the embedded Redis running until the prompt is left.
pub async fn run(place: &Place, words: &[String]) -> Result<ExitCode> {
    let cli =
        program("cli").context("no redis-cli or valkey-cli was found: it comes with Redis")?;
    // Ctrl-C is for the prompt.
    let _ignored = signal(SignalKind::interrupt())?;
    let prompt = async |store: store::Store| {
        let (address, password) = store.address().for_redis_cli();
        let secret = password.map(|password| ("REDISCLI_AUTH", password));
        Ok(Command::new(cli).args(address).args(words).envs(secret).status().await?)
    };
    let status = place.with_store(Open::Unmigrated, prompt).await?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
