//! Which addresses a webhook may be sent to.

use std::net::{IpAddr, Ipv6Addr};

use url::{Host, Url};

/// Where AWS serves a machine's credentials over IPv6. Other clouds use a link-local address.
const AWS_METADATA: Ipv6Addr = Ipv6Addr::new(0xfd00, 0xec2, 0, 0, 0, 0, 0, 0x254);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsafe {
    /// Not an HTTP URL, or one with a password in it.
    Malformed,
    PlainHttp,
    LinkLocal,
}

/// A name is judged again by [`check`], for each address that it turns out to have.
pub fn receiver_url(text: &str) -> Result<Url, Unsafe> {
    let is_plain = |url: &Url| {
        matches!(url.scheme(), "http" | "https")
            && url.username().is_empty()
            && url.password().is_none()
    };
    let url = Url::parse(text).ok().filter(is_plain).ok_or(Unsafe::Malformed)?;
    let is_https = url.scheme() == "https";
    match url.host().ok_or(Unsafe::Malformed)? {
        Host::Ipv4(address) => check(address.into(), is_https)?,
        Host::Ipv6(address) => check(address.into(), is_https)?,
        Host::Domain(name) if is_https || name == "localhost" => {}
        Host::Domain(_) => return Err(Unsafe::PlainHttp),
    }
    Ok(url)
}

pub(crate) fn check(address: IpAddr, is_https: bool) -> Result<(), Unsafe> {
    match address.to_canonical() {
        IpAddr::V4(address) if address.is_link_local() => Err(Unsafe::LinkLocal),
        IpAddr::V6(address) if address.is_unicast_link_local() || address == AWS_METADATA => {
            Err(Unsafe::LinkLocal)
        }
        address if address.is_unspecified() || address.is_multicast() => Err(Unsafe::Malformed),
        address if is_https || address.is_loopback() => Ok(()),
        _ => Err(Unsafe::PlainHttp),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_http_is_for_loopback_and_link_local_is_for_nobody() {
        for safe in [
            "https://example.com/a?b",
            "https://10.0.0.5",
            "http://localhost:81",
            "http://127.0.0.2",
            "http://[::1]",
        ] {
            assert!(receiver_url(safe).is_ok(), "{safe}");
        }
        for (url, why) in [
            ("http://example.com", Unsafe::PlainHttp),
            ("http://localhost.example.com", Unsafe::PlainHttp),
            ("http://10.0.0.5", Unsafe::PlainHttp),
            ("https://169.254.1.2", Unsafe::LinkLocal),
            ("https://0xa9fe0102", Unsafe::LinkLocal),
            ("https://[::ffff:169.254.1.2]", Unsafe::LinkLocal),
            ("https://[fe80::1]", Unsafe::LinkLocal),
            ("https://0.0.0.0", Unsafe::Malformed),
            ("https://ada:secret@example.com", Unsafe::Malformed),
            ("file:///notes", Unsafe::Malformed),
            ("example.com", Unsafe::Malformed),
        ] {
            assert_eq!(receiver_url(url), Err(why), "{url}");
        }
    }
}
