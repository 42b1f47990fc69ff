//! Where a request came from, for the scripts that give each network only a share. See `lua/share.lua`.

use std::net::IpAddr;

use ipnet::IpNet;
use model::id::OperationId;
use serde::Serialize;

use crate::Store;
use crate::script::json;
use crate::settings::Demo;

/// What counts as one address. One IPv6 customer has a whole /64.
pub fn network_of(address: IpAddr) -> IpNet {
    let address = address.to_canonical();
    IpNet::new_assert(address, if address.is_ipv4() { 32 } else { 64 }).trunc()
}

impl Store {
    /// The same store, for a request from this address.
    #[must_use]
    pub fn reached_from(&self, address: IpAddr) -> Self {
        Self { client: Some(address), ..self.clone() }
    }

    /// Equal for equal text, and of no use to anyone without the shop's secret.
    pub(crate) fn keyed_hash(&self, kind: &str, text: impl Into<String>) -> String {
        self.id_for(kind, Some(&OperationId::trusted(text.into())))
    }

    /// What a share is multiplied by. It is 0 where there are no shares.
    pub fn share_scale(&self) -> f64 {
        let settings = self.settings();
        if settings.is_practice() || settings.demo != Demo::No { 0.0 } else { self.limit_scale }
    }

    /// As JSON, which is `null` if no share applies.
    pub(crate) fn network(&self) -> String {
        #[derive(Serialize)]
        struct Network {
            ids: Vec<String>,
            scale: f64,
        }

        let scale = self.share_scale();
        json(&self.client.filter(|_| scale > 0.0).map(network_of).map(|network| {
            let block =
                network.addr().is_ipv6().then(|| IpNet::new_assert(network.addr(), 48).trunc());
            let ids = [network]
                .into_iter()
                .chain(block)
                .map(|net| self.keyed_hash("network", net.to_string()));
            Network { ids: ids.collect(), scale }
        }))
    }
}
