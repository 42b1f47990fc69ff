//! Redis with no server in between.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use blackbox::Folder;
use crowd::{Load, Measured};
use redis::{Client, ConnectionAddr, InfoDict};

/// `redis-benchmark` puts a random number of twelve digits in its place.
pub const RANDOM: &str = "__rand_int__";

pub fn redis(folder: &Folder) -> Result<Client> {
    Ok(Client::open(ConnectionAddr::Unix(folder.socket()))?)
}

pub fn info(folder: &Folder, name: &str) -> Result<f64> {
    let info: InfoDict = redis::cmd("INFO").query(&mut redis(folder)?)?;
    info.get(name).with_context(|| format!("INFO has no {name}"))
}

pub fn cpu_seconds(folder: &Folder) -> Result<f64> {
    Ok(info(folder, "used_cpu_sys")? + info(folder, "used_cpu_user")?)
}

/// Its random numbers are below `range`.
pub fn benchmark(
    folder: &Folder,
    command: &redis::Cmd,
    load: Load,
    range: usize,
) -> Result<Measured> {
    let words = command.args_iter().filter_map(|word| match word {
        redis::Arg::Simple(bytes) => str::from_utf8(bytes).ok(),
        _ => None,
    });
    let mut benchmark = Command::new("redis-benchmark");
    benchmark.arg("-s").arg(folder.socket()).args(["--csv", "-r", &range.to_string()]);
    benchmark.args(["-c", &load.connections.to_string(), "-n", &load.max_requests.to_string()]);
    let output = benchmark.args(words).output().context("cannot run redis-benchmark")?;

    // From the right: max, p99, p95, p50, min and mean in milliseconds, then requests a second.
    let csv = String::from_utf8(output.stdout)?;
    let cell = |n: usize| -> Result<f64> {
        Ok(csv.trim().rsplit(',').nth(n).context("no result")?.trim_matches('"').parse()?)
    };
    let time = |n| cell(n).map(|ms| Duration::from_secs_f64(ms / 1000.0));
    Ok(Measured {
        requests: load.max_requests as u64,
        per_second: cell(6)?,
        median: time(3)?,
        p99: time(1)?,
    })
}

/// The longest that Redis spent on one command while `work` ran.
pub async fn longest_call<T>(
    folder: &Folder,
    work: impl Future<Output = Result<T>>,
) -> Result<(T, Duration)> {
    let mut redis = redis(folder)?;
    redis::cmd("CONFIG").arg(("SET", "latency-monitor-threshold", 1)).exec(&mut redis)?;
    redis::cmd("LATENCY").arg("RESET").exec(&mut redis)?;
    let result = work.await?;
    // Each is an event's name, its latest time and duration, and its longest duration.
    let events: Vec<(String, u64, u64, u64)> =
        redis::cmd("LATENCY").arg("LATEST").query(&mut redis)?;
    let calls = events.iter().filter(|(name, ..)| name.ends_with("command"));
    Ok((
        result,
        Duration::from_millis(calls.map(|(.., longest_ms)| *longest_ms).max().unwrap_or(0)),
    ))
}
