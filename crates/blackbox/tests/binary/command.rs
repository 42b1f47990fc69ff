use std::os::unix::fs::PermissionsExt;

use blackbox::{Expect, Folder, Server};
use serde_json::Value;
use testkit::RedisServer;

use crate::{add, assert_fails_saying, submit};

#[tokio::test]
async fn the_audit_fails_when_a_counter_is_tampered_with() {
    let (folder, redis) = (Folder::empty(), RedisServer::start().await);
    let server = folder.serve(&["--redis", &redis.url]);
    let tea = server.merchant().stock("tea", 300, 10).await;
    let audit = || {
        let output = folder.run(&["audit", "--json", "--redis", &redis.url]);
        (
            output.status.success(),
            serde_json::from_slice::<Value>(&output.stdout).unwrap()["ok"].take(),
        )
    };
    assert_eq!(audit(), (true, true.into()));

    redis.run::<()>(("HINCRBY", format!("stampede:{{till}}:variant:{tea}"), "available", 1));

    assert_eq!(audit(), (false, false.into()));
    assert_eq!(server.merchant().0.get("/api/admin/audit").await.accepted()["ok"], false);
}

#[tokio::test]
async fn a_mistake_on_the_command_line_is_named() {
    let folder = Folder::empty();
    assert_fails_saying(folder.run(&["audit"]), "there is no shop in");
    assert_fails_saying(folder.run(&["serve", "--timezone", "Mars/Olympus"]), "--timezone");
    assert_fails_saying(folder.run(&["serve", "--redis", "localhost"]), "--redis");

    let server = folder.serve(&["--currency", "eur"]);
    let (tea, mut shopper) = (server.merchant().stock("tea", 300, 1).await, server.client());
    let cart = add(&mut shopper, &tea, 1).await;
    submit(&mut shopper, &cart).await.accepted();
    assert_fails_saying(folder.run(&["serve", "--currency", "CNY"]), "the orders are in EUR");
    assert_fails_saying(folder.run(&["audit", "--prefix", "other"]), "--prefix");
    let taken = server.address.to_string();
    assert_fails_saying(folder.run(&["serve", "--listen", &taken]), "cannot listen");
}

#[tokio::test]
async fn the_first_start_makes_an_admin_token_that_only_its_owner_can_read() {
    let folder = Folder::empty();
    let start = || Server::start(folder.command(&["serve"]).env_remove("STAMPEDE_ADMIN_TOKEN"));
    drop(start());
    let file = folder.path().join("admin-token");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let bearer = format!("Bearer {}", std::fs::read_to_string(file).unwrap().trim());

    let server = start();
    let mut merchant = server.client().with_header("authorization", &bearer);
    assert_eq!(merchant.get("/api/admin/audit").await.accepted()["ok"], true);
}

#[tokio::test]
async fn the_demo_has_its_pictures_inside_the_binary() {
    let folder = Folder::empty();
    let server = folder.serve(&["--demo"]);
    let (mut shopper, mut pictured) = (server.client(), 0);
    for page in 1..=3 {
        let listing = shopper.get(&format!("/api/products?page={page}")).await.accepted();
        for card in listing["items"].as_array().unwrap() {
            let picture = shopper.get(card["label"]["picture"].as_str().unwrap()).await.unwrap();
            assert_eq!((picture.status, picture.header("content-type")), (200, "image/webp"));
            pictured += 1;
        }
    }
    assert_eq!(pictured, 60);
}

#[tokio::test]
async fn data_of_a_newer_format_is_refused() {
    let (folder, redis) = (Folder::empty(), RedisServer::start().await);
    drop(folder.serve(&["--redis", &redis.url]));
    redis.run::<()>(("HSET", "stampede:{till}:settings", "format", store::migration::FORMAT + 1));
    assert_fails_saying(folder.run(&["serve", "--redis", &redis.url]), "run a newer Stampede");
}
