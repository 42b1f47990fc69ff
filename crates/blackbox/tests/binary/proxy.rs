//! `deploy/Caddyfile` itself, in a real Caddy.

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use blackbox::{Expect, Folder};
use testkit::{eventually, free_port};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::Command;

use crate::claim;

/// Keeps Caddy to one port of loopback, with an authority of its own that it installs nowhere.
const ONLY_HERE: &str = "{
    admin off
    auto_https disable_redirects
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
}";

#[tokio::test]
async fn the_example_proxy_serves_https_and_lets_live_updates_through() {
    let (folder, home) = (Folder::empty(), tempfile::tempdir().unwrap());
    let origin = format!("https://127.0.0.1:{}", free_port());
    let server = folder.serve(&["--public-url", &origin, "--trusted-proxy", "127.0.0.1"]);
    let sale = server.merchant().open_sale("drop", 5, &[]).await;

    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../deploy/Caddyfile");
    let config = format!("{ONLY_HERE}\n{}", fs::read_to_string(example).unwrap());
    fs::write(home.path().join("Caddyfile"), config).unwrap();
    let mut caddy = Command::new("caddy");
    caddy.arg("run").current_dir(&home).stderr(Stdio::null()).kill_on_drop(true);
    caddy.envs(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|name| (name, home.path())));
    caddy.env("SHOP_ADDRESS", &origin).env("SHOP_SERVERS", server.address.to_string());
    let _caddy = caddy.spawn().expect("caddy on PATH; `./x test` installs it");

    let curl = |path: &str| {
        let mut curl = Command::new("curl");
        curl.args(["--silent", "--fail", "--include", "--no-buffer", "--compressed"]);
        curl.args(["--noproxy", "*", "--max-time", "60", "--cacert"]);
        curl.arg(home.path().join("caddy/pki/authorities/local/root.crt"));
        curl.arg(format!("{origin}{path}")).stdout(Stdio::piped()).kill_on_drop(true);
        curl
    };
    let fetch = async |mut curl: Command| curl.output().await.expect("curl on PATH");
    eventually("the proxy answers", async || fetch(curl("/readyz")).await.status.success()).await;

    let page = String::from_utf8(fetch(curl("/")).await.stdout).unwrap().to_lowercase();
    assert!(page.contains("strict-transport-security") && page.contains("; secure"), "{page}");

    let mut watcher = curl(&format!("/live?topics=sale:{sale}")).spawn().unwrap();
    let mut lines = BufReader::new(watcher.stdout.take().unwrap()).lines();
    let mut until_held = async |held: i64| {
        let wanted = format!(r#""held":{held}"#);
        let read = async {
            while !lines.next_line().await.unwrap().expect("an open stream").contains(&wanted) {}
        };
        tokio::time::timeout(Duration::from_secs(30), read).await.expect("a live update");
    };
    until_held(0).await;
    claim(&mut server.client(), &sale).await.accepted();
    until_held(1).await;

    // As a browser posts it, so the shop must know its own origin behind the proxy.
    let mut post = curl("/api/sale/claim");
    post.args(["--header", &format!("origin: {origin}"), "--data", &format!("sale={sale}")]);
    assert!(fetch(post).await.status.success());
    until_held(2).await;
}
