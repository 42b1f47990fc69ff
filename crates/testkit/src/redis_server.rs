use std::net::TcpListener;
use std::process::{Child, Command, Stdio};

use redis::{FromRedisValue, ToRedisArgs};
use store::Address;
use tempfile::TempDir;

use crate::eventually;

/// Stops when dropped.
pub struct RedisServer {
    process: Child,
    folder: TempDir,
    pub url: String,
}

impl RedisServer {
    pub async fn start() -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let socket = folder.path().join("redis.sock");
        let mut command = Command::new("redis-server");
        command.current_dir(&folder).stdout(Stdio::null());
        command.args(["--save", "", "--bind", "127.0.0.1", "--unixsocket"]).arg(&socket);
        let cluster = std::env::var_os("STAMPEDE_TEST_CLUSTER").is_some();
        let url = if cluster {
            let (port, bus) = (free_port().to_string(), free_port().to_string());
            command.args(["--port", &port, "--cluster-port", &bus, "--cluster-enabled", "yes"]);
            command.args(["--cluster-announce-ip", "127.0.0.1"]);
            format!("redis+cluster://127.0.0.1:{port}")
        } else {
            command.args(["--port", "0"]);
            format!("redis+unix://{}", socket.display())
        };
        let process = command.spawn().expect("redis-server on PATH; `./x test` installs it");
        let server = Self { process, folder, url };
        eventually("Redis listens", async || server.connect().is_ok()).await;
        if cluster {
            server.run::<()>(("CLUSTER", "ADDSLOTSRANGE", 0, 16383));
            let formed = async || server.run::<String>(("CLUSTER", "INFO")).contains("state:ok");
            eventually("the cluster forms", formed).await;
        }
        server
    }

    /// A temporary folder that goes with it.
    pub fn folder(&self) -> &std::path::Path {
        self.folder.path()
    }

    pub fn address(&self) -> Address {
        self.url.parse().expect("a valid address")
    }

    /// Sends a command behind the store's back.
    pub fn run<T: FromRedisValue>(&self, words: impl ToRedisArgs) -> T {
        let mut connection = self.connect().expect("a connection");
        redis::Cmd::new().arg(words).query(&mut connection).expect("a reply")
    }

    fn connect(&self) -> redis::RedisResult<redis::Connection> {
        let socket = redis::ConnectionAddr::Unix(self.folder.path().join("redis.sock"));
        redis::Client::open(socket)?.get_connection()
    }

    pub fn kill(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

impl Drop for RedisServer {
    fn drop(&mut self) {
        self.kill();
    }
}

pub fn free_port() -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
    listener.local_addr().expect("its address").port()
}
