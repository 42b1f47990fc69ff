//! The flags that turn on paying online.

use anyhow::{Context, Result, ensure};
use clap::Args;
use shop::payment::Stripe;
use url::{Host, Url};

#[derive(Args)]
pub struct StripeFlags {
    /// Let shoppers pay online, with this secret or restricted key of your Stripe account
    #[arg(long, env = "STAMPEDE_STRIPE_KEY", value_name = "KEY", hide_env_values = true)]
    stripe_key: Option<String>,

    /// The signing secret of the Stripe webhook that is sent to /api/stripe/webhook
    #[arg(
        long,
        env = "STAMPEDE_STRIPE_WEBHOOK_SECRET",
        value_name = "SECRET",
        hide_env_values = true
    )]
    stripe_webhook_secret: Option<String>,

    /// Where Stripe is, for tests against a stand-in on loopback
    #[arg(long, env = "STAMPEDE_STRIPE_API", value_name = "URL", value_parser = api)]
    #[arg(default_value = stripe::API)]
    stripe_api: String,
}

impl StripeFlags {
    /// The secrets are not parsed by clap, whose message would repeat them.
    pub fn connect(&self) -> Result<Option<Stripe>> {
        let given = |flag: &Option<String>| {
            flag.as_deref().map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned)
        };
        let secret = given(&self.stripe_webhook_secret);
        let Some(key) = given(&self.stripe_key) else {
            ensure!(secret.is_none(), "--stripe-webhook-secret needs --stripe-key");
            return Ok(None);
        };
        ensure!(
            ["sk_", "rk_"].iter().any(|start| key.starts_with(start))
                && key.chars().all(|c| c.is_ascii_graphic()),
            "--stripe-key must be a secret key, which starts with sk_ or rk_"
        );
        let client = stripe::Client::new(&self.stripe_api, &key)
            .context("cannot load the root certificates that Stripe is checked against")?;
        Ok(Some(Stripe::new(client, secret)))
    }
}

/// The key is sent there, so without TLS it must not leave this machine.
fn api(text: &str) -> Result<String, &'static str> {
    let is_safe = |url: &Url| match (url.scheme(), url.host()) {
        ("https", _) | ("http", Some(Host::Domain("localhost"))) => true,
        ("http", Some(Host::Ipv4(address))) => address.is_loopback(),
        ("http", Some(Host::Ipv6(address))) => address.is_loopback(),
        _ => false,
    };
    let url = Url::parse(text.trim()).ok().filter(|url| is_safe(url) && url.path() == "/");
    let url = url.ok_or("expected a URL with no path: https://, or http:// on loopback")?;
    Ok(url.origin().ascii_serialization())
}
