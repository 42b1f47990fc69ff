//! Notices a proxy that is not believed, behind which all shoppers are one network.

use std::net::IpAddr;

use parking_lot::Mutex;

/// Each other request undoes nine of the proxy's, so its lead grows only while it has nearly all.
const OTHERS_WEIGH: u32 = 9;
const SURE_FROM: u32 = 20;
const MAX_LEAD: u32 = 100;

#[derive(Default)]
pub struct ProxyWatch(Mutex<Option<(IpAddr, u32)>>);

impl ProxyWatch {
    pub fn note(&self, peer: IpAddr, has_ignored_header: bool) {
        let mut suspect = self.0.lock();
        *suspect = match *suspect {
            None => has_ignored_header.then_some((peer, 1)),
            Some((proxy, lead)) if has_ignored_header && proxy == peer => {
                Some((proxy, MAX_LEAD.min(lead + 1)))
            }
            Some((proxy, lead)) => lead.checked_sub(OTHERS_WEIGH).map(|lead| (proxy, lead)),
        };
    }

    pub fn untrusted_proxy(&self) -> Option<IpAddr> {
        self.0.lock().filter(|(_, lead)| *lead >= SURE_FROM).map(|(proxy, _)| proxy.to_canonical())
    }
}
