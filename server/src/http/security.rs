//! The headers that tell a browser what not to allow.

use axum::http::header::{
    CONTENT_SECURITY_POLICY, REFERRER_POLICY, STRICT_TRANSPORT_SECURITY, X_CONTENT_TYPE_OPTIONS,
    X_FRAME_OPTIONS,
};
use axum::http::{HeaderMap, HeaderValue};

/// For whatever is not a page: nothing in it may run, or be taken for another type.
pub fn guard(headers: &mut HeaderMap) {
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    let nothing = HeaderValue::from_static("default-src 'none'; frame-ancestors 'none'");
    headers.entry(CONTENT_SECURITY_POLICY).or_insert(nothing);
}

/// The only scripts and styles are the shop's own files, and those that carry this reply's nonce.
/// Pictures may come from anywhere, since merchants give their URLs. A form may lead to `pay_at`.
pub fn guard_page(headers: &mut HeaderMap, nonce: &str, is_https: bool, pay_at: Option<&str>) {
    let pay_at = pay_at.map(|origin| format!(" {origin}")).unwrap_or_default();
    let live_reload = if cfg!(debug_assertions) { " ws:" } else { "" };
    let policy = format!(
        "default-src 'none'; script-src 'self' 'nonce-{nonce}' 'wasm-unsafe-eval'; \
         style-src 'self' 'nonce-{nonce}'; img-src 'self' data: https: http:; connect-src 'self'{live_reload}; \
         form-action 'self'{pay_at}; base-uri 'none'; frame-ancestors 'none'"
    );
    headers.insert(CONTENT_SECURITY_POLICY, policy.try_into().expect("a nonce is ASCII"));
    headers.insert(X_FRAME_OPTIONS, HeaderValue::from_static("DENY"));
    // Not `no-referrer`: a plain form finds its way back by it.
    headers.insert(REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    let no_devices = HeaderValue::from_static("camera=(), geolocation=(), microphone=()");
    headers.insert("permissions-policy", no_devices);
    if is_https {
        headers.insert(STRICT_TRANSPORT_SECURITY, HeaderValue::from_static("max-age=31536000"));
        headers.insert("cross-origin-opener-policy", HeaderValue::from_static("same-origin"));
    }
}
