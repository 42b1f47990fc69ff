use std::path::Path;
use std::process::{Child, Command, Stdio};

use redis::{FromRedisValue, IntoConnectionInfo, RedisResult, ToRedisArgs};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use crate::{PASSWORD, eventually, free_port};

/// One Redis process, which the test reaches on a Unix socket. Stops when dropped.
pub struct RedisNode {
    process: Child,
    folder: TempDir,
    flags: Vec<String>,
    pub port: u16,
    pub(crate) bus_port: u16,
}

impl RedisNode {
    /// `settings` is given two free ports, for clients and for a cluster's bus.
    pub async fn start(settings: impl Fn(u16, u16) -> Vec<(&'static str, String)>) -> Self {
        // Another test may take a free port first.
        for _ in 0..5 {
            let folder = tempfile::tempdir().expect("a temporary folder");
            let (port, bus_port) = (free_port(), free_port());
            let flag = |(name, value)| [format!("--{name}"), value];
            let flags: Vec<_> = settings(port, bus_port).into_iter().flat_map(flag).collect();
            let process = launch(folder.path(), &flags);
            let mut node = Self { process, folder, flags, port, bus_port };
            if node.comes_up().await {
                return node;
            }
        }
        panic!("Redis stops as it starts, with {:?}", settings(0, 0));
    }

    /// Starts it again from its files, after `kill -9` if it is running.
    pub async fn restart(&mut self) {
        self.kill();
        self.process = launch(self.folder(), &self.flags);
        assert!(self.comes_up().await, "Redis starts again");
    }

    async fn comes_up(&mut self) -> bool {
        let mut has_stopped = false;
        eventually("Redis answers", async || {
            has_stopped = self.process.try_wait().expect("a status").is_some();
            has_stopped || self.try_run::<()>("PING").is_ok()
        })
        .await;
        !has_stopped
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    #[track_caller]
    pub fn run<T: FromRedisValue>(&self, words: impl ToRedisArgs) -> T {
        self.try_run(words).expect("a reply")
    }

    pub fn try_run<T: FromRedisValue>(&self, words: impl ToRedisArgs) -> RedisResult<T> {
        let socket = redis::ConnectionAddr::Unix(self.folder().join("redis.sock"));
        let mut info = socket.into_connection_info()?;
        if self.flags.iter().any(|flag| flag == "--requirepass") {
            let login = info.redis_settings().clone().set_password(PASSWORD);
            info = info.set_redis_settings(login);
        }
        redis::Cmd::new().arg(words).query(&mut redis::Client::open(info)?.get_connection()?)
    }

    /// Whether its answer to a command such as `INFO` has these words in it.
    pub fn says(&self, command: impl ToRedisArgs, words: &str) -> bool {
        self.try_run::<String>(command).is_ok_and(|answer| answer.contains(words))
    }

    /// Its connections stay open and silent, as when its machine has lost power.
    pub fn freeze(&self) {
        kill_process(Pid::from_child(&self.process), Signal::STOP).expect("a running Redis");
    }

    pub fn thaw(&self) {
        kill_process(Pid::from_child(&self.process), Signal::CONT).expect("a frozen Redis");
    }

    pub fn kill(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

impl Drop for RedisNode {
    fn drop(&mut self) {
        self.kill();
    }
}

fn launch(folder: &Path, flags: &[String]) -> Child {
    let program = std::env::var_os("STAMPEDE_TEST_REDIS").unwrap_or("redis-server".into());
    let mut command = Command::new(&program);
    command.current_dir(folder).stdout(Stdio::null());
    command.args(["--save", "", "--bind", "127.0.0.1", "--repl-diskless-sync-delay", "0"]);
    command.arg("--unixsocket").arg(folder.join("redis.sock")).args(flags);
    command.spawn().unwrap_or_else(|_| panic!("{program:?} is missing; `./x test` installs it"))
}
