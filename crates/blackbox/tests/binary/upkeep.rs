//! What the shop does for its data by itself.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use blackbox::{Expect, Folder, Server, text};
use testkit::eventually;

use crate::{account, add, buy};

const DAY: Duration = Duration::from_secs(24 * 3600);

#[tokio::test]
async fn a_backup_is_taken_daily_kept_for_a_week_and_restores_on_any_redis() {
    let folder = Folder::empty();
    let (server, store) = (folder.serve(&[]), folder.store().await);
    let (tea, mut merchant) = (server.merchant().stock("tea", 300, 9).await, server.merchant().0);
    let order = buy(&server, &tea, "ada@example.com").await;
    crate::change(&mut merchant, &order, "paid").await;
    let sale = server.merchant().open_drop("drop", (2, 2), &[]).await.0;
    crate::claim(&mut server.client(), &sale).await.accepted();

    let (backups, mut latest) = (folder.path().join("backups"), serde_json::Value::Null);
    fs::write(&backups, "in the way").unwrap();
    store.advance_clock(DAY).await.unwrap();
    eventually("the dashboard tells of the failure", async || {
        merchant.get("/admin").await.unwrap().text().contains("The daily backup failed")
    })
    .await;
    fs::remove_file(&backups).unwrap();
    for _ in 0..8 {
        store.advance_clock(DAY).await.unwrap();
        eventually("there is a new one", async || {
            let now =
                merchant.get("/api/admin/upkeep").await.accepted()["backups"]["latest"].take();
            std::mem::replace(&mut latest, now.clone()) != now
        })
        .await;
    }
    eventually("seven are kept", async || {
        fs::read_dir(backups.join("stampede")).unwrap().count() == 7
    })
    .await;
    let file = folder.path().join("downloaded.tar");
    fs::write(&file, merchant.get("/api/admin/backup").await.unwrap().body).unwrap();

    let others = std::env::var("STAMPEDE_TEST_OTHER_REDISES")
        .expect("Redis 7.0 and Valkey; `./x test` names them");
    for redis in others.split(':') {
        let (restored, path) = (Folder::empty(), tempfile::tempdir().unwrap());
        std::os::unix::fs::symlink(redis, path.path().join("redis-server")).unwrap();
        let run = |folder: &Folder, words: &[&str]| {
            let output = folder.command(words).env("PATH", path.path()).output().unwrap();
            assert!(output.status.success(), "{redis}: {output:?}");
            String::from_utf8(output.stdout).unwrap()
        };
        assert!(run(&restored, &["restore", file.to_str().unwrap()]).contains("Orders: 2."));
        // And back again, from a data folder that the other build has written.
        run(&restored, &["backup", "again.tar"]);
        restored.assert_balanced();
    }
}

fn is_in(folder: &Path, words: &str) -> bool {
    let mut grep = Command::new("grep");
    grep.args(["-rqi", "--devices=skip", "--exclude-dir=backups", words])
        .arg(folder)
        .status()
        .unwrap()
        .success()
}

#[tokio::test]
async fn a_deleted_accounts_details_leave_every_file() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let (tea, mut zed) = (server.merchant().stock("tea", 300, 9).await, server.client());
    account(&mut zed, "register", "Zedekiah", "long enough").await.accepted();
    let cart = add(&mut zed, &tea, 1).await;
    let (token, total) = (text(&cart["token"]), &cart["total"]);
    zed.post(
        "/api/checkout",
        &[("token", &token), ("total", total), ("name", &"Zedekiah"), ("pay", &"later")],
    )
    .await
    .accepted();
    eventually("the ledger has it", async || {
        server.merchant().0.get("/api/admin/report").await.unwrap().json()["units"] == 1
    })
    .await;
    zed.post("/api/account/delete", &[("password", &"long enough")]).await.accepted();
    assert!(is_in(folder.path(), "zedekiah"));

    folder.store().await.advance_clock(DAY / 12).await.unwrap();
    eventually("no file has the name", async || !is_in(folder.path(), "zedekiah")).await;
    assert!(
        !folder.path().join("backups/stampede").exists()
            || !is_in(&folder.path().join("backups/stampede"), "zedekiah")
    );
}

#[tokio::test]
async fn a_locale_that_is_not_installed_stops_nothing() {
    let folder = Folder::empty();
    let server =
        Server::start(folder.command(&["serve"]).env("LANG", "xx_YY.UTF-8").env_remove("LC_ALL"));
    assert_eq!(server.client().get("/readyz").await.unwrap().status, 200);
}

/// The disk is a small one in memory, which only the server's own mount namespace has.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_full_disk_is_foretold_named_once_and_recovered_from() {
    let folder = Folder::empty();
    let (disk, log) = (folder.path().join("disk"), folder.path().join("log"));
    fs::create_dir(&disk).unwrap();
    let script = r#"mount -t tmpfs -o size=20m none "$1" && exec "$0" serve --data "$1" --listen 127.0.0.1:0"#;
    let mut command = Command::new("unshare");
    command
        .args(["--map-root-user", "--mount", "sh", "-c", script])
        .arg(Folder::binary())
        .arg(&disk);
    command
        .env("STAMPEDE_ADMIN_TOKEN", blackbox::ADMIN_TOKEN)
        .stderr(fs::File::create(&log).unwrap());
    let server = Server::start(&mut command);
    let inside = Path::new("/proc")
        .join(server.pid().to_string())
        .join("root")
        .join(disk.strip_prefix("/").unwrap());
    let (tea, mut ada) = (server.merchant().stock("tea", 300, 9).await, server.client());
    buy(&server, &tea, "ada@example.com").await;

    let free = rustix::fs::statvfs(&inside).map(|disk| disk.f_bavail * disk.f_frsize).unwrap();
    fs::write(inside.join("most"), vec![1; free as usize - 1_500_000]).unwrap();
    assert!(
        server.merchant().0.get("/api/admin/upkeep").await.accepted()["megabytes_free"].is_u64()
    );
    fs::write(inside.join("rest"), vec![1; 2_000_000]).unwrap_err();
    let said = |words: &str| fs::read_to_string(&log).unwrap().matches(words).count();
    eventually("the log names the cause", async || {
        _ = ada.post("/api/cart/add", &[("variant", &tea), ("quantity", &1)]).await;
        said("disk is full") > 0
    })
    .await;
    tokio::time::sleep(Duration::from_secs(3)).await;
    assert_eq!(said("started again"), 0);

    fs::remove_file(inside.join("most")).unwrap();
    eventually("it is ready", async || server.client().get("/readyz").await.unwrap().status == 200)
        .await;
    assert_eq!(buy(&server, &tea, "bo@example.com").await["number"], 2);
    assert!(server.stop().success());
}
