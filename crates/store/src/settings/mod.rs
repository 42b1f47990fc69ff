//! What the whole shop agrees on. Kept in Redis, and copied into each process.

mod change;
mod region;

use std::collections::HashMap;
use std::sync::Arc;

use jiff::tz::TimeZone;
use model::Millis;
use model::brand::Brand;
use model::collection::Collection;
use model::content::PageLink;
use model::feature::Features;
use model::form::{choice, flag};
use model::invoice::Seller;
use model::mail::{DEFAULT_MAILS_PER_MINUTE, MailSettings};
use model::money::Currency;
use model::payment::Ways;
use model::refusal::FieldError;
use model::settings::{Instructions, Policy, Rewards, SettingsChange, USUAL_HOURS_TO_PAY};
use model::tax::{Rate, Rates};
use model::unpaid::UnpaidLimits;
use model::zone::Tariff;

use self::region::Region;
use crate::connection::Connection;
use crate::fence::even_when_full;
use crate::keys::Keys;
use crate::migration::FORMAT;
use crate::script::{NO_ARGS, Script, script};
use crate::{Store, StoreError, random_token};

static INITIALISE: Script = script!("initialise.lua");
static BEGIN_DEMO: Script = script!("begin_demo.lua");

pub struct Settings {
    pub format: u32,
    /// Below `format` while a migration is under way.
    pub(crate) migrated_to: u32,
    pub(crate) migration_cursor: u64,
    /// Signs shoppers' cookies.
    pub secret: String,
    pub zone: TimeZone,
    pub currency: Currency,
    pub region: Region,
    pub policy: Policy,
    pub features: Features,
    pub brand: Brand,
    pub pages: Vec<PageLink>,
    pub collections: Vec<Collection>,
    /// Whether the ledger has the only copy of any picture.
    pub has_pictures: bool,
    pub has_pictures_to_move: bool,
    /// Whether the merchant has said that they have held a rehearsal.
    pub has_rehearsed: bool,
    /// Rises with each change that the merchant makes.
    pub(crate) revision: i64,
    /// In a restored shop that has yet to catch up with Stripe: the real time of its last change.
    pub behind_stripe: Option<Millis>,
    pub last_webhook_at: Option<Millis>,
    pub restored_at: Option<Millis>,
    pub backed_up_at: Option<Millis>,
    /// Since when the files have had details that were erased. It is 0 after a scrub was cut short.
    pub erased_at: Option<Millis>,
    /// Whether any server has a mail server to send through.
    pub has_smtp: bool,
    /// The id of the ledger that this shop feeds. Empty until one has been filled.
    pub ledger: String,
    pub demo: Demo,
    /// Whether this is a copy of a real shop, made for practice.
    pub is_rehearsal: bool,
    /// Whether it has ever been served as a workshop, in which nothing is real.
    pub was_workshop: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Demo {
    No,
    Filling,
    Filled,
}

/// An IANA name such as `Asia/Shanghai`, in its proper spelling.
pub fn timezone(text: &str) -> Result<String, FieldError> {
    let zone = TimeZone::get(text).map_err(|_| FieldError::NotAChoice)?;
    zone.iana_name().map(str::to_owned).ok_or(FieldError::NotAChoice)
}

/// The names that are of places, without the many old spellings.
pub fn timezones() -> Vec<String> {
    let regions = "Africa America Antarctica Asia Atlantic Australia Europe Indian Pacific UTC";
    let is_current =
        |name: &String| regions.split(' ').any(|region| name.split('/').next() == Some(region));
    let mut names: Vec<_> =
        jiff::tz::db().available().map(|name| name.to_string()).filter(is_current).collect();
    names.sort();
    names
}

/// An ISO 4217 code such as `EUR`.
pub fn currency(text: &str) -> Result<Currency, FieldError> {
    let known = iso_currency::Currency::from_code(&text.to_ascii_uppercase());
    let known = known.ok_or(FieldError::NotAChoice)?;
    let symbol = known.symbol().symbol;
    Ok(Currency {
        code: known.code().to_owned(),
        symbol: if symbol == "¤" { known.code().to_owned() } else { symbol },
        decimals: known.exponent().ok_or(FieldError::NotAChoice)?.into(),
        pattern: Default::default(),
    })
}

pub fn decimals_gained(from: &Currency, change: &SettingsChange) -> i64 {
    let to = change.currency.as_deref().and_then(|code| currency(code).ok());
    to.map_or(0, |to| i64::from(to.decimals) - i64::from(from.decimals))
}

impl Settings {
    /// Whether nothing in it is real, whatever keys the server is given.
    pub fn is_practice(&self) -> bool {
        self.is_rehearsal || self.was_workshop
    }

