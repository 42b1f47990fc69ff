//! Red packets: a list of shares, cut when the packet is sent and popped one for each shopper.

use futures::future::try_join_all;
use model::id::{PacketId, ShopperId};
use model::money::Money;
use model::packet::{Grab, Packet, PacketState, PacketTerms, split};
use serde::Deserialize;

use crate::script::{Script, json, script};
use crate::{Outcome, Store, StoreError, granted, limit};

static SEND: Script = script!("send.lua");
static GRAB: Script = script!("grab.lua");
static READ: Script = script!("read.lua");

const GRABS_SHOWN: usize = 100;
const PACKETS_SHOWN: usize = 20;

#[derive(Deserialize)]
struct Stored {
    #[serde(flatten)]
    terms: PacketTerms,
    sender: Option<ShopperId>,
    state: PacketState,
    taken: i64,
    #[serde(default)]
    grabs: Vec<StoredGrab>,
    luckiest: Option<StoredGrab>,
}

#[derive(Deserialize)]
struct StoredGrab {
    shopper: ShopperId,
    position: i64,
    amount: Money,
}

impl Store {
    /// From a shopper's wallet, or else from the shop. Repeating it with the same id changes nothing.
    pub async fn send_packet(
        &self,
        id: &PacketId,
        sender: Option<&ShopperId>,
        terms: &PacketTerms,
    ) -> Outcome<()> {
        let least =
            self.settings().policy.rewards.packet_least_share.min(terms.total / terms.count);
        let shares = split(terms.total, terms.count, least, |below| rand::random_range(0..below));
        let limits =
            sender.map(|sender| self.limit_on(sender, limit::PACKETS_SENT)).unwrap_or_default();
        let sender = sender.map_or("", ShopperId::as_str);
        self.till_replicated(&SEND, (id.as_str(), sender, json(terms), limits, shares))
            .outcome()
            .await
    }

    pub async fn grab(&self, shopper: &ShopperId, id: &PacketId) -> Outcome<Money> {
        let limits = self.limit_on(shopper, limit::REWARDS);
        self.till_replicated(&GRAB, (shopper.as_str(), id.as_str(), limits, self.network()))
            .outcome()
            .await
    }

    /// What a shopper has had from a packet.
    pub async fn share_of(
        &self,
        shopper: &ShopperId,
        id: &PacketId,
    ) -> Result<Option<Money>, StoreError> {
        #[derive(Deserialize)]
        struct Share {
            amount: Money,
        }
        let field = (self.keys.till.packet_grabs(id), shopper.as_str());
        let stored: Option<String> = self.connection.send(redis::cmd("HGET").arg(field)).await?;
        Ok(stored
            .as_deref()
            .map(serde_json::from_str::<Share>)
            .transpose()?
            .map(|share| share.amount))
    }

    pub async fn packet(&self, id: &PacketId) -> Outcome<Packet> {
        self.read_packet(id.clone(), GRABS_SHOWN).await
    }

    /// The latest that a shopper, or else the shop, has sent, without their grabs.
    pub async fn packets_from(
        &self,
        sender: Option<&ShopperId>,
    ) -> Result<Vec<Packet>, StoreError> {
        let list = self.keys.till.packets_from(sender.map_or("shop", ShopperId::as_str));
        self.read_packets(self.connection.newest(&list, PACKETS_SHOWN).await?).await
    }

    /// The open ones that are for everyone to see.
    pub async fn listed_packets(&self) -> Result<Vec<Packet>, StoreError> {
        if !self.settings().features.has(model::feature::Feature::Packets) {
            return Ok(Vec::new());
        }
        let range = (self.keys.till.listed_packets(), 0, 2);
        let ids: Vec<String> = self.connection.send(redis::cmd("ZRANGE").arg(range)).await?;
        let mut packets =
            self.read_packets(ids.into_iter().map(PacketId::trusted).collect()).await?;
        packets.retain(|packet| packet.state == PacketState::Open);
        Ok(packets)
    }

    async fn read_packets(&self, ids: Vec<PacketId>) -> Result<Vec<Packet>, StoreError> {
        let packets = try_join_all(ids.into_iter().map(|id| self.read_packet(id, 0))).await?;
        Ok(packets.into_iter().flatten().collect())
    }

    async fn read_packet(&self, id: PacketId, grabs: usize) -> Outcome<Packet> {
        let Stored { terms, sender, state, taken, grabs, luckiest } =
            granted!(self.till(&READ, (id.as_str(), grabs)).outcome().await?);
        let grabbers = luckiest.iter().chain(&grabs).map(|grab| &grab.shopper);
        let ids: Vec<_> = sender.iter().chain(grabbers).cloned().collect();
        let mut names = self.people(&ids).await?.into_iter().map(|person| person.nickname);
        let sender = sender.and_then(|_| names.next());
        let mut named = |StoredGrab { position, amount, .. }| {
            Some(Grab { position, nickname: names.next()?, amount })
        };
        let (luckiest, grabs) =
            (luckiest.and_then(&mut named), grabs.into_iter().filter_map(named).collect());
        let PacketTerms { total, count, expires_at, entry, greeting, .. } = terms;
        Ok(Ok(Packet {
            id,
            total,
            count,
            expires_at,
            entry,
            greeting,
            sender,
            state,
            taken,
            grabs,
            luckiest,
        }))
    }
}
