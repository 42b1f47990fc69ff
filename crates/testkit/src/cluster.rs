//! Forms a Redis Cluster of three shards.

use crate::{PASSWORD, RedisNode, certificates, eventually};

const SLOTS: [(u16, u16); 3] = [(0, 5460), (5461, 10922), (10923, 16383)];

#[derive(Clone, Copy, Default)]
pub struct Cluster {
    /// Its clients need `SSL_CERT_FILE` to name `authority.pem` in [`certificates`].
    pub has_tls: bool,
    /// Each primary has a replica that soon takes over, and every node syncs its file.
    pub has_replicas: bool,
}

impl Cluster {
    /// The nodes, primaries first, and the URL.
    pub(crate) async fn form(self) -> (Vec<RedisNode>, String) {
        let mut nodes: Vec<RedisNode> = Vec::new();
        for epoch in 1..=SLOTS.len() * (1 + usize::from(self.has_replicas)) {
            let node = RedisNode::start(|port, bus_port| self.settings(port, bus_port)).await;
            node.run::<()>(("CLUSTER", "SET-CONFIG-EPOCH", epoch));
            if let Some(slots) = SLOTS.get(nodes.len()) {
                node.run::<()>(("CLUSTER", "ADDSLOTSRANGE", slots));
            }
            for other in &nodes {
                node.run::<()>(("CLUSTER", "MEET", "127.0.0.1", other.port, other.bus_port));
            }
            nodes.push(node);
        }
        for (primary, replica) in nodes.iter().zip(&nodes[SLOTS.len()..]) {
            let follow = ("CLUSTER", "REPLICATE", primary.run::<String>(("CLUSTER", "MYID")));
            eventually("the nodes meet", async || replica.try_run::<()>(&follow).is_ok()).await;
        }
        let hosts: Vec<_> = nodes.iter().map(|node| format!("127.0.0.1:{}", node.port)).collect();
        let scheme = if self.has_tls { "rediss" } else { "redis" };
        (nodes, format!("{scheme}+cluster://:{PASSWORD}@{}", hosts.join(",")))
    }

    fn settings(self, port: u16, bus_port: u16) -> Vec<(&'static str, String)> {
        let mut all = vec![
            ("cluster-enabled", "yes".into()),
            ("cluster-port", bus_port.to_string()),
            ("cluster-announce-ip", "127.0.0.1".into()),
            ("requirepass", PASSWORD.into()),
            ("masterauth", PASSWORD.into()),
            ("port", if self.has_tls { 0 } else { port }.to_string()),
        ];
        if self.has_tls {
            let file = |name| certificates().join(name).display().to_string();
            all.extend([
                ("tls-port", port.to_string()),
                ("tls-cert-file", file("server.pem")),
                ("tls-key-file", file("server.key")),
                ("tls-ca-cert-file", file("authority.pem")),
                ("tls-auth-clients", "no".into()),
                ("tls-cluster", "yes".into()),
                ("tls-replication", "yes".into()),
            ]);
        }
        if self.has_replicas {
            all.extend([
                ("cluster-node-timeout", "2000".into()),
                // Only a replica that has been sent something is offered for a failover.
                ("repl-ping-replica-period", "1".into()),
                ("appendonly", "yes".into()),
                ("appendfsync", "always".into()),
            ]);
        }
        all
    }
}
