//! The Redis that Stampede runs for itself when it is given no other.
//!
//! Two file locks in the data folder let any number of `stampede` processes share it:
//!
//! - `redis.lock` is held by Redis itself, which inherits it as its standard input. So it is free
//!   exactly when no Redis is alive, and two can never write one append-only file.
//! - `users.lock` is shared by the processes that use Redis. The last to leave stops it.

mod files;
mod room;

use std::fs::{self, File, TryLockError};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use sha2::{Digest, Sha256};
use store::{Address, StoreError};
use tokio::process::{Child, Command};
use tokio::time::sleep;

pub use crate::files::base_file;
pub use crate::room::{Disk, usual_memory};

/// macOS allows 104 bytes, and Linux 108.
const MAX_SOCKET_PATH: usize = 100;
const CHECK_EVERY: Duration = Duration::from_millis(100);

const LONGEST_PAUSE: Duration = Duration::from_secs(30);
/// With less than this free, Redis would only stop again.
const LEAST_ROOM: u64 = 1024 * 1024;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "no redis-server or valkey-server was found: install one (`brew install redis`, \
         `apt install redis-server`), or name a running Redis with --redis"
    )]
    NotInstalled,
    #[error("Redis stopped. The end of {0}:\n{1}")]
    Stopped(PathBuf, String),
    #[error("the data folder's disk is full, so no order can be taken until there is room on it")]
    DiskFull,
    #[error(
        "Redis cannot read this data folder, which was last written by {0}: run that build, \
         or take a backup with it, which any build can restore"
    )]
    OtherBuild(String),
    #[error("cannot use the data folder: {0}")]
    Io(#[from] io::Error),
    #[error(transparent)]
    Store(#[from] StoreError),
}

pub struct Embedded {
    folder: PathBuf,
    socket: PathBuf,
    users: File,
    /// Its `maxmemory`, in bytes.
    memory: u64,
    /// Set if this process started the current Redis.
    child: Option<Child>,
}

impl Embedded {
    /// Joins the folder's Redis or starts one, and waits until it answers.
    pub async fn join(folder: &Path, memory: u64) -> Result<Self, Error> {
        let folder = private_folder(folder)?;
        let users = File::create(folder.join("users.lock"))?;
        users.lock_shared()?;
        let mut redis = Self { socket: socket_for(&folder)?, folder, users, memory, child: None };
        loop {
            redis.start_if_absent()?;
            if redis.address()?.answers().await {
                if redis.child.is_some() {
                    files::note_build(&redis.folder);
                }
                return Ok(redis);
            }
            sleep(CHECK_EVERY / 5).await;
            if let Some(child) = &mut redis.child
                && child.try_wait()?.is_some()
            {
                return Err(redis.last_words());
            }
        }
    }

    /// Whether a Redis has ever kept its data in this folder.
    pub fn has_run_in(folder: &Path) -> bool {
        folder.join("appendonlydir").exists()
    }

    pub fn address(&self) -> Result<Address, StoreError> {
        Address::socket(&self.socket)
    }

    /// Starts Redis again whenever it dies: at once if it was killed, and ever more slowly if it
    /// keeps giving up. Never returns.
    pub async fn supervise(&mut self) {
        let (mut pause, mut started_at, mut was_full) = (CHECK_EVERY, Instant::now(), false);
        loop {
            sleep(CHECK_EVERY).await;
            let exit = self.child.as_mut().and_then(|child| child.try_wait().ok()?);
            if exit.is_some_and(|exit| exit.code().is_some_and(|code| code != 0)) {
                self.child = None;
                tracing::error!("{}", self.last_words());
                pause = if started_at.elapsed() > LONGEST_PAUSE {
                    CHECK_EVERY
                } else {
                    LONGEST_PAUSE.min(pause * 4)
                };
                sleep(pause).await;
            }
            let started = self.start_if_absent();
            match &started {
                Ok(false) => continue,
                Ok(true) => tracing::warn!("Redis had stopped, and was started again"),
                Err(Error::DiskFull) if was_full => {}
                Err(error) => tracing::error!("Redis has stopped: {error}"),
            }
            (started_at, was_full) = (Instant::now(), matches!(started, Err(Error::DiskFull)));
            sleep(CHECK_EVERY * 5).await;
        }
    }

    /// `kill -9` for the folder's Redis. Whoever supervises it then starts it again.
    pub fn kill(folder: &Path) -> io::Result<()> {
        // With the lock free no Redis is alive, and the number on file may be another process's.
        if File::open(folder.join("redis.lock"))?.try_lock_shared().is_ok() {
            return Ok(());
        }
        let pid = fs::read_to_string(folder.join("redis.pid"))?
            .trim()
            .parse()
            .ok()
            .and_then(Pid::from_raw);
        Ok(kill_process(pid.ok_or(io::ErrorKind::InvalidData)?, Signal::KILL)?)
    }

    /// Stops Redis, unless another process is using it.
    pub async fn leave(self) -> Result<(), Error> {
        self.users.unlock()?;
        if self.users.try_lock().is_ok() && self.free_lock()?.is_none() {
            self.address()?.shut_down().await?;
            while self.free_lock()?.is_none() {
                sleep(CHECK_EVERY / 10).await;
            }
        }
        Ok(())
    }

    /// Takes `redis.lock`, if no Redis has it.
    fn free_lock(&self) -> io::Result<Option<File>> {
        let lock = File::create(self.folder.join("redis.lock"))?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(lock)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    fn start_if_absent(&mut self) -> Result<bool, Error> {
        let Some(lock) = self.free_lock()? else { return Ok(false) };
        if Disk::of(&self.folder)?.free < LEAST_ROOM {
            return Err(Error::DiskFull);
        }
        files::trim_zeros(&self.folder)?;
        let log = File::options().create(true).append(true).open(self.folder.join("redis.log"))?;
        let mut command = Command::new(program("server").ok_or(Error::NotInstalled)?);
        command.current_dir(&self.folder).stdin(lock).stdout(log.try_clone()?).stderr(log);
        command.args(["--port", "0", "--unixsocketperm", "600", "--unixsocket"]).arg(&self.socket);
        command.args(["--appendonly", "yes", "--appendfsync", "always", "--save", ""]);
        // Plain commands, which any Redis or Valkey can read.
        command.args(["--aof-use-rdb-preamble", "no", "--maxmemory", &self.memory.to_string()]);
        // Redis stops at a locale that is not installed, and Lua compares text by it.
        command.env("LC_ALL", "C");
        command.args(["--maxmemory-policy", "noeviction", "--pidfile", "redis.pid"]);
        // A group of its own, so that Ctrl-C lets the server finish its writes before Redis goes.
        self.child = Some(command.process_group(0).spawn()?);
        Ok(true)
    }

    fn last_words(&self) -> Error {
        let path = self.folder.join("redis.log");
        let log = fs::read_to_string(&path).unwrap_or_default();
        let lines: Vec<_> = log.lines().collect();
        let last = lines[lines.len().saturating_sub(5)..].join("\n");
        match files::other_build(&self.folder) {
            _ if Disk::of(&self.folder).is_ok_and(|disk| disk.free < LEAST_ROOM) => Error::DiskFull,
            Some(build) if last.contains("RDB") => Error::OtherBuild(build),
            _ => Error::Stopped(path, last),
        }
    }
}

/// Makes a folder that only its owner can enter, unless it exists. Returns its real path.
pub fn private_folder(path: &Path) -> io::Result<PathBuf> {
    fs::DirBuilder::new().recursive(true).mode(0o700).create(path)?;
    path.canonicalize()
}

fn socket_for(folder: &Path) -> io::Result<PathBuf> {
    let beside_the_data = folder.join("redis.sock");
    if beside_the_data.as_os_str().len() <= MAX_SOCKET_PATH {
        return Ok(beside_the_data);
    }
    let name = hex::encode(&Sha256::digest(folder.as_os_str().as_encoded_bytes())[..8]);
    let short = private_folder(&Path::new("/tmp").join(format!("stampede-{name}")))?;
    if short.metadata()?.uid() != folder.join("users.lock").metadata()?.uid() {
        return Err(io::Error::other(format!("{} belongs to another user", short.display())));
    }
    Ok(short.join("redis.sock"))
}

/// Finds Redis's or Valkey's `server` or `cli`: on `PATH`, then where `./x` installs Redis.
pub fn program(part: &str) -> Option<PathBuf> {
    let cache = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let cache = cache.or_else(|| Some(std::env::home_dir()?.join(".cache"))).unwrap_or_default();
    let installed = cache.join(format!("stampede/redis-server/bin/redis-{part}"));
    [format!("redis-{part}").into(), format!("valkey-{part}").into(), installed]
        .iter()
        .find_map(|name: &PathBuf| which::which(name).ok())
}
