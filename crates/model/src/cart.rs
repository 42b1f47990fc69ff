//! The cart, and changes to it.

use serde::{Deserialize, Serialize};

use crate::catalog::Label;
use crate::form::{Form, number};
use crate::id::{CartToken, OperationId, VariantId};
use crate::money::Money;
use crate::quote::Goods;
use crate::refusal::Refusal;
use crate::tax::TaxClass;

pub const MAX_LINES: i64 = 100;
pub const MAX_PER_LINE: i64 = 999;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cart {
    pub token: CartToken,
    pub total: Money,
    pub lines: Vec<CartLine>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CartLine {
    pub variant: VariantId,
    pub quantity: i64,
    pub price: Money,
    /// What it cost when the shopper saw it before, if that was another price.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub was: Option<Money>,
    /// A cart reserves nothing, so this may be less than `quantity`.
    pub available: i64,
    pub label: Label,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub tax: TaxClass,
}

impl Cart {
    pub fn new(token: CartToken, lines: Vec<CartLine>) -> Self {
        let cart = Self { token, total: 0, lines };
        Self { total: cart.goods().sum(), ..cart }
    }

    pub fn goods(&self) -> Goods {
        Goods::of(self.lines.iter().map(|line| (line.tax, line.price, line.quantity)))
    }

    /// As checkout takes them, so that two changes that cancel out are noticed too.
    pub fn prices(&self) -> String {
        self.lines.iter().map(|line| line.price.to_string()).collect::<Vec<_>>().join(",")
    }

    pub fn units(&self) -> i64 {
        self.lines.iter().map(|line| line.quantity).sum()
    }

    /// The cart as it will be if the till accepts `change`, for showing before it answers.
    #[must_use]
    pub fn expecting(mut self, change: &CartChange) -> Self {
        for line in self.lines.iter_mut().filter(|line| line.variant == change.variant) {
            line.quantity = match change.amount {
                Amount::Add(more) => (line.quantity + more).min(MAX_PER_LINE),
                Amount::Set(quantity) => quantity,
            };
        }
        self.lines.retain(|line| line.quantity > 0);
        Self::new(self.token, self.lines)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    /// A signed change. A line that reaches zero or less is removed.
    Add(i64),
    Set(i64),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CartChange {
    pub variant: VariantId,
    pub amount: Amount,
    pub op: Option<OperationId>,
}

impl CartChange {
    pub fn parse_add(form: &Form) -> Result<Self, Refusal> {
        Self::parse(form, -MAX_PER_LINE, Amount::Add)
    }

    pub fn parse_set(form: &Form) -> Result<Self, Refusal> {
        Self::parse(form, 0, Amount::Set)
    }

    fn parse(form: &Form, least: i64, amount: fn(i64) -> Amount) -> Result<Self, Refusal> {
        Ok(Self {
            variant: form.required("variant", VariantId::parse)?,
            amount: amount(form.required("quantity", number(least..=MAX_PER_LINE))?),
            op: form.optional("op", OperationId::parse)?,
        })
    }
}
