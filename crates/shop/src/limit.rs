//! Rate limits on what must not cost Redis a call: new visitors, wrong tokens, changes, and claims
//! that the sold-out cache refuses.

use std::collections::HashMap;
use std::hash::Hash;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use futures::future::try_join_all;
use ipnet::IpNet;
use model::refusal::Refusal;
use parking_lot::Mutex;
use store::StoreError;
use store::limit::{Limit, NEW_VISITORS};
use store::network::network_of;

use crate::Shop;

/// Past this, newcomers go uncounted until some windows have ended.
const MAX_WINDOWS: usize = 500_000;
/// An address with fewer new visitors than this is not worth a write.
const WORTH_POOLING: u64 = 10;

/// A fixed window for each of many callers.
pub(crate) struct Windows<Who> {
    limit: Limit,
    open: Mutex<HashMap<Who, Window>>,
}

struct Window {
    ends: Instant,
    tries: u64,
    /// How many of `tries` the other servers have not been told of.
    unpooled: u64,
}

impl Window {
    fn check_room(&self, limit: Limit, now: Instant) -> Result<(), Refusal> {
        match self.tries < limit.max {
            true => Ok(()),
            false => Err(Refusal::rate_limited((self.ends - now).as_millis() as i64 + 1)),
        }
    }
}

impl<Who: Clone + Eq + Hash> Windows<Who> {
    pub fn new(limit: Limit) -> Self {
        Self { limit, open: Mutex::default() }
    }

    pub fn admit(&self, who: &Who) -> Result<(), Refusal> {
        let (now, mut open) = (Instant::now(), self.open.lock());
        let has_room = open.len() < MAX_WINDOWS;
        match open.get_mut(who).filter(|window| now < window.ends) {
            Some(window) => {
                window.check_room(self.limit, now)?;
                (window.tries, window.unpooled) = (window.tries + 1, window.unpooled + 1)
            }
            None if has_room => {
                let ends = now + Duration::from_millis(self.limit.window_ms);
                open.insert(who.clone(), Window { ends, tries: 1, unpooled: 1 });
            }
            None => {}
        }
        Ok(())
    }

    /// Refuses as `admit` would, and counts nothing.
    fn peek(&self, who: &Who) -> Result<u64, Refusal> {
        let now = Instant::now();
        match self.open.lock().get(who).filter(|window| now < window.ends) {
            Some(window) => window.check_room(self.limit, now).map(|()| window.tries),
            None => Ok(0),
        }
    }

    pub fn forget_ended(&self) {
        let now = Instant::now();
        self.open.lock().retain(|_, window| now < window.ends);
    }
}

impl Shop {
    /// Before an admin token is even compared, so that guessing learns nothing past the limit.
    pub fn may_offer_token(&self, address: IpAddr) -> Result<(), Refusal> {
        self.wrong_tokens.peek(&network_of(address)).map(drop)
    }

    pub fn note_wrong_token(&self, address: IpAddr) {
        let network = network_of(address);
        _ = self.wrong_tokens.admit(&network);
        match self.wrong_tokens.peek(&network) {
            Ok(1) => tracing::warn!("a wrong admin token came from {address}"),
            Ok(_) => {}
            Err(_) => tracing::warn!(
                "too many wrong admin tokens came from {address}, which must now wait"
            ),
        }
    }

    /// Bounds what one network can have Redis keep. A shop that is not real has no such bound.
    pub fn admit_change(&self, address: IpAddr) -> Result<(), Refusal> {
        if self.store.share_scale() > 0.0 {
            self.changes.admit(&network_of(address))
        } else {
            Ok(())
        }
    }

    /// Tells Redis of busy addresses' new visitors, and learns how many they sent to all servers.
    pub(crate) async fn pool_new_visitors(&self) -> Result<(), StoreError> {
        let now = Instant::now();
        let busy: Vec<_> = (self.new_visitors.open.lock().iter_mut())
            .filter(|(_, window)| window.unpooled >= WORTH_POOLING && now < window.ends)
            .map(|(network, window)| (*network, std::mem::take(&mut window.unpooled), window.ends))
            .collect();
        let pool = async |(network, tries, ends): (IpNet, u64, Instant)| {
            let who = network.to_string();
            let (total, left) =
                self.store.pool_tries(NEW_VISITORS, &who, tries, ends - now).await?;
            if let Some(window) = self.new_visitors.open.lock().get_mut(&network) {
                (window.tries, window.ends) = (total + window.unpooled, Instant::now() + left);
            }
            Ok::<_, StoreError>(())
        };
        try_join_all(busy.into_iter().map(pool)).await.map(drop)
    }
}
