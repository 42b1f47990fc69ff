//! Who is really calling, and over what. Anyone can send forwarding headers, so they count only
//! from `--trusted-proxy`. Without that flag, the client's address is taken from loopback.

use std::net::{IpAddr, SocketAddr};

use axum::http::HeaderMap;
use ipnet::IpNet;

pub struct Proxies(pub Vec<IpNet>);

impl Proxies {
    /// Each proxy adds its own caller to the end of the list. So the list is read from the end, for
    /// as long as whoever wrote the entry is trusted.
    pub fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let mut hops = entries(headers, "x-forwarded-for").rev().map_while(parse_address);
        let mut client = peer;
        while self.trust(client)
            && let Some(earlier) = hops.next()
        {
            client = earlier;
        }
        client
    }

    pub fn is_https(&self, peer: IpAddr, headers: &HeaderMap) -> bool {
        let is_https = |scheme: &str| scheme.eq_ignore_ascii_case("https");
        !self.0.is_empty()
            && self.trust(peer)
            && entries(headers, "x-forwarded-proto").next().is_some_and(is_https)
    }

    /// Whether a request says that it was forwarded, and is not believed.
    pub fn is_ignored(&self, peer: IpAddr, headers: &HeaderMap) -> bool {
        let is_only_other = !headers.contains_key("x-forwarded-for");
        let names = ["x-forwarded-for", "forwarded", "x-real-ip"];
        (is_only_other || !self.trust(peer)) && names.iter().any(|name| headers.contains_key(*name))
    }

    pub fn trust(&self, address: IpAddr) -> bool {
        let address = address.to_canonical();
        if self.0.is_empty() {
            address.is_loopback()
        } else {
            self.0.iter().any(|network| network.contains(&address))
        }
    }
}

fn entries<'a>(headers: &'a HeaderMap, name: &str) -> impl DoubleEndedIterator<Item = &'a str> {
    let lines = headers.get_all(name).into_iter();
    let entries = lines.flat_map(|line| line.as_bytes().split(|byte| *byte == b','));
    entries.map(|entry| str::from_utf8(entry).unwrap_or_default().trim())
}

/// Some proxies add the port.
fn parse_address(text: &str) -> Option<IpAddr> {
    text.parse().or_else(|_| text.parse::<SocketAddr>().map(|socket| socket.ip())).ok()
}
