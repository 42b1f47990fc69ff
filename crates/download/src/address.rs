//! Which addresses are on the public internet. A file's author must not get to read any other.

use std::net::IpAddr;

use ipnet::IpNet;

/// From IANA's registries of special-purpose addresses. Of IPv6, only `2000::/3` is public at all.
const SPECIAL: &str = "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 \
    192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3 \
    ::/3 4000::/2 8000::/1 2001::/23 2001:db8::/32 2002::/16 3fff::/20";

pub fn is_public(address: IpAddr) -> bool {
    let mut networks = SPECIAL.split_whitespace().map(|network| network.parse::<IpNet>());
    networks.all(|network| network.is_ok_and(|network| !network.contains(&address.to_canonical())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_public_internet_is_public() {
        let public = "1.2.3.4 100.128.0.1 172.32.0.1 223.255.255.1 2a00::1 ::ffff:1.2.3.4";
        let other = "0.0.0.0 127.0.0.1 10.1.2.3 100.64.0.1 169.254.1.2 172.31.0.1 192.168.1.1 255.255.255.255 \
            :: ::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1::1 fd00::1 fe80::1 ff02::1";
        for (addresses, expected) in [(public, true), (other, false)] {
            for address in addresses.split_whitespace() {
                assert_eq!(is_public(address.parse().unwrap()), expected, "{address}");
            }
        }
    }
}
