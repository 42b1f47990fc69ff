//! Orders, and the forms that place them.

use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::catalog::Label;
use crate::form::{Form, choice, flag, half_width, number, paragraph, single_line};
use crate::id::{CartToken, OrderId, SaleId, VariantId};
use crate::lifecycle::{Actor, State};
use crate::money::{Money, price};
use crate::quote::{Quote, quote};
use crate::refusal::{FieldError, Refusal};

pub const MAX_NAME_CHARS: usize = 100;
pub const MAX_PHONE_CHARS: usize = 40;
pub const MAX_ADDRESS_CHARS: usize = 500;
pub const MAX_NOTE_CHARS: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order {
    pub id: OrderId,
    /// For people to quote. It is guessable, so it opens nothing.
    pub number: i64,
    /// The secret in `link`.
    pub key: String,
    pub state: State,
    /// Includes `fee`.
    pub total: Money,
    pub fee: Money,
    /// What the wallet paid: all of `total`, or nothing.
    #[serde(default)]
    pub credit: Money,
    pub lines: Vec<OrderLine>,
    pub created_at: Millis,
    /// When a hold lapses, or lapsed.
    pub expires_at: Option<Millis>,
    pub sale: Option<SaleId>,
    /// Known once the order is placed.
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
}

impl Order {
    /// What its lines would cost with this fee.
    pub fn quote(&self, fee: Money) -> Quote {
        quote(self.lines.iter().map(|line| (line.price, line.quantity)), fee)
    }

    /// The one date that every page gives it.
    pub fn dated_at(&self) -> Millis {
        self.placed_at.unwrap_or(self.created_at)
    }

    /// How `form`, which was answered with this order, repeats an earlier one. It was sent at `sent_at` or later.
    pub fn repeated_by(&self, form: &Form, sent_at: Millis) -> Option<Repeat> {
        if Details::parse(form).ok() != self.details {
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
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pay {
    /// On collection, on delivery or by transfer.
    #[default]
    Later,
    Wallet,
}

/// Who an order is for, and how it reaches them. Absent text is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Details {
    pub name: String,
    pub pay: Pay,
    pub deliver: bool,
    pub phone: String,
    pub address: String,
    pub note: String,
}

impl Details {
    pub fn parse(form: &Form) -> Result<Self, Refusal> {
        let name = form.required("name", single_line(MAX_NAME_CHARS))?;
        let pay = form.required("pay", choice)?;
        let deliver = form.optional("deliver", flag)?.unwrap_or(false);
        let (phone, address) = if deliver {
            (
                form.required("phone", phone)?,
                form.required("address", paragraph(MAX_ADDRESS_CHARS))?,
            )
        } else {
            (form.optional("phone", phone)?.unwrap_or_default(), String::new())
        };
        let note = form.optional("note", paragraph(MAX_NOTE_CHARS))?.unwrap_or_default();
        Ok(Self { name, pay, deliver, phone, address, note })
    }

    /// What was typed, valid or not, for filling in the form again after a refusal.
    pub fn draft(form: &Form) -> Self {
        // The margin lets text that was too long come back whole, to be shortened.
        let typed = |name| form.text(name).unwrap_or("").chars().take(2 * MAX_NOTE_CHARS).collect();
        Self {
            name: typed("name"),
            pay: form.required("pay", choice).unwrap_or_default(),
            deliver: form.required("deliver", flag).unwrap_or(false),
            phone: typed("phone"),
            address: typed("address"),
            note: typed("note"),
        }
    }
}

/// Numbers are written in many ways, so all that is asked is some digits.
fn phone(text: &str) -> Result<String, FieldError> {
    let phone = single_line(MAX_PHONE_CHARS)(&half_width(text))?;
    if phone.chars().filter(|c| c.is_numeric()).count() < 3 {
        Err(FieldError::Malformed)
    } else {
        Ok(phone)
    }
}

/// The part that checking out and confirming a hold have in common.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Placement {
    pub details: Details,
    /// The delivery fee that the shopper was shown, if the caller says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fee_seen: Option<Money>,
    /// The same for the price of each line: see [`Cart::prices`](crate::cart::Cart::prices).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prices_seen: Option<String>,
}

impl Placement {
    pub fn parse(form: &Form) -> Result<Self, Refusal> {
        Ok(Self {
            details: Details::parse(form)?,
            fee_seen: form.optional("fee", price)?,
            prices_seen: form.optional("prices", single_line(2500))?,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checkout {
    pub token: CartToken,
    /// The cart's total as the shopper saw it, without the delivery fee.
    pub total_seen: Money,
    pub placement: Placement,
}

impl Checkout {
    /// At the total that was seen. The till refuses it if the cart has another.
    pub fn quote(&self, fee: Money) -> Quote {
        quote([(self.total_seen, 1)], fee)
    }

    pub fn parse(form: &Form) -> Result<Self, Refusal> {
        Ok(Self {
            token: form.required("token", CartToken::parse)?,
            total_seen: form.required("total", number(0..=1 << 53))?,
            placement: Placement::parse(form)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn form() -> Form {
        Form::from_iter([("name", " Ada  Lovelace "), ("pay", "Later")])
    }

    #[test]
    fn delivery_needs_a_phone_and_an_address() {
        let missing = |field| Err(Refusal::invalid(field, FieldError::Missing));
        let form = form().with("deliver", "on");
        assert_eq!(Details::parse(&form), missing("phone"));
        let form = form.with("phone", "＋86 １３８-0000-0000");
        assert_eq!(Details::parse(&form), missing("address"));
        let details = Details::parse(&form.with("address", "1 High St")).unwrap();
        assert_eq!((&*details.name, &*details.phone), ("Ada Lovelace", "+86 138-0000-0000"));
    }

    #[test]
    fn collection_keeps_no_address() {
        let form = form().with("deliver", "false").with("address", "1 High St");
        assert_eq!(Details::parse(&form).unwrap().address, "");
    }
}
