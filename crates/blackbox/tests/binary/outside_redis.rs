//! A Redis that somebody else runs, and that could lose orders or has.

use std::fs;

use blackbox::{Expect, Folder, Server};
use testkit::{RedisServer, eventually};

use crate::{add, assert_fails_saying, buy, submit};

#[tokio::test]
async fn no_order_is_taken_on_a_redis_that_could_lose_it() {
    let (folder, redis) = (Folder::empty(), RedisServer::start().await);
    let serve = || {
        let mut command = folder.command(&[
            "serve",
            "--log",
            "off",
            "--redis",
            &redis.url,
            "--data",
            "new/folder",
        ]);
        command.env_remove("STAMPEDE_ACCEPT_REDIS_RISK");
        command
    };
    assert_fails_saying(serve().output().unwrap(), "`appendonly no`");
    redis.run::<()>(("CONFIG", "SET", "appendonly", "yes", "appendfsync", "always"));
    let server = Server::start(&mut serve());
    let (tea, mut ada) = (server.merchant().stock("tea", 300, 9).await, server.client());
    let cart = add(&mut ada, &tea, 1).await;

    redis.run::<()>(("CONFIG", "SET", "maxmemory-policy", "allkeys-lru"));
    let readiness = async || server.client().get("/readyz").await.unwrap();
    eventually("it names the setting", async || readiness().await.text().contains("allkeys-lru"))
        .await;
    assert_eq!(submit(&mut ada, &cart).await.refusal(), "503 unavailable");
    redis.run::<()>(("CONFIG", "SET", "maxmemory-policy", "noeviction"));
    eventually("it is ready again", async || readiness().await.status == 200).await;
    submit(&mut ada, &cart).await.accepted();
    eventually("the new folder's ledger has the order", async || {
        server.merchant().0.get("/api/admin/report").await.unwrap().json()["units"] == 1
    })
    .await;

    redis.run::<()>(("ACL", "SETUSER", "default", "-config"));
    assert_fails_saying(serve().output().unwrap(), "--accept-redis-risk");
}

#[tokio::test]
async fn a_redis_that_comes_back_empty_or_older_stops_the_shop_and_costs_the_ledger_nothing() {
    let (folder, mut redis) = (Folder::empty(), RedisServer::start().await);
    let (url, server) = (redis.url.clone(), folder.serve(&["--redis", &redis.url]));
    let tea = server.merchant().stock("tea", 300, 9).await;
    let sold = async |units: i64| {
        eventually("the ledger has them", async || {
            server.merchant().0.get("/api/admin/report").await.unwrap().json()["units"] == units
        })
        .await;
    };
    buy(&server, &tea, "ada@example.com").await;
    sold(1).await;
    redis.run::<()>("SAVE");
    let (snapshot, older) = (redis.folder().join("dump.rdb"), folder.path().join("older.rdb"));
    fs::rename(&snapshot, &older).unwrap();
    buy(&server, &tea, "bo@example.com").await;
    sold(2).await;

    redis.nodes[0].restart().await;
    eventually("it says what happened", async || {
        server
            .client()
            .get("/readyz")
            .await
            .unwrap()
            .text()
            .contains("no longer has this shop's data")
    })
    .await;
    drop(server);
    assert_fails_saying(folder.run(&["serve", "--redis", &url]), "with 2 orders");
    assert_fails_saying(folder.run(&["adopt-ledger", "--redis", &url]), "no shop");

    fs::copy(older, snapshot).unwrap();
    redis.nodes[0].restart().await;
    assert_fails_saying(folder.run(&["adopt-ledger", "--redis", &url]), "--drop-orders");
    assert!(folder.run(&["adopt-ledger", "--redis", &url, "--drop-orders"]).status.success());
    let mut files = fs::read_dir(folder.path()).unwrap().flatten().map(|entry| entry.path());
    let kept =
        fs::read_to_string(files.find(|file| file.extension() == Some("csv".as_ref())).unwrap())
            .unwrap();
    assert!(
        kept.lines().count() == 2 && kept.contains(",2,") && kept.contains("tea,1,300"),
        "{kept}"
    );
}

#[tokio::test]
async fn orders_wait_for_a_replica_unasked_and_follow_a_planned_failover() {
    let (folder, redis) = (Folder::empty(), RedisServer::pair().await);
    let server = folder.serve(&["--redis", &redis.url]);
    let (tea, mut ada) = (server.merchant().stock("tea", 300, 9).await, server.client());
    let cart = add(&mut ada, &tea, 1).await;
    redis.nodes[1].freeze();
    assert_eq!(submit(&mut ada, &cart).await.refusal(), "503 unavailable");
    redis.nodes[1].thaw();

    redis.nodes[0].run::<()>("FAILOVER");
    eventually("they change places", async || redis.nodes[1].says("INFO", "state=online")).await;
    eventually("the repeat is acknowledged", async || {
        submit(&mut ada, &cart).await.unwrap().status == 200
    })
    .await;
    add(&mut ada, &tea, 1).await;
    assert_eq!(server.client().get("/readyz").await.unwrap().status, 200);

    // With no primary to be found, it says that it is not ready.
    redis.nodes[1].run::<()>(("REPLICAOF", "127.0.0.1", testkit::free_port()));
    eventually("it is not ready", async || {
        server.client().get("/readyz").await.unwrap().status == 503
    })
    .await;
}
