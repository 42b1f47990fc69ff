//! What the merchant decides about the shop as a whole.

use serde::{Deserialize, Serialize};

use crate::catalog::picture;
use crate::credit::Audience;
use crate::details::email;
use crate::form::{Form, Parser, choice, flag, number, paragraph, single_line};
use crate::invoice::Seller;
use crate::language::Language;
use crate::mail::MailSettings;
use crate::money::{MAX_AMOUNT, Money};
use crate::payment::Ways;
use crate::refusal::Refusal;
use crate::tax::Rate;
use crate::unpaid::UnpaidLimits;
use crate::zone::Tariff;

/// For a new shop.
pub const USUAL_HOURS_TO_PAY: i64 = 7 * 24;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Policy {
    /// Empty until the merchant has set the shop up.
    pub name: String,
    /// Whose way of writing money and dates the shop follows. May be empty.
    pub country: String,
    /// The one that stays when the second is turned off.
    pub language: Language,
    pub handover: Handover,
    #[serde(flatten)]
    pub tariff: Tariff,
    pub seller: Seller,
    pub ways: Ways,
    pub payment: Instructions,
    /// How long a placed order may stay unpaid. 0 is for ever.
    pub pay_within_hours: i64,
    #[serde(flatten)]
    pub unpaid: UnpaidLimits,
    /// The fewest units that put a product on a best-seller board.
    pub board_minimum: i64,
    #[serde(flatten)]
    pub rewards: Rewards,
    #[serde(flatten)]
    pub mail: MailSettings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rewards {
    pub checkin_reward: Money,
    /// Who gets that reward. `None` until the merchant has said, and until then anyone does.
    pub checkin_entry: Option<Audience>,
    /// The most check-ins that earn it in a day, in the whole shop.
    pub checkin_rewards_per_day: i64,
    pub packet_least_total: Money,
    pub packet_least_share: Money,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Handover {
    #[default]
    Both,
    Collection,
    Delivery,
}

/// How to pay, as an unpaid order shows it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Instructions {
    pub text: String,
    pub picture: String,
}

/// `None` keeps what is stored.
#[derive(Clone, Debug, Default, Serialize)]
pub struct SettingsChange {
    pub timezone: Option<String>,
    pub currency: Option<String>,
    pub name: Option<String>,
    /// Empty to clear it.
    pub country: Option<String>,
    pub language: Option<Language>,
    /// The names of those that are on, between commas.
    pub features: Option<String>,
    /// These three as JSON.
    pub brand: Option<String>,
    pub pages: Option<String>,
    pub collections: Option<String>,
    pub handover: Option<Handover>,
    pub delivery_fee: Option<Money>,
    /// As JSON.
    pub zones: Option<String>,
    /// A rate is empty to clear it.
    pub tax_rate: Option<String>,
    pub reduced_tax_rate: Option<String>,
    pub prices_include_tax: Option<bool>,
    pub tax_exempt: Option<bool>,
    pub seller_name: Option<String>,
    pub seller_address: Option<String>,
    pub tax_number: Option<String>,
    pub invoice_note: Option<String>,
    pub pay_online: Option<bool>,
    pub pay_wallet: Option<bool>,
    pub pay_later: Option<bool>,
    pub payment_text: Option<String>,
    pub payment_picture: Option<String>,
    pub pay_within_hours: Option<i64>,
    pub unpaid_orders: Option<i64>,
    pub unpaid_units: Option<i64>,
    pub board_minimum: Option<i64>,
    pub checkin_reward: Option<Money>,
    pub checkin_entry: Option<Audience>,
    pub checkin_rewards_per_day: Option<i64>,
    pub packet_least_total: Option<Money>,
    pub packet_least_share: Option<Money>,
    pub merchant_email: Option<String>,
    pub merchant_language: Option<Language>,
    pub mails_per_minute: Option<i64>,
    pub mail_not_drawn: Option<bool>,
}

impl SettingsChange {
    /// The tables of time zones and currencies are the server's alone, so it passes their parsers.
    pub fn parse(
        form: &Form,
        timezone: impl Parser<String>,
        currency: impl Parser<String>,
    ) -> Result<Self, Refusal> {
        let hours = |text: &str| if text.is_empty() { Ok(0) } else { number(0..=24 * 365)(text) };
        let rate = |name| {
            let sent = form.clearable(name, Rate::parse)?;
            Ok::<_, Refusal>(sent.map(|rate| rate.map(String::from).unwrap_or_default()))
        };
        Ok(Self {
            timezone: form.optional("timezone", timezone)?,
            currency: form.optional("currency", currency)?,
            name: form.optional("name", single_line(60))?,
            handover: form.optional("handover", choice)?,
            delivery_fee: form.optional("delivery_fee", form.price())?,
            country: form
                .clearable("country", crate::country::parse)?
                .map(Option::unwrap_or_default),
            language: form.optional("language", choice)?,
            tax_rate: rate("tax_rate")?,
            reduced_tax_rate: rate("reduced_tax_rate")?,
            prices_include_tax: form.optional("prices_include_tax", flag)?,
            tax_exempt: form.optional("tax_exempt", flag)?,
            seller_name: form.sent("seller_name", single_line(200))?,
            seller_address: form.sent("seller_address", paragraph(500))?,
            tax_number: form.sent("tax_number", single_line(100))?,
            invoice_note: form.sent("invoice_note", paragraph(500))?,
            pay_online: form.optional("pay_online", flag)?,
            pay_wallet: form.optional("pay_wallet", flag)?,
            pay_later: form.optional("pay_later", flag)?,
            payment_text: form.sent("payment_text", paragraph(2000))?,
            payment_picture: form.sent("payment_picture", picture)?,
            pay_within_hours: form.sent("pay_within_hours", hours)?,
            unpaid_orders: form.optional("unpaid_orders", number(0..=1_000_000))?,
            unpaid_units: form.optional("unpaid_units", number(0..=1_000_000_000))?,
            board_minimum: form.optional("board_minimum", number(1..=1_000_000))?,
            checkin_reward: form.optional("checkin_reward", form.amount(0..=MAX_AMOUNT))?,
            checkin_entry: form.optional("checkin_entry", choice)?,
            checkin_rewards_per_day: form
                .optional("checkin_rewards_per_day", number(1..=1_000_000))?,
            packet_least_total: form.optional("packet_least_total", form.amount(1..=MAX_AMOUNT))?,
            packet_least_share: form.optional("packet_least_share", form.amount(1..=MAX_AMOUNT))?,
            merchant_email: form.clearable("merchant_email", email)?.map(Option::unwrap_or_default),
            merchant_language: form.optional("merchant_language", choice)?,
            mails_per_minute: form.optional("mails_per_minute", number(1..=60_000))?,
            mail_not_drawn: form.optional("mail_not_drawn", flag)?,
            ..Self::default()
        })
    }
}
