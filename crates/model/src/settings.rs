//! What the merchant decides about the shop as a whole.

use serde::{Deserialize, Serialize};

use crate::catalog::picture;
use crate::credit::Audience;
use crate::form::{Form, Parser, choice, number, paragraph, single_line};
use crate::money::{MAX_PRICE, Money};
use crate::refusal::Refusal;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Policy {
    /// Empty until the merchant has set the shop up.
    pub name: String,
    pub handover: Handover,
    pub delivery_fee: Money,
    pub payment: Payment,
    /// How long a placed order may stay unpaid. 0 is for ever.
    pub pay_within_hours: i64,
    /// The fewest units that put a product on a best-seller board.
    pub board_minimum: i64,
    #[serde(flatten)]
    pub rewards: Rewards,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rewards {
    pub checkin_reward: Money,
    /// Who gets that reward. `None` until the merchant has said, and until then anyone does.
    pub checkin_entry: Option<Audience>,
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
pub struct Payment {
    pub text: String,
    pub picture: String,
}

/// `None` keeps what is stored.
#[derive(Debug, Default, Serialize)]
pub struct SettingsChange {
    pub timezone: Option<String>,
    pub currency: Option<String>,
    pub name: Option<String>,
    pub handover: Option<Handover>,
    pub delivery_fee: Option<Money>,
    pub payment_text: Option<String>,
    pub payment_picture: Option<String>,
    pub pay_within_hours: Option<i64>,
    pub board_minimum: Option<i64>,
    pub checkin_reward: Option<Money>,
    pub checkin_entry: Option<Audience>,
    pub packet_least_total: Option<Money>,
    pub packet_least_share: Option<Money>,
}

impl SettingsChange {
    /// The tables of time zones and currencies are the server's alone, so it passes their parsers.
    pub fn parse(
        form: &Form,
        timezone: impl Parser<String>,
        currency: impl Parser<String>,
    ) -> Result<Self, Refusal> {
        let hours = |text: &str| if text.is_empty() { Ok(0) } else { number(0..=24 * 365)(text) };
        Ok(Self {
            timezone: form.optional("timezone", timezone)?,
            currency: form.optional("currency", currency)?,
            name: form.optional("name", single_line(60))?,
            handover: form.optional("handover", choice)?,
            delivery_fee: form.optional("delivery_fee", form.price())?,
            payment_text: form.sent("payment_text", paragraph(2000))?,
            payment_picture: form.sent("payment_picture", picture)?,
            pay_within_hours: form.sent("pay_within_hours", hours)?,
            board_minimum: form.optional("board_minimum", number(1..=1_000_000))?,
            checkin_reward: form.optional("checkin_reward", form.price())?,
            checkin_entry: form.optional("checkin_entry", choice)?,
            packet_least_total: form.optional("packet_least_total", form.amount(1..=MAX_PRICE))?,
            packet_least_share: form.optional("packet_least_share", form.amount(1..=MAX_PRICE))?,
        })
    }
}
