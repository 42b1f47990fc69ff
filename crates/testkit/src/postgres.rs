use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, geteuid, kill_process};
use tempfile::TempDir;

use crate::{PASSWORD, certificates, free_port};

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65534;
const MISSING: &str = "PostgreSQL on PATH; `./x test` installs it";

/// A PostgreSQL on loopback, with TLS and a password. Stops when dropped.
pub struct Postgres {
    process: Option<Child>,
    folder: TempDir,
    port: u16,
}

impl Postgres {
    pub fn start() -> Self {
        let folder = tempfile::tempdir_in("/tmp").expect("a temporary folder");
        let mut server = Self { process: None, folder, port: 0 };
        server.give("password", PASSWORD.as_bytes());
        for name in ["server.pem", "server.key"] {
            server.give(name, &fs::read(certificates().join(name)).expect("a certificate"));
        }
        let flags = "-D data -U shop -A scram-sha-256 -E UTF8 --pwfile password --no-sync";
        let mut initdb = server.command("initdb");
        let output = initdb.args(flags.split(' ')).output().expect(MISSING);
        assert!(output.status.success(), "{output:?}");
        // Another test may take a free port first.
        let started = (0..5).any(|_| {
            server.port = free_port();
            server.launch()
        });
        assert!(started, "PostgreSQL starts");
        server
    }

    /// Connects only if the server's certificate is good.
    pub fn url(&self) -> String {
        format!(
            "postgres://shop:{PASSWORD}@127.0.0.1:{}/postgres?sslmode=verify-full&sslrootcert={}",
            self.port,
            certificates().join("authority.pem").display()
        )
    }

    /// As in a crash, except that it takes its other processes with it.
    pub fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            _ = kill_process(Pid::from_child(&process), Signal::QUIT);
            _ = process.wait();
        }
    }

    pub fn restart(&mut self) {
        self.kill();
        assert!(self.launch(), "PostgreSQL starts again");
    }

    /// Returns whether it came up.
    fn launch(&mut self) -> bool {
        let flags = "-D data -h 127.0.0.1 --unix_socket_directories= --fsync=off \
                     --ssl=on --ssl_cert_file=../server.pem --ssl_key_file=../server.key -p";
        let mut command = self.command("postgres");
        command.args(flags.split(' ')).arg(self.port.to_string()).stderr(Stdio::null());
        let process = self.process.insert(command.spawn().expect(MISSING));
        let (status, started) = (self.folder.path().join("data/postmaster.pid"), Instant::now());
        while !fs::read_to_string(&status).is_ok_and(|status| status.contains("\nready")) {
            if process.try_wait().expect("a status").is_some() {
                self.process = None;
                return false;
            }
            assert!(started.elapsed() < Duration::from_secs(60), "gave up on PostgreSQL");
            std::thread::sleep(Duration::from_millis(10));
        }
        true
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        // On macOS it will not start without a locale.
        command.current_dir(&self.folder).env("LC_ALL", "C");
        if geteuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    /// Writes a file that only the server's user can read.
    fn give(&self, name: &str, content: &[u8]) {
        let file = self.folder.path().join(name);
        fs::write(&file, content).expect("a writable folder");
        fs::set_permissions(&file, Permissions::from_mode(0o600)).expect("a private file");
        if geteuid().is_root() {
            for path in [self.folder.path(), &file] {
                chown(path, Some(NOBODY), Some(NOBODY)).expect("a new owner");
            }
        }
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.kill();
    }
}
