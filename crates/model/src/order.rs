//! Orders, and the forms that place them.

use serde::{Deserialize, Serialize};

use crate::catalog::Label;
use crate::details::Details;
use crate::form::{Form, number, single_line};
use crate::history::Entry;
use crate::id::{CartToken, OrderId, SaleId, ShopperId, VariantId};
use crate::invoice::{CreditNote, Invoice};
use crate::language::Language;
use crate::lifecycle::{Actor, State};
use crate::money::{Money, price};
use crate::payment::{Pay, Payment, Refund};
use crate::quote::{Goods, Quote, TaxLine};
use crate::refusal::{FieldError, Refusal};
use crate::tax::{TaxClass, Taxation};
use crate::withdrawal::Withdrawal;
use crate::{Millis, is_default};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order {
    pub id: OrderId,
    /// For people to quote. It is guessable, so it opens nothing.
    pub number: i64,
    /// The secret in `link`.
    pub key: String,
    pub state: State,
    /// Includes `fee` and `tax`.
    pub total: Money,
    pub fee: Money,
    #[serde(default)]
    pub tax: Money,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub taxes: Vec<TaxLine>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub taxation: Taxation,
    /// What has gone back to the buyer, or is on its way.
    #[serde(default)]
    pub refunded: Money,
    /// What the wallet paid: all of `total`, or nothing.
    #[serde(default)]
    pub credit: Money,
    pub lines: Vec<OrderLine>,
    pub created_at: Millis,
    /// When a hold lapses, or lapsed.
    pub expires_at: Option<Millis>,
    pub sale: Option<SaleId>,
    /// Known once the order is placed, or is being paid online.
    pub details: Option<Details>,
    pub placed_at: Option<Millis>,
    pub paid_at: Option<Millis>,
    /// When it is cancelled unless it has been paid, or was.
    pub pay_by: Option<Millis>,
    pub tracking: Option<String>,
    pub cancelled_by: Option<Actor>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub given_up_for: Option<Duplicate>,
    /// Its shopper has deleted their account, so `details` go once it is fulfilled or cancelled.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub awaits_erasure: bool,
    /// The zone's usual one, as the shopper was told.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub delivery_time: String,
    /// Whether it was won in a prize draw, and so is no sale.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_prize: bool,
    /// Whether its sale takes no other way to pay.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_online_only: bool,
    /// The open payment page. While there is one, the hold cannot be changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pay_url: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub payments: Vec<Payment>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub refunds: Vec<Refund>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub invoice: Option<Box<Invoice>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub credit_notes: Vec<CreditNote>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub withdrawal: Option<Withdrawal>,
}

/// Why signing in gave up a hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Duplicate {
    /// The shopper had another order in the same sale.
    Claim,
    /// It was won with a ticket for a check-in that their account had made too.
    Ticket,
}

/// An order form that was sent after an earlier try had gone through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    Same,
    /// With other values, which were not saved.
    Changed,
}

/// What the merchant can do to an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Paid,
    Unpaid,
    Fulfil,
    Track,
    Cancel,
}

/// An order with what only the till and the ledger know of it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct StoredOrder {
    #[serde(flatten)]
    pub order: Order,
    /// The number of its latest change.
    pub revision: i64,
    /// The number of the change by which it entered each state.
    pub stamps: std::collections::HashMap<State, i64>,
    /// The shop's date when it was placed.
    pub day: Option<String>,
    pub shopper: ShopperId,
    /// The one that it was ordered in.
    pub language: Option<Language>,
    #[serde(default)]
    pub history: Vec<Entry>,
    #[serde(default)]
    pub repacks: Vec<Repack>,
}

/// A piece that joined a hold, or with a negative quantity was put back.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Repack {
    pub seq: u64,
    pub variant: crate::id::VariantId,
    pub quantity: i64,
}

impl Order {
    pub fn goods(&self) -> Goods {
        Goods::of(self.lines.iter().map(|line| (line.tax, line.price, line.quantity)))
    }

    /// The figures that it was placed with.
    pub fn figures(&self) -> Quote {
        let Self { fee, tax, total, .. } = *self;
        Quote { goods: self.goods().sum(), fee, tax, total, taxes: self.taxes.clone() }
    }

