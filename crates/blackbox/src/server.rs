use std::fs;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, ExitStatus, Output, Stdio};

use crowd::Client;
use rustix::process::{Pid, Signal, kill_process};
use store::{Address, Store};
use tempfile::TempDir;

use crate::Merchant;

pub const ADMIN_TOKEN: &str = "a token for tests";

/// A data folder. Its Redis is killed when it is dropped.
pub struct Folder(TempDir);

impl Folder {
    pub fn empty() -> Self {
        rlimit::increase_nofile_limit(65_536).expect("a higher open-file limit");
        Self(tempfile::tempdir().expect("a temporary folder"))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn binary() -> PathBuf {
        let binary = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/dist/stampede");
        binary.canonicalize().expect("target/dist/stampede; `./x build` makes it")
    }

    /// A command on this folder. It runs from the folder too, far from any source file.
    pub fn command(&self, words: &[&str]) -> Command {
        let mut command = Command::new(Self::binary());
        command.args(words).current_dir(self.path()).env("STAMPEDE_DATA", self.path());
        command.env("STAMPEDE_ADMIN_TOKEN", ADMIN_TOKEN).env("STAMPEDE_LISTEN", "127.0.0.1:0");
        command.env("STAMPEDE_FEATURES", "all").env("STAMPEDE_NO_CROWD", "true");
        command.env("STAMPEDE_ACCEPT_REDIS_RISK", "true");
        command
    }

    pub fn run(&self, words: &[&str]) -> Output {
        self.command(words).output().expect("the binary runs")
    }

    pub fn serve(&self, flags: &[&str]) -> Server {
        Server::start(self.command(&["serve", "--log", "error"]).args(flags))
    }

    #[track_caller]
    pub fn assert_balanced(&self) {
        let audit = self.run(&["audit"]);
        assert!(audit.status.success(), "{audit:?}");
    }

    pub fn socket(&self) -> PathBuf {
        self.path().join("redis.sock")
    }

    /// The running shop, from behind its servers.
    pub async fn store(&self) -> Store {
        let address = Address::socket(&self.socket()).expect("a valid address");
        Store::open(&address, "stampede").await.expect("a running Redis")
    }

    /// Returns whether there was a Redis to signal.
    pub fn signal_redis(&self, signal: Signal) -> bool {
        let pid = fs::read_to_string(self.path().join("redis.pid")).ok();
        let pid = pid.and_then(|text| Pid::from_raw(text.trim().parse().ok()?));
        pid.is_some_and(|pid| kill_process(pid, signal).is_ok())
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        self.signal_redis(Signal::KILL);
    }
}

/// A `stampede serve`. It gets `kill -9` when it is dropped.
pub struct Server {
    process: Child,
    output: BufReader<ChildStdout>,
    pub address: SocketAddr,
}

impl Server {
    /// Waits until it says where it is serving.
    pub fn start(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().expect("the binary runs");
        let (mut output, mut line) =
            (BufReader::new(process.stdout.take().unwrap()), String::new());
        output.read_line(&mut line).expect("a first line");
        let address = line.split_once("http://").and_then(|(_, rest)| rest.trim().parse().ok());
        Self { process, output, address: address.expect("the server starts") }
    }

    /// The next line of its output that has these words.
    pub fn says(&mut self, words: &str) -> String {
        let mut lines = (&mut self.output).lines().map_while(Result::ok);
        lines.find(|line| line.contains(words)).expect("such a line")
    }

    /// Someone with no cookie yet.
    pub fn client(&self) -> Client {
        Client::new(self.address)
    }

    /// Someone who has been given their cookie.
    pub async fn shopper(&self) -> Client {
        let mut client = self.client();
        client.get("/api/recent").await.expect("a reply");
        client
    }

    pub fn merchant(&self) -> Merchant {
        Merchant(self.client().with_header("authorization", &format!("Bearer {ADMIN_TOKEN}")))
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    pub fn resident_kilobytes(&self) -> i64 {
        resident_kilobytes(self.pid())
    }

    /// Asks it to stop, and waits.
    pub fn stop(mut self) -> ExitStatus {
        kill_process(Pid::from_child(&self.process), Signal::TERM).expect("a running server");
        self.process.wait().expect("an exit status")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

pub fn resident_kilobytes(pid: u32) -> i64 {
    let ps = Command::new("ps").args(["-o", "rss=", "-p", &pid.to_string()]).output();
    String::from_utf8(ps.expect("ps runs").stdout).unwrap().trim().parse().expect("a size")
}
