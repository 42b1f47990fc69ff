//! Mailpit: a real mail server, which also says what it was given.

use std::fs;
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crowd::Client;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::TempDir;
use testkit::{PASSWORD, certificates, eventually, free_port};

use crate::{Expect, Folder, Server, text};

pub struct Mailpit {
    process: Option<Child>,
    folder: TempDir,
    smtp: SocketAddr,
    api: SocketAddr,
}

#[derive(Debug)]
pub struct Mail {
    pub text: String,
    pub html: String,
    /// All that Mailpit says of it.
    pub details: Value,
    pub headers: Value,
}

impl Mailpit {
    /// It takes mail only over STARTTLS, and with a password.
    pub fn start() -> Self {
        let [smtp, api] = [(); 2].map(|()| SocketAddr::from(([127, 0, 0, 1], free_port())));
        let folder = tempfile::tempdir().expect("a temporary folder");
        fs::write(folder.path().join("users"), format!("shop:{PASSWORD}")).expect("a file");
        let mut mailpit = Self { process: None, folder, smtp, api };
        mailpit.restart(&["--smtp-require-starttls"]);
        mailpit
    }

    /// With the mail that it had.
    pub fn restart(&mut self, flags: &[&str]) {
        self.kill();
        let mut command = Command::new("mailpit");
        command.current_dir(&self.folder).stdout(Stdio::null()).args(flags);
        command.args(["--smtp", &self.smtp.to_string(), "--listen", &self.api.to_string()]);
        command.args(["--database", "mail.db", "--max", "0", "--smtp-auth-file", "users"]);
        command.args(["--quiet", "--disable-version-check", "--smtp-disable-rdns"]);
        command.arg("--smtp-tls-cert").arg(certificates().join("server.pem"));
        command.arg("--smtp-tls-key").arg(certificates().join("server.key"));
        self.process = Some(command.spawn().expect("mailpit on PATH"));
        let began = Instant::now();
        while [self.smtp, self.api].iter().any(|address| TcpStream::connect(address).is_err()) {
            assert!(began.elapsed() < Duration::from_secs(30), "Mailpit did not start");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    pub fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            _ = process.kill();
            _ = process.wait();
        }
    }

    /// Connections to it are still accepted, and then nothing is ever said.
    pub fn freeze(&self) {
        let process = self.process.as_ref().expect("a running Mailpit");
        kill_process(Pid::from_child(process), Signal::STOP).expect("a running Mailpit");
    }

    pub fn url(&self, scheme: &str, password: &str) -> String {
        format!("{scheme}://shop:{password}@{}", self.smtp)
    }

    /// A server that sends its mail here, unless `flags` name another `--smtp`.
    pub fn serve(&self, folder: &Folder, flags: &[&str]) -> Server {
        let mut command = folder.command(&["serve", "--log", "error"]);
        command.env("STAMPEDE_SMTP", self.url("smtp", PASSWORD));
        command.env("SSL_CERT_FILE", certificates().join("authority.pem"));
        command.args(["--mail-from", "shop@shop.example", "--public-url", "https://shop.example"]);
        Server::start(command.args(flags))
    }

    async fn get(&self, path: &str) -> Value {
        Client::new(self.api).get(&format!("/api/v1/{path}")).await.accepted()
    }

    /// A summary of each mail whose subject starts so, oldest first.
    pub async fn summaries(&self, subject: &str) -> Vec<Value> {
        let all = self.get("messages?limit=10000").await;
        let all = all["messages"].as_array().expect("a list").iter().rev();
        all.filter(|mail| text(&mail["Subject"]).starts_with(subject)).cloned().collect()
    }

    /// Waits for a mail whose subject starts so, and gives the latest.
    pub async fn mail(&self, subject: &str) -> Mail {
        eventually(subject, async || !self.summaries(subject).await.is_empty()).await;
        let id = text(&self.summaries(subject).await.pop().expect("a mail")["ID"]);
        let details = self.get(&format!("message/{id}")).await;
        let headers = self.get(&format!("message/{id}/headers")).await;
        Mail { text: text(&details["Text"]), html: text(&details["HTML"]), details, headers }
    }
}

impl Mail {
    /// What follows the shop's public address in its first link to such a path.
    pub fn link(&self, path: &str) -> String {
        let links =
            self.text.split_whitespace().flat_map(|word| word.strip_prefix("https://shop.example"));
        links.into_iter().find(|link| link.starts_with(path)).expect("a link").to_owned()
    }
}

impl Drop for Mailpit {
    fn drop(&mut self) {
        self.kill();
    }
}
