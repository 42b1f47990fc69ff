//! The browser tests' stand-in for Stripe, as a process.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};

use blackbox::Expect;
use crowd::Client;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

pub const KEY: &str = "sk_test_standIn";

pub struct StandIn {
    process: Child,
    pub address: SocketAddr,
}

impl StandIn {
    pub fn start() -> Self {
        let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
        let compile = "tsc end2end/support/stripe.ts --ignoreConfig --noCheck --module nodenext --outDir target/stand-in";
        assert!(
            Command::new("npx")
                .args(compile.split(' '))
                .current_dir(root)
                .status()
                .unwrap()
                .success()
        );
        let mut node = Command::new("node");
        node.arg("target/stand-in/stripe.js").current_dir(root).stdout(Stdio::piped());
        let (mut process, mut line) = (node.spawn().unwrap(), String::new());
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Self { process, address: line.trim().trim_start_matches("http://").parse().unwrap() }
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.process), signal).unwrap();
    }

    /// Such as `refunds`.
    pub async fn all(&self, kind: &str) -> Vec<Value> {
        let client =
            Client::new(self.address).with_header("authorization", &format!("Bearer {KEY}"));
        let (mut client, mut all) =
            (client.with_header("stripe-version", "2026-12-16.endive"), Vec::<Value>::new());
        loop {
            let after = all.last().map(|last| blackbox::text(&last["id"])).unwrap_or_default();
            let page = client
                .get(&format!("/v1/{kind}?limit=100&starting_after={after}"))
                .await
                .accepted();
            all.extend(page["data"].as_array().unwrap().iter().cloned());
            if page["has_more"] == false {
                return all;
            }
        }
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
