//! What the whole shop agrees on. Kept in Redis, and copied into each process.

use std::collections::HashMap;
use std::sync::Arc;

use jiff::tz::TimeZone;
use model::money::{Currency, Money};
use model::refusal::{Flaw, Refusal};
use serde::Serialize;

use crate::keys::Keys;
use crate::link::Link;
use crate::script::{NO_ARGS, Script, json, script};
use crate::{Fault, Outcome, Store, random_token};

/// The version of everything stored in Redis. A shop with a higher one is refused.
const FORMAT: u32 = 1;

static FOUND: Script = script!("found.lua");
static CHANGE: Script = script!("change.lua");
static BEGIN_DEMO: Script = script!("begin_demo.lua");

pub struct Settings {
    /// Signs shoppers' cookies.
    pub secret: String,
    pub zone: TimeZone,
    pub currency: Currency,
    pub delivery_fee: Money,
    pub demo: Demo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Demo {
    No,
    Filling,
    Filled,
}

/// `None` keeps what is stored.
#[derive(Debug, Default, Serialize)]
pub struct SettingsChange {
    pub timezone: Option<String>,
    pub currency: Option<String>,
    pub delivery_fee: Option<Money>,
}

/// An IANA name such as `Asia/Shanghai`, in its proper spelling.
pub fn timezone(text: &str) -> Result<String, Flaw> {
    let zone = TimeZone::get(text).map_err(|_| Flaw::NotAChoice)?;
    zone.iana_name().map(str::to_owned).ok_or(Flaw::NotAChoice)
}

/// An ISO 4217 code such as `EUR`.
pub fn currency(text: &str) -> Result<Currency, Flaw> {
    let known = iso_currency::Currency::from_code(&text.to_ascii_uppercase());
    let known = known.ok_or(Flaw::NotAChoice)?;
    let symbol = known.symbol().symbol;
    Ok(Currency {
        code: known.code().to_owned(),
        symbol: if symbol == "¤" { known.code().to_owned() } else { symbol },
        decimals: known.exponent().ok_or(Flaw::NotAChoice)?.into(),
    })
}

impl Settings {
    fn read(fields: &HashMap<String, String>) -> Result<Self, Fault> {
        let bad = |name: &str| Fault::Unreadable(format!("the setting `{name}`"));
        let field = |name: &str| fields.get(name).map(String::as_str).ok_or_else(|| bad(name));
        let format: u32 = field("format")?.parse().map_err(|_| bad("format"))?;
        if format > FORMAT {
            return Err(Fault::Setup(format!(
                "this shop's data has format {format}, and this Stampede reads up to {FORMAT}: \
                 run a newer Stampede"
            )));
        }
        Ok(Self {
            secret: field("secret")?.to_owned(),
            zone: TimeZone::get(field("timezone")?).map_err(|_| bad("timezone"))?,
            currency: currency(field("currency")?).map_err(|_| bad("currency"))?,
            delivery_fee: field("delivery_fee")?.parse().map_err(|_| bad("delivery_fee"))?,
            demo: match field("demo") {
                Ok("filled") => Demo::Filled,
                Ok(_) => Demo::Filling,
                Err(_) => Demo::No,
            },
        })
    }
}

pub(crate) async fn found(link: &Link, keys: &Keys) -> Result<Settings, Fault> {
    let system = TimeZone::system();
    let args = (FORMAT, random_token() + &random_token(), system.iana_name().unwrap_or("UTC"));
    Settings::read(&link.call(&FOUND, keys.till.root(), args).value().await?)
}

impl Store {
    /// This process's copy.
    pub fn settings(&self) -> Arc<Settings> {
        self.settings.read().clone()
    }

    pub async fn reload_settings(&self) -> Result<(), Fault> {
        let fields = self.link.send(redis::cmd("HGETALL").arg(self.keys.till.settings())).await?;
        *self.settings.write() = Arc::new(Settings::read(&fields)?);
        Ok(())
    }

    pub async fn change_settings(&self, change: &SettingsChange) -> Outcome<()> {
        let outcome: Result<(), Refusal> = self.till(&CHANGE, json(change)).outcome().await?;
        self.reload_settings().await?;
        Ok(outcome)
    }

    /// Marks an empty shop as a demo. Any other shop stays what it is.
    pub async fn begin_demo(&self) -> Result<Demo, Fault> {
        self.till(&BEGIN_DEMO, NO_ARGS).value::<()>().await?;
        self.reload_settings().await?;
        Ok(self.settings().demo)
    }

    pub async fn finish_demo(&self) -> Result<(), Fault> {
        let settings = self.keys.till.settings();
        self.link.send::<()>(redis::cmd("HSET").arg((settings, "demo", "filled"))).await?;
        self.reload_settings().await
    }
}
