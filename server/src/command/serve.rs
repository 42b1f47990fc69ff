use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use ::workshop::{Workshop, demo};
use anyhow::{Context, Result, anyhow, ensure};
use app::words::Words;
use clap::Args;
use clap::builder::BoolishValueParser;
use embedded::private_folder;
use ipnet::IpNet;
use model::feature::Features;
use model::language::Language;
use model::settings::SettingsChange;
use shop::mail::Mailer;
use shop::{Host, Services, Shop};
use store::settings;
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;
use url::Url;

use super::mail::MailFlags;
use super::stripe::StripeFlags;
use super::workshop;
use crate::admin_token::AdminToken;
use crate::http::{self, Assets, Load, Metrics, Proxies, Site};
use crate::place::{Open, Place};

#[derive(Args)]
pub struct Serve {
    /// The address and port to listen on [default: 127.0.0.1:3000, or 0.0.0.0:3000 in a workshop]
    #[arg(long, env = "STAMPEDE_LISTEN", value_name = "ADDRESS")]
    listen: Option<String>,
    /// The address that shoppers use, if a proxy is in front: https://shop.example
    #[arg(long, env = "STAMPEDE_PUBLIC_URL", value_name = "URL", value_parser = origin)]
    public_url: Option<String>,
    /// Fill an empty shop with products, and keep a sale running in it
    #[arg(long, env = "STAMPEDE_DEMO", value_parser = BoolishValueParser::new())]
    demo: bool,
    /// Keep the demo's simulated crowd away, so that nothing changes unless you change it
    #[arg(long, env = "STAMPEDE_NO_CROWD", value_parser = BoolishValueParser::new())]
    no_crowd: bool,
    /// Teach a room: a demo shop on the local network, with a stage, an X-ray, a lab and lessons
    #[arg(long, env = "STAMPEDE_WORKSHOP", value_parser = BoolishValueParser::new())]
    workshop: bool,
    /// Where the shop's midnight is, such as Asia/Shanghai. Remembered [first start: this machine's]
    #[arg(long, env = "STAMPEDE_TIMEZONE", value_name = "ZONE", value_parser = timezone)]
    timezone: Option<String>,
    /// Such as EUR or CNY. Remembered, and fixed by the first order [first start: USD]
    #[arg(long, env = "STAMPEDE_CURRENCY", value_name = "CODE", value_parser = currency)]
    currency: Option<String>,
    /// Turn on just these: all, none, or some of likes, checkins, packets, prizes, boards, presence,
    /// winners and second_language. Remembered [first start: boards, or all in a demo]
    #[arg(long, env = "STAMPEDE_FEATURES", value_name = "NAMES", value_parser = features)]
    features: Option<Features>,

    /// Believe X-Forwarded-For and X-Forwarded-Proto from these addresses, such as 10.0.0.0/8
    /// [default: X-Forwarded-For from loopback]
    #[arg(long, env = "STAMPEDE_TRUSTED_PROXY", value_name = "CIDR", value_parser = network)]
    #[arg(value_delimiter = ',')]
    trusted_proxy: Vec<IpNet>,
    /// Multiply every rate limit by this
    #[arg(long, env = "STAMPEDE_LIMIT_SCALE", value_name = "N", value_parser = scale)]
    #[arg(default_value = "1")]
    limit_scale: f64,
    /// Acknowledge an order only once this many of Redis's replicas have it [default: all that it has]
    #[arg(long, env = "STAMPEDE_REPLICAS", value_name = "N")]
    replicas: Option<u8>,
    /// Take orders on an outside Redis that could lose them, or that will not show its settings
    #[arg(long, env = "STAMPEDE_ACCEPT_REDIS_RISK", value_parser = BoolishValueParser::new())]
    accept_redis_risk: bool,

    #[command(flatten)]
    stripe: StripeFlags,

    #[command(flatten)]
    mail: MailFlags,
}

