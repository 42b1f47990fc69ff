//! Stripe's signed events.

use hmac::{Hmac, KeyInit, Mac};
use serde::Deserialize;
use sha2::Sha256;

use crate::{Dispute, Refund, Session};

/// As in Stripe's own libraries.
const TOLERANCE_SECONDS: u64 = 300;

#[derive(Debug)]
pub enum Event {
    Session(Session),
    /// Its payment was by a method that takes days, and has failed.
    SessionFailed(Session),
    Refund(Refund),
    Dispute(Dispute),
    /// Something was refunded of this PaymentIntent.
    ChargeRefunded(String),
    Other,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    #[error("the signature does not match")]
    Forged,
    #[error("the signature is more than five minutes from this machine's time")]
    Stale,
}

/// `signature` is the `Stripe-Signature` header. While a secret is being replaced it has several.
pub fn verify(secret: &str, signature: &str, body: &[u8], now: i64) -> Result<Event, Rejection> {
    let parts = |name| signature.split(',').filter_map(move |part| part.trim().strip_prefix(name));
    let signed_at = parts("t=").next().ok_or(Rejection::Forged)?;
    let mac = Hmac::<Sha256>::new_from_slice(secret.as_bytes()).expect("any length will do");
    let mac = mac.chain_update(signed_at).chain_update(".").chain_update(body);
    if !parts("v1=").flat_map(hex::decode).any(|offered| mac.clone().verify_slice(&offered).is_ok())
    {
        Err(Rejection::Forged)
    } else if !signed_at.parse().is_ok_and(|at: i64| at.abs_diff(now) <= TOLERANCE_SECONDS) {
        Err(Rejection::Stale)
    } else {
        Ok(read(body).unwrap_or(Event::Other))
    }
}

/// An event has the endpoint's version of the API. What cannot be read, polling finds.
fn read(body: &[u8]) -> Option<Event> {
    let event: serde_json::Value = serde_json::from_slice(body).ok()?;
    let (kind, object) = (event["type"].as_str()?, &event["data"]["object"]);
    Some(match kind.rsplit_once('.')? {
        (_, "async_payment_failed") => Event::SessionFailed(Session::deserialize(object).ok()?),
        ("checkout.session", _) => Event::Session(Session::deserialize(object).ok()?),
        ("refund" | "charge.refund", _) => Event::Refund(Refund::deserialize(object).ok()?),
        ("charge.dispute", _) => Event::Dispute(Dispute::deserialize(object).ok()?),
        ("charge", "refunded") => Event::ChargeRefunded(object["payment_intent"].as_str()?.into()),
        _ => Event::Other,
    })
}
