//! Ways to pay, and the records of money that was taken and given back.

use serde::{Deserialize, Serialize};

use crate::form::{Form, flag, number, single_line};
use crate::id::{OperationId, OrderId};
use crate::money::Money;
use crate::order::Order;
use crate::quote::MAX_TOTAL;
use crate::refusal::Refusal;
use crate::{Millis, cart, is_default};

/// Pressing Pay makes a hold last at least this much longer, once.
pub const TIME_TO_PAY_MS: Millis = 10 * 60_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pay {
    /// On collection, on delivery or by transfer.
    #[default]
    Later,
    Wallet,
    Online,
}

impl Pay {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Later => "later",
            Self::Wallet => "wallet",
            Self::Online => "online",
        }
    }
}

/// Which ways to pay the merchant has turned on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ways {
    pub online: bool,
    pub wallet: bool,
    pub later: bool,
}

impl Ways {
    /// Those that a shopper can use. Paying later stands in for paying online that is not there.
    pub fn offered(self, can_pay_online: bool, is_online_only: bool) -> Vec<Pay> {
        let online = self.online && can_pay_online;
        if online && is_online_only {
            return vec![Pay::Online];
        }
        let later = self.later || (!online && (self.online || !self.wallet));
        let ways = [(Pay::Online, online), (Pay::Later, later), (Pay::Wallet, self.wallet)];
        ways.into_iter().filter(|(_, is_on)| *is_on).map(|(way, _)| way).collect()
    }
}

/// One payment page, and what came of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Payment {
    /// Stripe's Checkout Session.
    pub id: String,
    pub status: PaymentStatus,
    /// What was asked for, and once it is paid what was taken.
    pub amount: Money,
    pub currency: String,
    pub created_at: Millis,
    /// When the page closes by itself.
    pub expires_at: Millis,
    /// Stripe's PaymentIntent, once it is paid.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub intent: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dispute: Option<Dispute>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PaymentStatus {
    Open,
    /// Nobody paid, and nobody can any more.
    Closed,
    Paid,
    /// Money that bought nothing: it came late, twice or in the wrong amount. It is refunded.
    Stray,
}

impl Payment {
    pub const PRETEND: &str = "pretend_";

    pub fn is_pretend(&self) -> bool {
        self.id.starts_with(Self::PRETEND)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dispute {
    pub status: DisputeStatus,
    pub amount: Money,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DisputeStatus {
    Open,
    Won,
    Lost,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refund {
    pub id: String,
    pub amount: Money,
    pub status: RefundStatus,
    pub at: Millis,
    /// The number of the till's latest change when it was made, for the audit.
    pub seq: u64,
    /// The payment that it goes back to. Empty for an order paid by hand or from the wallet.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub payment: String,
    /// Stripe's, once it has the refund. The same as `id` for one that was made in its dashboard.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stripe_id: String,
    /// Stripe's reason for a failure.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub failure: String,
    /// Whether it is of a stray payment, and so no part of the order's `refunded`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_of_stray: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RefundStatus {
    Pending,
    Succeeded,
    Failed,
}

impl Order {
    /// The payment that bought it, if it was paid online.
    pub fn own_payment(&self) -> Option<&Payment> {
        self.payments.iter().find(|payment| payment.status == PaymentStatus::Paid)
    }

    pub fn open_payment(&self) -> Option<&Payment> {
        self.payments.iter().find(|payment| payment.status == PaymentStatus::Open)
    }

    /// Where its money came from. `None` if none did.
    pub fn paid_with(&self) -> Option<Pay> {
        self.paid_at.filter(|_| self.total > 0)?;
        let otherwise = if self.credit > 0 { Pay::Wallet } else { Pay::Later };
        Some(self.own_payment().map_or(otherwise, |_| Pay::Online))
    }

    pub fn refundable(&self) -> Money {
        self.paid_with().map_or(0, |_| self.total - self.refunded)
    }

    /// What is neither refunded nor on its way back, of a stray payment.
    pub fn owed_for(&self, stray: &Payment) -> Money {
        let counts =
            |refund: &&Refund| refund.payment == stray.id && refund.status != RefundStatus::Failed;
        stray.amount - self.refunds.iter().filter(counts).map(|refund| refund.amount).sum::<Money>()
    }
}

/// What the merchant asks to give back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct RefundRequest {
    #[serde(skip)]
    pub order: OrderId,
    #[serde(skip)]
    pub op: Option<OperationId>,
    pub amount: Money,
    /// For each line, the most units to put back in stock.
    pub restock: Vec<i64>,
    /// A stray payment, in place of the order's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub payment: Option<String>,
    /// The order's `refunded` as the merchant saw it, if the caller says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refunded_seen: Option<Money>,
}

impl RefundRequest {
    /// `restock` puts back every unit, and `units_1`, `units_2` and so on some of each line's.
    pub fn parse(form: &Form) -> Result<Self, Refusal> {
        let all = form.optional("restock", flag)?.unwrap_or(false);
        let units = |line: i64| {
            let some = form.optional(&format!("units_{line}"), number(0..=cart::MAX_PER_LINE))?;
            Ok(some.unwrap_or(if all { cart::MAX_PER_LINE } else { 0 }))
        };
        Ok(Self {
            order: form.required("id", OrderId::parse)?,
            op: form.optional("op", OperationId::parse)?,
            amount: form.required("amount", form.amount(1..=MAX_TOTAL))?,
            restock: (1..=2 * cart::MAX_LINES).map(units).collect::<Result<_, Refusal>>()?,
            payment: form.optional("payment", single_line(255))?,
            refunded_seen: form.optional("refunded", number(0..=MAX_TOTAL))?,
        })
    }
}

/// Whether paying online works, as the merchant's settings show it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum GatewayStatus {
    None,
    Pretend,
    Stripe {
        key: KeyStatus,
        is_test: bool,
        has_webhook_secret: bool,
        last_webhook_at: Option<Millis>,
        /// Whether this is a restored shop that has yet to catch up with Stripe's records.
        is_behind: bool,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum KeyStatus {
    #[default]
    Unchecked,
    Works,
    Rejected,
    /// With what went wrong when Stripe was last asked.
    Unknown(String),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_is_always_a_way_to_pay() {
        let all = Ways { online: true, wallet: true, later: true };
        assert_eq!(all.offered(true, true), [Pay::Online]);
        assert_eq!(all.offered(false, true), [Pay::Later, Pay::Wallet]);
        let cards = Ways { online: true, wallet: false, later: false };
        assert_eq!(cards.offered(true, false), [Pay::Online]);
        assert_eq!(cards.offered(false, false), [Pay::Later]);
        assert_eq!(Ways { online: false, ..cards }.offered(true, false), [Pay::Later]);
    }
}
