//! Two servers on a Redis Cluster with TLS and replicas, and a ledger in PostgreSQL.

use blackbox::{Expect, Folder, Server};
use testkit::{Cluster, PASSWORD, Postgres, RedisServer, certificates, eventually};

use crate::stand_in::{KEY, StandIn};
use crate::{add, assert_fails_saying, claim, confirm, submit};

pub struct Fleet {
    pub servers: Vec<Server>,
    pub redis: RedisServer,
    pub postgres: Postgres,
    pub stripe: Option<StandIn>,
    folder: Folder,
}

impl Fleet {
    pub async fn start() -> Self {
        Self::start_with(None).await
    }

    pub async fn start_with(stripe: Option<StandIn>) -> Self {
        let postgres = Postgres::start();
        let redis = RedisServer::cluster(Cluster { has_tls: true, has_replicas: true }).await;
        let mut fleet =
            Self { servers: Vec::new(), redis, postgres, stripe, folder: Folder::empty() };
        fleet.servers = vec![fleet.serve(), fleet.serve()];
        fleet
    }

    pub fn command(&self, words: &[&str]) -> std::process::Command {
        let mut command = self.folder.command(words);
        command.env("STAMPEDE_REDIS", &self.redis.url).env("STAMPEDE_LEDGER", self.postgres.url());
        if let Some(stripe) = &self.stripe {
            command.env("STAMPEDE_STRIPE_KEY", KEY);
            command.env("STAMPEDE_STRIPE_API", format!("http://{}", stripe.address));
        }
        command.env("SSL_CERT_FILE", certificates().join("authority.pem"));
        command
    }

    pub fn serve(&self) -> Server {
        let flags = ["serve", "--replicas", "1", "--limit-scale", "1000", "--log", "off"];
        Server::start(&mut self.command(&flags))
    }

    /// The places in `redis.nodes` of the till's primary and its replica.
    pub fn till(&self) -> (usize, usize) {
        self.redis.shard_of("{till}")
    }

    #[track_caller]
    pub fn assert_balanced(&self) {
        let audit = self.command(&["audit"]).output().unwrap();
        assert!(audit.status.success(), "{audit:?}");
    }
}

#[tokio::test]
async fn two_servers_on_a_cluster_and_postgres_are_one_shop() {
    let fleet = Fleet::start().await;
    let (one, two) = (&fleet.servers[0], &fleet.servers[1]);
    let tea = one.merchant().stock("tea", 300, 9).await;
    let sale = two.merchant().open_sale("drop", 1, &[]).await;

    let mut ada = one.client();
    let cart = add(&mut ada, &tea, 2).await;
    let held = claim(&mut ada, &sale).await.accepted();
    let mut ada = ada.at(two.address);
    submit(&mut ada, &cart).await.accepted();
    assert_eq!(claim(&mut two.client(), &sale).await.refusal(), "409 sold_out");

    let replica = &fleet.redis.nodes[fleet.till().1];
    replica.freeze();
    assert_eq!(confirm(&mut ada, &held).await.refusal(), "503 unavailable");
    replica.thaw();
    eventually("the repeat is acknowledged", async || {
        confirm(&mut ada, &held).await.unwrap().json()["state"] == "placed"
    })
    .await;

    for server in [one, two] {
        eventually("its report has both orders", async || {
            server.merchant().0.get("/api/admin/report").await.unwrap().json()["revenue"] == 1100
        })
        .await;
    }
    fleet.assert_balanced();
    assert_eq!(std::fs::read_dir(fleet.folder.path()).unwrap().count(), 0, "servers keep nothing");

    let wrong_password = fleet.redis.url.replace('@', "x@");
    let mut distrustful = fleet.command(&["audit"]);
    distrustful.env_remove("SSL_CERT_FILE");
    for mut command in [fleet.command(&["audit", "--redis", &wrong_password]), distrustful] {
        let output = command.output().unwrap();
        assert!(!String::from_utf8_lossy(&output.stderr).contains(PASSWORD));
        assert_fails_saying(output, "cannot open the shop");
    }
}