    /// A demo becomes a merchant's own shop when they give it a name.
    pub fn is_only_a_demo(&self) -> bool {
        self.demo != Demo::No && self.policy.name.is_empty()
    }

    fn read(fields: &HashMap<String, String>) -> Result<Self, StoreError> {
        let bad = |name: &str| StoreError::Unreadable(format!("the setting `{name}`"));
        let field = |name: &str| fields.get(name).map(String::as_str).ok_or_else(|| bad(name));
        let format: u32 = field("format")
            .map_err(|_| StoreError::WrongFormat(0))?
            .parse()
            .map_err(|_| bad("format"))?;
        if format > FORMAT {
            return Err(StoreError::WrongFormat(format));
        }
        let text = |name: &str| field(name).unwrap_or_default().to_owned();
        let number = |name: &str| -> Result<i64, StoreError> {
            field(name).unwrap_or("0").parse().map_err(|_| bad(name))
        };
        let plain = currency(field("currency")?).map_err(|_| bad("currency"))?;
        let (currency, region) = match Region::of(&text("country")) {
            Some(region) => (region.writing(plain), region),
            None => (plain, Region::default()),
        };
        let amount_or = |name: &str, units: i64| match number(name) {
            Ok(0) => Ok(units * 10_i64.pow(currency.decimals)),
            set => set,
        };
        let is_on = |name: &str, usually: bool| flag(&text(name)).unwrap_or(usually);
        let rate = |name: &str| Rate::parse(&text(name)).ok();
        let policy = Policy {
            name: text("name"),
            country: text("country"),
            language: choice(&text("language")).unwrap_or_default(),
            handover: choice(&text("handover")).unwrap_or_default(),
            tariff: Tariff {
                delivery_fee: number("delivery_fee")?,
                zones: serde_json::from_str(field("zones").unwrap_or("[]"))?,
                rates: Rates {
                    standard: rate("tax_rate").unwrap_or_default(),
                    reduced: rate("reduced_tax_rate"),
                },
                prices_include_tax: is_on("prices_include_tax", true),
                tax_exempt: is_on("tax_exempt", false),
            },
            seller: Seller {
                name: text("seller_name"),
                address: text("seller_address"),
                tax_number: text("tax_number"),
                note: text("invoice_note"),
            },
            ways: Ways {
                online: is_on("pay_online", true),
                wallet: is_on("pay_wallet", true),
                later: is_on("pay_later", true),
            },
            payment: Instructions { text: text("payment_text"), picture: text("payment_picture") },
            pay_within_hours: number("pay_within_hours")?,
            unpaid: UnpaidLimits {
                unpaid_orders: text("unpaid_orders")
                    .parse()
                    .unwrap_or(UnpaidLimits::USUAL.unpaid_orders),
                unpaid_units: text("unpaid_units")
                    .parse()
                    .unwrap_or(UnpaidLimits::USUAL.unpaid_units),
            },
            board_minimum: number("board_minimum")?.max(1),
            rewards: Rewards {
                checkin_reward: number("checkin_reward")?,
                checkin_entry: choice(&text("checkin_entry")).ok(),
                checkin_rewards_per_day: text("checkin_rewards_per_day")
                    .parse()
                    .unwrap_or(model::checkin::DEFAULT_REWARDS_PER_DAY),
                packet_least_total: amount_or("packet_least_total", 10)?,
                packet_least_share: amount_or("packet_least_share", 1)?,
            },
            mail: MailSettings {
                merchant_email: text("merchant_email"),
                merchant_language: choice(&text("merchant_language")).unwrap_or_default(),
                mails_per_minute: text("mails_per_minute")
                    .parse()
                    .unwrap_or(DEFAULT_MAILS_PER_MINUTE),
                mail_not_drawn: is_on("mail_not_drawn", true),
            },
        };
        Ok(Self {
            format,
            migrated_to: field("migrated_to")
                .map_or(Ok(format), str::parse)
                .map_err(|_| bad("migrated_to"))?,
            migration_cursor: number("migration_cursor")?.unsigned_abs(),
            region,
            policy,
            features: Features::parse(field("features").unwrap_or("all"))
                .map_err(|_| bad("features"))?,
            brand: field("brand").map_or(Ok(Brand::default()), serde_json::from_str)?,
            pages: serde_json::from_str(field("pages").unwrap_or("[]"))?,
            collections: serde_json::from_str(field("collections").unwrap_or("[]"))?,
            has_pictures: text("has_pictures") == "1",
            has_pictures_to_move: text("pictures_to_move") == "1",
            has_rehearsed: text("rehearsed") == "1",
            revision: number("revision")?,
            behind_stripe: text("behind_stripe").parse().ok(),
            last_webhook_at: text("last_webhook_at").parse().ok(),
            restored_at: text("restored_at").parse().ok(),
            backed_up_at: text("backed_up_at").parse().ok(),
            erased_at: field("scrubbing").map(|_| 0).ok().or(text("erased_at").parse().ok()),
            has_smtp: text("has_smtp") == "1",
            ledger: text("ledger"),
            secret: field("secret")?.to_owned(),
            zone: TimeZone::get(field("timezone")?).map_err(|_| bad("timezone"))?,
            currency,
            is_rehearsal: text("rehearsal") == "1",
            was_workshop: text("workshop") == "1",
            demo: match field("demo") {
                Ok("filled") => Demo::Filled,
                Ok(_) => Demo::Filling,
                Err(_) => Demo::No,
            },
        })
    }
}

pub(crate) async fn initialise(
    connection: &Connection,
    keys: &Keys,
) -> Result<Settings, StoreError> {
    let system = TimeZone::system();
    let args = (
        FORMAT,
        random_token() + &random_token(),
        system.iana_name().unwrap_or("UTC"),
        Features::PLAIN.names().join(","),
        USUAL_HOURS_TO_PAY,
    );
    let command = INITIALISE.command(connection.declared(keys.till.root()), args);
    match INITIALISE.run(connection, &command).await {
        Ok(replies) => Settings::read(&serde_json::from_str(&replies[0].json)?),
        Err(error) => Err(crate::durability::too_old(connection).await.unwrap_or(error)),
    }
}

impl Store {
    /// This process's copy.
    pub fn settings(&self) -> Arc<Settings> {
        self.settings.read().clone()
    }