impl Serve {
    pub async fn run(self, place: &Place) -> Result<()> {
        ensure!(
            self.replicas.unwrap_or(0) == 0 || place.has_outside_redis(),
            "--replicas needs --redis: the embedded Redis has no replicas"
        );
        let assets = Assets::load()?;
        if !place.has_outside_ledger() {
            private_folder(&place.data)
                .with_context(|| format!("cannot use {}", place.data.display()))?;
        }
        let admin_token = AdminToken::load(&place.data)?;
        let (ledger, stripe) = (place.ledger()?, self.stripe.connect()?);
        let smtp = self.mail.smtp(self.public_url.is_some())?;
        // Each open page holds a socket, and macOS starts a process with room for 256.
        rlimit::increase_nofile_limit(1 << 20).context("cannot raise the open-file limit")?;
        let usual = if self.workshop { "0.0.0.0:3000" } else { "127.0.0.1:3000" };
        let listen = self.listen.as_deref().unwrap_or(usual);
        let listener = http::bind(listen)
            .await
            .with_context(|| format!("cannot listen on {listen} (--listen)"))?;
        let stopping = stop_on_signal()?;

        place
            .with_store(Open::OrInitialise, async |store| {
                if self.workshop {
                    workshop::refuse_a_real_shop(place, &store).await?;
                } else if self.demo {
                    // It turns every feature on, so it comes before the flags have their say.
                    store.begin_demo().await?;
                }
                self.apply_settings(&Shop::without_workers(store.clone(), ledger.clone())).await?;
                let is_outside = place.has_outside_redis();
                let is_strict =
                    is_outside && !self.accept_redis_risk && !store.settings().is_practice();
                if is_strict {
                    store.insist_on_durability().await?;
                } else if is_outside {
                    store
                        .durability_risks()
                        .await?
                        .iter()
                        .for_each(|risk| tracing::warn!("{risk}"));
                }
                let store =
                    store.with_replicas(if is_outside { self.replicas } else { Some(0) }).await?;
                store.set_has_smtp(smtp.is_some()).await?;
                let address = listener.local_addr()?;
                let mailer =
                    Some(Mailer { smtp, origin: self.origin(address), compose: app::compose });
                let host = Host {
                    folder: Some(place.data.clone()),
                    has_own_redis: !is_outside,
                    public_url: self.public_url.clone(),
                };
                let shop = Shop::start(
                    store.with_limit_scale(self.limit_scale),
                    ledger,
                    Services { stripe, mailer, host },
                );
                if is_strict {
                    shop.repeat("checking Redis's settings", 2000, |shop| async move {
                        shop.store.insist_on_durability().await
                    });
                }
                // If the ledger is away, a worker does it later, and says what is wrong.
                _ = shop.move_pictures().await;
                let (mut open, mut crowd) = (None, None);
                if self.workshop {
                    let venue = workshop::venue(place, address, self.public_url.clone())?;
                    open = Workshop::open(&shop, venue).await?.map(Arc::new);
                } else if self.demo && !demo::run(&shop).await? {
                    tracing::warn!("--demo did nothing, because this shop has products of its own");
                } else if self.demo && !self.no_crowd {
                    crowd = Some(demo::Crowd::gather(&shop).await);
                }
                self.announce(address, open.as_deref(), &shop, &admin_token).await?;
                let site = Site {
                    shop: shop.clone(),
                    workshop: open,
                    crowd,
                    assets,
                    admin_token,
                    public_url: self.public_url.clone(),
                    proxies: Proxies(self.trusted_proxy.clone()),
                    stopping,
                    load: Load::new(self.limit_scale),
                    metrics: Metrics::new(),
                    pages: Default::default(),
                };
                let served = http::serve(listener, site).await;
                shop.stop().await;
                served
            })
            .await
    }

    async fn apply_settings(&self, shop: &Shop) -> Result<()> {
        if let Some(features) = self.features {
            shop.store.set_features(features).await?;
        }
        let (timezone, currency) = (self.timezone.clone(), self.currency.clone());
        if timezone.is_none() && currency.is_none() {
            return Ok(());
        }
        let change = SettingsChange { timezone, currency, ..SettingsChange::default() };
        shop.change_settings(&change).await?.map_err(|refusal| match refusal.flaw {
            None => anyhow!(
                "--currency cannot change: the orders are in {}",
                shop.store.settings().currency.code
            ),
            _ => anyhow!("--currency cannot change: {}", Words(Language::En).refusal(&refusal)),
        })
    }

    fn origin(&self, address: SocketAddr) -> String {
        self.public_url.clone().unwrap_or_else(|| format!("http://{address}"))
    }

    async fn announce(
        &self,
        address: SocketAddr,
        open: Option<&Workshop>,
        shop: &Shop,
        admin_token: &AdminToken,
    ) -> Result<()> {
        let link = admin_token.sign_in_query(&shop.store).await?;
        println!("Stampede is serving on http://{address}");
        if let Some(open) = open {
            return workshop::announce(
                open.venue(),
                [link, admin_token.sign_in_query(&shop.store).await?],
            );
        }
        if let Some(url) = &self.public_url {
            println!("Shoppers reach it at {url}");
        }
        let origin = self.origin(address);
        println!("Sign in as the merchant at {origin}/admin{link}");
        if !link.is_empty() {
            println!(
                "That link works once, within an hour. `stampede sign-in-link` makes another."
            );
        }
        if self.demo && shop.store.settings().demo != settings::Demo::No {
            println!(
                "Next: claim a unit on the home page, and watch it change in a second window."
            );
            println!("To see the Redis commands behind each tap: serve --workshop --data workshop");
        }
        Ok(())
    }
}

fn stop_on_signal() -> Result<CancellationToken> {
    let stopping = CancellationToken::new();
    for kind in [SignalKind::interrupt(), SignalKind::terminate()] {
        let (mut signal, stopping) = (signal(kind)?, stopping.clone());
        tokio::spawn(async move {
            signal.recv().await;
            stopping.cancel();
        });
    }
    Ok(stopping)
}

fn origin(text: &str) -> Result<String, &'static str> {
    let is_plain = |url: &Url| matches!(url.scheme(), "http" | "https") && url.path() == "/";
    let url = Url::parse(text).ok().filter(is_plain);
    Ok(url
        .ok_or("expected a URL with no path, such as https://shop.example")?
        .origin()
        .ascii_serialization())
}

fn timezone(text: &str) -> Result<String, &'static str> {
    settings::timezone(text.trim()).map_err(|_| "expected an IANA name, such as Europe/Berlin")
}

fn currency(text: &str) -> Result<String, &'static str> {
    let currency = settings::currency(text.trim());
    Ok(currency.map_err(|_| "expected an ISO 4217 code, such as EUR")?.code)
}

fn features(text: &str) -> Result<Features, String> {
    Features::parse(text)
        .map_err(|_| format!("expected all, none, or some of {}", Features::ALL.names().join(",")))
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let parsed = text.trim().parse().or_else(|_| text.trim().parse::<IpAddr>().map(IpNet::from));
    parsed.map_err(|_| "expected an address or a network, such as 127.0.0.1 or 10.0.0.0/8")
}

fn scale(text: &str) -> Result<f64, &'static str> {
    let scale = text.trim().parse().ok().filter(|scale| (0.001..=1e9).contains(scale));
    scale.ok_or("expected a number from 0.001 to 1000000000")
}
