//! Who a request is from. A guest is a signed cookie, so a new one costs Redis no write. Someone
//! who is signed in has a session in theirs too, which counts for as long as Redis has it.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::OnceLock;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use hmac::{Hmac, KeyInit, Mac};
use model::Millis;
use model::id::{Handle, ShopperId};
use model::refusal::{Code, Refusal};
use model::sale::Claim;
use sha2::Sha256;
use store::settings::Demo;
use store::{Outcome, Store, StoreError, Visitor, random_token};

use crate::Shop;
use store::network::network_of;

/// A browser keeps the cookie for a year from when it was last set.
const RENEW_AFTER_MS: Millis = 30 * 24 * 3_600_000;

pub struct Identity {
    pub shopper: ShopperId,
    pub address: IpAddr,
    pub issued_at: Millis,
    /// The product that a new visitor landed on. It travels in the cookie, so that visitors who
    /// never return theirs leave nothing in Redis.
    pub first_view: OnceLock<Handle>,
    /// Whether the browser has yet to be given this identity's cookie.
    pub is_new: bool,
    /// Empty for a guest.
    pub(crate) session: String,
}

impl Shop {
    /// Whoever the cookie says. If it is absent, forged or signed out, a new guest, unless their
    /// address has had too many.
    pub async fn identify(&self, cookie: Option<&str>, address: IpAddr) -> Outcome<Identity> {
        if let Some(who) = cookie.and_then(|cookie| Identity::unseal(&self.store, cookie, address))
            && who.is_current(&self.store).await?
        {
            return Ok(Ok(who));
        }
        let admitted = self.new_visitors.admit(&network_of(address));
        Ok(admitted.map(|()| Identity::guest(&self.store, address)))
    }

    /// What the sold-out cache says to a claim by whoever has this cookie.
    pub fn refuse_by_cookie(
        &self,
        cookie: &str,
        address: IpAddr,
        claim: &Claim,
    ) -> Option<Refusal> {
        self.refuse_from_memory(&Identity::unseal(&self.store, cookie, address)?.shopper, claim)
    }

    /// As [`Self::identify`], without looking the session up, which [`Self::claim_as`] does only for a claim that
    /// the sold-out cache lets through.
    pub async fn identify_claimant(
        &self,
        cookie: Option<&str>,
        address: IpAddr,
    ) -> Outcome<Identity> {
        match cookie.and_then(|cookie| Identity::unseal(&self.store, cookie, address)) {
            Some(who) => Ok(Ok(who)),
            None => self.identify(None, address).await,
        }
    }
}

impl Shop {
    /// Cookies for made-up shoppers. A real shop gives none: a crowd would buy its real stock.
    pub fn simulated_cookies(&self, count: usize) -> Result<Vec<String>, Refusal> {
        let settings = self.store.settings();
        if settings.demo == Demo::No && !settings.is_rehearsal {
            return Err(Refusal::about("crowd", Code::Forbidden));
        }
        let nowhere = Ipv4Addr::UNSPECIFIED.into();
        let shopper = || {
            Identity::new(
                &self.store,
                ShopperId::simulated(&random_token()),
                String::new(),
                nowhere,
            )
        };
        Ok((0..count).filter_map(|_| shopper().fresh_cookie(&self.store)).collect())
    }
}

impl Identity {
    pub fn guest(store: &Store, address: IpAddr) -> Self {
        Self::new(store, ShopperId::trusted(random_token()), String::new(), address)
    }

    pub(crate) fn new(store: &Store, shopper: ShopperId, session: String, address: IpAddr) -> Self {
        let (issued_at, first_view) = (store.now(), OnceLock::new());
        Self { shopper, address, issued_at, first_view, is_new: true, session }
    }

    /// False once they have been signed out. A guest never is, so Redis is not asked.
    pub async fn is_current(&self, store: &Store) -> Result<bool, StoreError> {
        Ok(!self.shopper.is_account() || store.has_session(&self.shopper, &self.session).await?)
    }

    /// The cookie to set, if there was none or it is getting old:
    /// `SHOPPER.SESSION.ISSUED.FIRST_VIEW.SIGNATURE`.
    pub fn fresh_cookie(&self, store: &Store) -> Option<String> {
        if !self.is_new && store.now() - self.issued_at < RENEW_AFTER_MS {
            return None;
        }
        let first_view = BASE64.encode(self.first_view.get().map_or("", Handle::as_str));
        let content = format!("{}.{}.{}.{first_view}", self.shopper, self.session, store.now());
        let signature = BASE64.encode(signer(store, &content).finalize().into_bytes());
        Some(format!("{content}.{signature}"))
    }

    fn unseal(store: &Store, cookie: &str, address: IpAddr) -> Option<Self> {
        let (content, signature) = cookie.rsplit_once('.')?;
        signer(store, content).verify_slice(&BASE64.decode(signature).ok()?).ok()?;
        let mut parts = content.split('.');
        let (shopper, session) = (ShopperId::trusted(parts.next()?), parts.next()?.to_owned());
        let issued_at = parts.next()?.parse().ok()?;
        let first_view = match String::from_utf8(BASE64.decode(parts.next()?).ok()?).ok()? {
            handle if handle.is_empty() => OnceLock::new(),
            handle => Handle::trusted(handle).into(),
        };
        Some(Self { shopper, address, issued_at, first_view, is_new: false, session })
    }

    /// `None` until the cookie has come back.
    pub fn visitor(&self) -> Option<Visitor> {
        (!self.is_new)
            .then(|| Visitor { shopper: self.shopper.clone(), first_seen: self.issued_at })
    }
}

/// What only this shop can work out for `content`, for a link or a code.
pub(crate) fn seal(store: &Store, purpose: &str, content: &str) -> Vec<u8> {
    // A cookie's content has no colon, so neither can stand in for the other.
    signer(store, &format!("{purpose}:{content}")).finalize().into_bytes().to_vec()
}

/// The same as text for a URL.
pub(crate) fn signature(store: &Store, purpose: &str, content: &str) -> String {
    BASE64.encode(&seal(store, purpose, content)[..18])
}

pub(crate) fn is_signature(store: &Store, purpose: &str, content: &str, offered: &str) -> bool {
    let is_right = |bytes: Vec<u8>| {
        bytes.len() == 18
            && signer(store, &format!("{purpose}:{content}")).verify_truncated_left(&bytes).is_ok()
    };
    BASE64.decode(offered).is_ok_and(is_right)
}

fn signer(store: &Store, content: &str) -> Hmac<Sha256> {
    let keyed = Hmac::<Sha256>::new_from_slice(store.settings().secret.as_bytes());
    keyed.expect("HMAC takes a key of any length").chain_update(content)
}