    pub async fn reload_settings(&self) -> Result<(), StoreError> {
        let fields =
            self.connection.send(redis::cmd("HGETALL").arg(self.keys.till.settings())).await?;
        *self.settings.write() = Arc::new(Settings::read(&fields)?);
        Ok(())
    }

    /// Marks an empty shop as a demo. Any other shop stays what it is.
    pub async fn begin_demo(&self) -> Result<Demo, StoreError> {
        self.till(&BEGIN_DEMO, NO_ARGS).value::<()>().await?;
        self.reload_settings().await?;
        Ok(self.settings().demo)
    }

    /// Once a merchant's own data is in a demo, it is a real shop.
    pub async fn end_demo(&self) -> Result<(), StoreError> {
        if !self.settings().was_workshop {
            let field = (self.keys.till.settings(), "demo");
            self.write::<()>(redis::cmd("HDEL").arg(field)).await?;
        }
        self.reload_settings().await
    }

    pub async fn mark_rehearsal(&self, is_rehearsal: bool) -> Result<(), StoreError> {
        self.mark("rehearsal", is_rehearsal).await
    }

    pub async fn mark_backed_up(&self) -> Result<(), StoreError> {
        self.mark("backed_up_at", self.now()).await
    }

    pub async fn mark_rehearsed(&self) -> Result<(), StoreError> {
        self.mark("rehearsed", true).await
    }

    pub async fn mark_pictures(&self, has_any: bool) -> Result<(), StoreError> {
        self.mark("has_pictures", has_any).await
    }

    /// For a flag of the server's. No event tells of it.
    pub async fn set_features(&self, features: Features) -> Result<(), StoreError> {
        self.mark("features", features.names().join(",")).await
    }

    pub async fn mark_workshop(&self) -> Result<(), StoreError> {
        self.mark("workshop", true).await
    }

    pub async fn finish_demo(&self) -> Result<(), StoreError> {
        self.mark("demo", "filled").await
    }

    pub(crate) async fn mark(
        &self,
        name: &str,
        value: impl redis::ToRedisArgs,
    ) -> Result<(), StoreError> {
        let set = even_when_full("HSET", (self.keys.till.settings(), name, value));
        self.write::<()>(&set).await?;
        self.reload_settings().await
    }
}
