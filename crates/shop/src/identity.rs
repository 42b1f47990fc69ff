//! Who a request is from. A guest is a signed cookie, so a new one costs Redis no write.

use std::sync::OnceLock;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use hmac::{Hmac, KeyInit, Mac};
use model::Millis;
use model::id::{Handle, ShopperId};
use sha2::Sha256;
use store::{Store, Visitor, random_token};

/// A browser keeps the cookie for a year from when it was last set.
const RENEW_AFTER_MS: Millis = 30 * 24 * 3_600_000;

#[derive(Debug)]
pub struct Identity {
    pub shopper: ShopperId,
    pub issued_at: Millis,
    /// The product that a new visitor landed on. It travels in the cookie, so that visitors who
    /// never return theirs leave nothing in Redis.
    pub first_view: OnceLock<Handle>,
    /// Whether the request came without a valid cookie.
    pub is_new: bool,
}

impl Identity {
    /// Whoever the cookie says, or a new guest if it is absent or forged.
    pub fn of(store: &Store, cookie: Option<&str>) -> Self {
        cookie.and_then(|cookie| Self::unseal(store, cookie)).unwrap_or_else(|| Self {
            shopper: ShopperId::trusted(random_token()),
            issued_at: store.now(),
            first_view: OnceLock::new(),
            is_new: true,
        })
    }

    /// The cookie to set, if there was none or it is getting old:
    /// `SHOPPER.ISSUED.FIRST_VIEW.SIGNATURE`.
    pub fn fresh_cookie(&self, store: &Store) -> Option<String> {
        if !self.is_new && store.now() - self.issued_at < RENEW_AFTER_MS {
            return None;
        }
        let first_view = BASE64.encode(self.first_view.get().map_or("", Handle::as_str));
        let content = format!("{}.{}.{first_view}", self.shopper, store.now());
        Some(format!(
            "{content}.{}",
            BASE64.encode(signer(store, &content).finalize().into_bytes())
        ))
    }

    fn unseal(store: &Store, cookie: &str) -> Option<Self> {
        let (content, signature) = cookie.rsplit_once('.')?;
        signer(store, content).verify_slice(&BASE64.decode(signature).ok()?).ok()?;
        let mut parts = content.split('.');
        let shopper = ShopperId::trusted(parts.next()?);
        let issued_at = parts.next()?.parse().ok()?;
        let first_view = match String::from_utf8(BASE64.decode(parts.next()?).ok()?).ok()? {
            handle if handle.is_empty() => OnceLock::new(),
            handle => Handle::trusted(handle).into(),
        };
        Some(Self { shopper, issued_at, first_view, is_new: false })
    }

    /// `None` until the cookie has come back.
    pub fn visitor(&self) -> Option<Visitor> {
        (!self.is_new)
            .then(|| Visitor { shopper: self.shopper.clone(), first_seen: self.issued_at })
    }
}

fn signer(store: &Store, content: &str) -> Hmac<Sha256> {
    let keyed = Hmac::<Sha256>::new_from_slice(store.settings().secret.as_bytes());
    keyed.expect("HMAC takes a key of any length").chain_update(content)
}
