use std::time::Duration;

use rustix::process::Signal;
use testkit::eventually;
use tokio::time::sleep;

use self::Trouble::*;
use crate::fleet::Fleet;

#[derive(Clone, Copy, Debug)]
pub enum Trouble {
    KillServer,
    KillRedis,
    FreezeRedis,
    /// The primary dies with writes that its replica never got.
    FailOver,
    /// The primary goes silent, and wakes up still thinking that it is one.
    FailOverSilently,
    FlushScripts,
    FillMemory,
    StopLedger,
    FreezeStripe,
}

pub const TROUBLES: [Trouble; 9] = [
    KillServer,
    KillRedis,
    FreezeRedis,
    FailOver,
    FailOverSilently,
    FlushScripts,
    FillMemory,
    StopLedger,
    FreezeStripe,
];

impl Trouble {
    /// Breaks something, and after a while fixes it.
    pub async fn strike(self, fleet: &mut Fleet, lasting: Duration) {
        let (primary, replica) = fleet.till();
        let nodes = &mut fleet.redis.nodes;
        match self {
            KillServer => {
                drop(fleet.servers.remove(0));
                sleep(lasting).await;
                fleet.servers.push(fleet.serve());
            }
            KillRedis => {
                nodes.iter_mut().for_each(|node| node.kill());
                sleep(lasting).await;
                for node in nodes {
                    node.restart().await;
                }
            }
            FreezeRedis => {
                nodes[primary].freeze();
                sleep(lasting).await;
                nodes[primary].thaw();
            }
            FailOver => {
                nodes[replica].freeze();
                nodes[primary].run::<()>(("CLIENT", "KILL", "TYPE", "replica"));
                sleep(lasting).await;
                nodes[primary].kill();
                nodes[replica].thaw();
                until_promoted(&nodes[replica]).await;
                nodes[primary].restart().await;
            }
            FailOverSilently => {
                nodes[primary].freeze();
                until_promoted(&nodes[replica]).await;
                sleep(lasting).await;
                nodes[primary].thaw();
            }
            FlushScripts => fleet.redis.run(("SCRIPT", "FLUSH")),
            FillMemory => {
                fleet.redis.run::<()>(("CONFIG", "SET", "maxmemory", 1));
                sleep(lasting).await;
                fleet.redis.run::<()>(("CONFIG", "SET", "maxmemory", 0));
            }
            FreezeStripe => {
                fleet.stripe.iter().for_each(|stripe| stripe.signal(Signal::STOP));
                sleep(lasting).await;
                fleet.stripe.iter().for_each(|stripe| stripe.signal(Signal::CONT));
            }
            StopLedger => {
                fleet.postgres.kill();
                sleep(lasting).await;
                fleet.postgres.restart();
            }
        }
    }
}

async fn until_promoted(replica: &testkit::RedisNode) {
    eventually("the replica takes over", async || replica.says("INFO", "role:master")).await;
}