    /// Whether it began as a cart, to which its lines go back if it is not paid.
    pub fn is_from_cart(&self) -> bool {
        self.sale.is_none() && !self.is_prize
    }

    /// Whether it is held until its shopper has paid online.
    pub fn awaits_payment(&self) -> bool {
        self.state == State::Held
            && self.details.as_ref().is_some_and(|details| details.pay == Pay::Online)
    }

    /// The one date that every page gives it.
    pub fn dated_at(&self) -> Millis {
        self.placed_at.unwrap_or(self.created_at)
    }

    /// How `form`, which was answered with this order, repeats an earlier one. It was sent at `sent_at` or later.
    pub fn repeated_by(&self, form: &Form, sent_at: Millis) -> Option<Repeat> {
        if self.state == State::Held {
            None
        } else if Details::parse(form).ok() != self.details {
            Some(Repeat::Changed)
        } else {
            (self.placed_at? < sent_at).then_some(Repeat::Same)
        }
    }

    /// Its page for its owner. It has no key, since the browser's history outlasts signing out.
    pub fn path_after(&self, repeat: Option<Repeat>) -> String {
        self.id.path()
            + match repeat {
                None => "",
                Some(Repeat::Same) => "?repeat=same",
                Some(Repeat::Changed) => "?repeat=changed",
            }
    }

    /// Where an order form goes on to. Whoever sent it with a pass has only the order's key from then on.
    pub fn page_after(&self, form: &Form, sent_at: Millis) -> String {
        let has_pass = form.text("pass").is_some_and(|pass| !pass.is_empty());
        match &self.pay_url {
            Some(url) if has_pass && url.starts_with('/') => format!("{url}?key={}", self.key),
            Some(url) => url.clone(),
            None if has_pass => self.link(),
            None => self.path_after(self.repeated_by(form, sent_at)),
        }
    }

    /// Where a payment page sends its shopper back to, which may be in another browser.
    pub fn return_path(&self) -> String {
        format!("{}/return?key={}", self.id.path(), self.key)
    }

    /// What stands in for Stripe's page in a demo, a workshop or a rehearsal.
    pub fn pretend_page(&self) -> String {
        format!("{}/pretend-payment", self.id.path())
    }

    /// Opens the order in any browser.
    pub fn link(&self) -> String {
        format!("{}?key={}", self.id.path(), self.key)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OrderLine {
    pub variant: VariantId,
    pub quantity: i64,
    pub price: Money,
    pub label: Label,
    /// Only where the merchant reads it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub sku: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tax: TaxClass,
    /// Units that came back with a refund. They count as sold, and as received again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub restocked: i64,
}

/// The part that checking out and confirming a hold have in common.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    pub details: Details,
    /// The delivery fee that the shopper was shown, if the caller says.
    pub fee_seen: Option<Money>,
    /// The same for the price of each line: see [`Cart::prices`](crate::cart::Cart::prices).
    pub prices_seen: Option<String>,
    /// The same for the total, with delivery and tax.
    pub due_seen: Option<Money>,
    /// For the order's mail.
    pub language: Language,
}

impl Placement {
    /// A page without JavaScript shows both totals at once, and so sends `due_with_delivery` too.
    pub fn parse(form: &Form) -> Result<Self, Refusal> {
        let (details, due) = (Details::parse(form)?, |name| form.optional(name, amount));
        Ok(Self {
            fee_seen: form.optional("fee", price)?,
            prices_seen: form.optional("prices", single_line(2500))?,
            due_seen: due("due_with_delivery")?.filter(|_| details.deliver).or(due("due")?),
            language: Language::default(),
            details,
        })
    }

    pub fn has_seen(&self, quote: &Quote) -> bool {
        self.due_seen.is_none_or(|due| due == quote.total)
            && self.fee_seen.is_none_or(|fee| fee == quote.fee || !self.details.deliver)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checkout {
    pub token: CartToken,
    /// The cart's own total as the shopper saw it, without delivery or added tax.
    pub total_seen: Money,
    pub placement: Placement,
}

impl Checkout {
    pub fn parse(form: &Form) -> Result<Self, Refusal> {
        Ok(Self {
            token: form.required("token", CartToken::parse)?,
            total_seen: form.required("total", amount)?,
            placement: Placement::parse(form)?,
        })
    }
}

fn amount(text: &str) -> Result<Money, FieldError> {
    number(0..=1 << 53)(text)
}
